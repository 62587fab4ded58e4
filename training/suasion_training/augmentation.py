"""Changes that make finished school essays look like what the product sees: drafts, slips, new topics, long papers."""

from dataclasses import replace
from random import Random

from suasion.segmentation import segment
from suasion_training.config import Augmentation
from suasion_training.examples import UNRATED, Example

# Shorter words are mostly the connectives that carry an argument's structure.
_CONTENT_WORD_LENGTH = 6


def augment(example: Example, settings: Augmentation, random: Random) -> Example:
    if random.random() < settings.unfinished:
        example = _stop_typing(example, random)
    if random.random() < settings.slips:
        example = _add_slips(example, random.uniform(0.05, 0.35), random)
    if random.random() < settings.masking:
        example = replace(example, masked_share=random.uniform(0.05, 0.2))
    return example


def second_order(example: Example, settings: Augmentation, random: Random) -> list[int] | None:
    """The paragraphs of a draft or of a longer paper. These cost no encoder time: the vectors are there already."""
    count = len(example.paragraphs)
    if count > 3 and random.random() < settings.lengthened:
        body = range(1, count - 1)
        return [0, *body, *random.choices(body, k=random.randint(2, 8)), count - 1]
    return list(range(random.randrange(1, count))) if count > 1 else None


def swap_letters(word: str, random: Random) -> str:
    at = random.randrange(1, len(word) - 2)
    return word[:at] + word[at + 1] + word[at] + word[at + 2 :]


def _slip(word: str, random: Random) -> str:
    if random.random() < 0.6:
        return swap_letters(word, random)
    at = random.randrange(1, len(word) - 1)
    return word[:at] + word[at] * random.choice((0, 2)) + word[at + 1 :]


def _add_slips(example: Example, rate: float, random: Random) -> Example:
    def retyped(word: str) -> str:
        return _slip(word, random) if len(word) >= _CONTENT_WORD_LENGTH and random.random() < rate else word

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
