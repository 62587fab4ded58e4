"""The `evidence-without-claim` rule."""

from collections.abc import Iterator

from suasion.argument import Argument
from suasion.labels import ElementType
from suasion.options import Options
from suasion.rules.rule import MAX_CHANCE, Finding, Rule, position_link

_MIN_CONFIDENCE = 0.45
_POINTS: tuple[ElementType, ...] = ("claim", "position", "counterclaim", "rebuttal")


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    noted: set[int] = set()
    for index in argument.of_type("evidence"):
        evidence = argument.elements[index]
        first, last = argument.paragraph_of(evidence), argument.essay.paragraph_of(evidence.words[-1])
        if evidence.parent is not None or evidence.confidence < _MIN_CONFIDENCE or first in noted:
            continue
        # Strong evidence makes its point, even where no one sentence states it.
        if evidence.rating == "strong":
            continue
        if argument.chance_of(_POINTS, argument.paragraphs_words(first, last)) > MAX_CHANCE[options.strictness]:
            continue
        noted.add(first)
        yield Finding(
            evidence.words,
            "No claim found for this passage. What should it convince your reader of, and where do you say so?",
            position_link(argument),
            provisional=argument.is_at_draft_end(evidence),
        )


RULE = Rule(
    code="evidence-without-claim",
    explanation="A paragraph gives facts or examples, but no claim says what they show: there is none in the "
    "paragraph, none just before it, and none that the introduction previewed for it.",
    check=_check,
)
