"""The `no-position` rule."""

from collections.abc import Iterator

from suasion.argument import Argument
from suasion.options import Options
from suasion.rules.rule import MAX_CHANCE, Finding, Rule

_INTRODUCTION_WORDS = 200


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    essay = argument.essay
    if argument.position or argument.chance_of(["position"], range(len(essay.words))) > MAX_CHANCE[options.strictness]:
        return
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
