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
    hints = [argument.elements[index] for index in argument.of_type("conclusion")[:1] or argument.of_type("claim")[:1]]
    yield Finding(
        essay.sentence_words(0),
        "No position found in this essay. Which one sentence tells your reader what you want them to believe or do?",
        tuple((hint.words, f"This {hint.type} may hold the start of one") for hint in hints),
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
