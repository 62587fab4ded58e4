"""The `could-be-stronger` rule."""

from collections.abc import Iterator, Sequence

from suasion.argument import Argument
from suasion.options import Options
from suasion.results import Diagnostic, Element
from suasion.rules.rule import Finding, Rule
from suasion.rules.weak_element import is_flagged, revision_finding

_PICKS = {"gentle": 1, "normal": 2, "strict": 3}
# An element this likely to be strong is not worth the writer's time; a second pick must be a clearer case.
_MAX_STRONG_FIRST = {"gentle": 0.4, "normal": 0.55, "strict": 0.8}
_LATER_PICK_MARGIN = 0.15
_MIN_CONFIDENCE = 0.5
_ELEMENTS_PER_PICK = 4
# Raters seldom call a plain, clear position strong, so by its score alone it would be picked too often.
_POSITION_ALLOWANCE = 0.5


def _is_candidate(argument: Argument, index: int, options: Options) -> bool:
    element = argument.elements[index]
    return (
        element.confidence >= _MIN_CONFIDENCE
        and index not in argument.previews
        and not is_flagged(argument, element, options)
        and not argument.essay.is_unfinished(element.words.start)
    )


def _standing(element: Element) -> float:
    return element.score + _POSITION_ALLOWANCE * (element.type == "position")


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    """The best pick first."""
    elements = argument.elements
    flagged = sum(is_flagged(argument, element, options) for element in elements)
    room = min(_PICKS[options.strictness], len(elements) // _ELEMENTS_PER_PICK)
    candidates = [index for index in range(len(elements)) if _is_candidate(argument, index, options)]
    candidates.sort(key=lambda index: _standing(elements[index]))
    picked = 0
    for index in candidates:
        limit = _MAX_STRONG_FIRST[options.strictness] - (_LATER_PICK_MARGIN if picked + flagged else 0)
        if picked < room and elements[index].probabilities.strong < limit:
            picked += 1
            verdict = (
                f"A good place to revise: this {elements[index].type} has more room to grow than most of your essay."
            )
            yield revision_finding(argument, index, verdict)


def worth_adding(picks: Sequence[Diagnostic], others: Sequence[Diagnostic], options: Options) -> list[Diagnostic]:
    """Picks only fill the room that other notes leave, and add nothing to a note on the same words."""
    noted = {note.words for note in others}
    room = _PICKS[options.strictness] - sum(not note.provisional for note in others)
    return [pick for pick in picks if pick.words not in noted][: max(room, 0)]


RULE = Rule(
    code="could-be-stronger",
    explanation="Little or nothing else is noted, and this is one of the essay's one or two least persuasive "
    "elements. It is not a fault: it is where revising is most likely to pay. Claims that the introduction only "
    "previews are not picked.",
    check=_check,
)
