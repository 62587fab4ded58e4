"""The `no-position` rule."""

import re
from collections.abc import Iterator

from suasion.argument import Argument
from suasion.options import Options, Strictness
from suasion.rules.rule import Finding, Rule

_INTRODUCTION_WORDS = 200
# Tighter than for the other rules: where the tagger half sees a position, raters nearly always found one.
_MAX_CHANCE = {"gentle": 0.08, "normal": 0.15, "strict": 0.3}
# School essays seldom announce their thesis, so the tagger often misses one that does.
_ANNOUNCED_STANCE = re.compile(
    r"\b(?:(?:I|we|this (?:essay|paper|article|memo|memorandum))(?: \w+)? (?:argue|contend|recommend|propose|urge)s?"
    r"|(?:my|our) (?:thesis|argument|position|recommendation|contention) is"
    r"|(?:I|we)(?: \w+)? (?:believe|think|am convinced) [^.?!]{0,200}\b(?:should|must|ought))\b",
    re.IGNORECASE,
)


def lacks_position(argument: Argument, strictness: Strictness) -> bool:
    words = argument.essay.words
    return not (
        argument.position
        or argument.chance_of(["position"], range(len(words))) > _MAX_CHANCE[strictness]
        or _ANNOUNCED_STANCE.search(" ".join(words))
    )


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    if not lacks_position(argument, options.strictness):
        return
    essay = argument.essay
    hints = [argument.elements[index].words for index in argument.of_type("conclusion") + argument.of_type("claim")]
    last_sentence = essay.sentence_words(essay.sentence_of(len(essay.words) - 1))
    yield Finding(
        essay.sentence_words(0),
        "No clear position found. Which one sentence tells your reader what you want them to believe or do?",
        ((hints[0] if hints else last_sentence, "It may be hiding here"),),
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
