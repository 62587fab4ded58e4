"""The `unanswered-counterclaim` rule."""

from collections.abc import Iterator

from suasion.argument import Argument
from suasion.options import Options
from suasion.rules.rule import MAX_CHANCE, Finding, Rule, position_link

_MIN_CONFIDENCE = 0.5


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    elements = argument.elements
    rebuttals = [elements[index].words.start for index in argument.of_type("rebuttal")]
    # An objection raised just before the position is answered by the position, and by the essay.
    turns = rebuttals + ([argument.position.words.start] if argument.position else [])
    noted: set[int] = set()
    for index in argument.of_type("counterclaim"):
        objection = elements[index]
        paragraph = argument.paragraph_of(objection)
        after = range(objection.words.stop, argument.paragraphs_words(paragraph, paragraph + 1).stop)
        if objection.confidence < _MIN_CONFIDENCE or paragraph in noted or any(turn in after for turn in turns):
            continue
        if argument.chance_of(["rebuttal"], after) > MAX_CHANCE[options.strictness]:
            continue
        noted.add(paragraph)
        yield Finding(
            objection.words,
            "No answer found to this objection, in its paragraph or the next. Why does your position still hold?",
            position_link(argument),
            provisional=not argument.is_concluded and paragraph + 2 >= len(argument.essay.paragraphs),
        )


RULE = Rule(
    code="unanswered-counterclaim",
    explanation="You raise an objection, and neither its paragraph nor the next one answers it. An editor waits until "
    "both are written.",
    check=_check,
)
