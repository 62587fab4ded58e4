"""The `no-position` rule."""

import re
from collections.abc import Iterator

import numpy as np

from suasion.argument import Argument
from suasion.labels import ELEMENT_TYPES
from suasion.model.posterior import Floats
from suasion.options import Options, Strictness
from suasion.rules.rule import Finding, Rule

_INTRODUCTION_WORDS = 200
# On a new topic the tagger wavers between sentences, so their chances are added; only a few, or length would excuse.
_LIKELIEST_SENTENCES = 8
_MAX_CHANCE = {"gentle": 0.15, "normal": 0.3, "strict": 0.6}
# School essays seldom announce their thesis, so the tagger often misses one that does.
_ANNOUNCED_STANCE = re.compile(
    r"\b(?:(?:I|we|this (?:essay|paper|article|memo|memorandum))(?: \w+)? (?:argue|contend|recommend|propose|urge)s?"
    r"|(?:my|our) (?:thesis|argument|position|recommendation|contention) is"
    r"|(?:I|we)(?: \w+)? (?:believe|think|am convinced) [^.?!]{0,200}\b(?:should|must|ought))\b",
    re.IGNORECASE,
)


def _chances_by_sentence(argument: Argument) -> Floats:
    by_word = argument.word_states[:, ELEMENT_TYPES.index("position")]
    return np.maximum.reduceat(by_word, argument.essay.sentence_bounds[:-1])


def lacks_position(argument: Argument, strictness: Strictness) -> bool:
    return not (
        argument.position
        or np.sort(_chances_by_sentence(argument))[-_LIKELIEST_SENTENCES:].sum() > _MAX_CHANCE[strictness]
        or _ANNOUNCED_STANCE.search(" ".join(argument.essay.words))
    )


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    if not lacks_position(argument, options.strictness):
        return
    essay = argument.essay
    # On a tie, as with given spans, the last sentence wins.
    likeliest = np.argsort(_chances_by_sentence(argument), kind="stable")[-1]
    yield Finding(
        essay.sentence_words(0),
        "No clear position found. Which one sentence tells your reader what you want them to believe or do?",
        ((essay.sentence_words(int(likeliest)), "It may be hiding here"),),
        provisional=not argument.is_concluded and len(essay.words) < _INTRODUCTION_WORDS and len(essay.paragraphs) < 3,
    )


RULE = Rule(
    code="no-position",
    explanation="No sentence takes a stance on the question. The note sits on the essay's first sentence, and an "
    "editor keeps it back while only the introduction is written. If you do have a position, correct its "
    "label.",
    check=_check,
    is_about_whole_essay=True,
)
