"""The `could-be-stronger` rule."""

from collections.abc import Iterator

from suasion.argument import Argument
from suasion.options import Options
from suasion.rules.rule import Finding, Rule
from suasion.rules.weak_element import is_flagged, revision_finding

_PICKS = {"gentle": 1, "normal": 2, "strict": 3}
# An element this likely to be strong is not worth the writer's time; a second pick must be a clearer case.
_MAX_STRONG_FIRST = {"gentle": 0.4, "normal": 0.55, "strict": 0.8}
_LATER_PICK_MARGIN = 0.15
_MIN_CONFIDENCE = 0.5
_MIN_ELEMENTS = 4


def _is_candidate(argument: Argument, index: int, options: Options) -> bool:
    element = argument.elements[index]
    return (
        element.confidence >= _MIN_CONFIDENCE
        and index not in argument.previews
        and not is_flagged(argument, element, options)
        and not argument.essay.is_unfinished(element.words.start)
    )


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    elements = argument.elements
    flagged = sum(is_flagged(argument, element, options) for element in elements)
    if len(elements) < _MIN_ELEMENTS:
        return
    candidates = [index for index in range(len(elements)) if _is_candidate(argument, index, options)]
    candidates.sort(key=lambda index: elements[index].score)
    for rank, index in enumerate(candidates[: max(_PICKS[options.strictness] - flagged, 0)]):
        limit = _MAX_STRONG_FIRST[options.strictness] - (_LATER_PICK_MARGIN if rank + flagged else 0)
        if elements[index].probabilities.strong < limit:
            verdict = (
                f"A good place to revise: this {elements[index].type} has more room to grow than most of your essay."
            )
            yield revision_finding(argument, index, verdict)


RULE = Rule(
    code="could-be-stronger",
    explanation="Little or nothing is weak, and this is one of the essay's one or two least persuasive elements. It "
    "is not a fault: it is where revising is most likely to pay. Claims that the introduction only "
    "previews are not picked.",
    check=_check,
)
