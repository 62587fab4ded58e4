"""Changes that make finished school essays look like what the product sees: drafts, slips, new topics, long papers."""

import re
from collections.abc import Callable
from dataclasses import replace
from random import Random

from suasion.segmentation import segment
from suasion_training.config import Augmentation
from suasion_training.examples import UNRATED, Example

# Shorter words are mostly the connectives that carry an argument's structure.
_CONTENT_WORD_LENGTH = 6
_MIXED_UP = (
    ("a", "an", "the"),
    ("in", "on", "at", "to", "of", "for"),
    ("is", "are", "be"),
    ("was", "were"),
    ("has", "have"),
    ("do", "does"),
    ("this", "these"),
    ("much", "many"),
    ("they", "their", "them"),
)
_CONFUSIONS = {word: group for group in _MIXED_UP for word in group}
_ENDING = re.compile(r"(?<=[a-z]{4})(ing|ed|ly|s)$")


def augment(example: Example, settings: Augmentation, random: Random) -> Example:
    if random.random() < settings.unfinished:
        example = _stop_typing(example, random)
    if random.random() < settings.slips:
        example = _retype(example, _slip, random.uniform(0.05, 0.35), random)
    if random.random() < settings.grammar:
        example = _retype(example, _grammar_mistake, random.uniform(0.1, 0.35), random)
    if random.random() < settings.masking:
        example = replace(example, masked_share=random.uniform(0.05, 0.2))
    return example


def second_order(example: Example, settings: Augmentation, random: Random) -> list[int] | None:
    """The paragraphs of a draft or of a longer paper. These cost no encoder time: the vectors are there already."""
    count = len(example.paragraphs)
    if count == 1 or random.random() >= settings.second_view:
        return None
    if count > 3 and random.random() < settings.lengthened:
        body = range(1, count - 1)
        return [0, *body, *random.choices(body, k=random.randint(2, 8)), count - 1]
    return list(range(random.randrange(1, count)))


def swap_letters(word: str, random: Random) -> str:
    at = random.randrange(1, len(word) - 2)
    return word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def _slip(word: str, random: Random) -> str:
    if len(word) < _CONTENT_WORD_LENGTH:
        return word
    if random.random() < 0.6:
        return swap_letters(word, random)
    at = random.randrange(1, len(word) - 1)
    return word[:at] + word[at] * random.choice((0, 2)) + word[at + 1 :]


def _grammar_mistake(word: str, random: Random) -> str:
    """A wrong article, preposition, agreement or ending, as English learners write them."""
    return random.choice(_CONFUSIONS[word]) if word in _CONFUSIONS else _ENDING.sub("", word)


def _retype(example: Example, mistake: Callable[[str, Random], str], rate: float, random: Random) -> Example:
    def retyped(word: str) -> str:
        return mistake(word, random) if random.random() < rate else word

    paragraphs = (replace(paragraph, words=tuple(map(retyped, paragraph.words))) for paragraph in example.paragraphs)
    return replace(example, paragraphs=tuple(paragraphs))


def _stop_typing(example: Example, random: Random) -> Example:
    last = random.randrange(len(example.paragraphs))
    kept = random.randint(1, len(example.paragraphs[last].words))
    cut_span = example.owners[last][kept - 1]
    return replace(
        example,
        paragraphs=(*example.paragraphs[:last], segment(" ".join(example.paragraphs[last].words[:kept]))),
        owners=(*example.owners[:last], example.owners[last][:kept]),
        ratings=tuple(UNRATED if index == cut_span else rating for index, rating in enumerate(example.ratings)),
        holistic=None,
    )
