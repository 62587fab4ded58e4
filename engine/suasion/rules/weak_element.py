"""The `weak-element` rule."""

from collections.abc import Iterator

from suasion.argument import Argument
from suasion.coaching.observations import observe
from suasion.coaching.rubric import question_for
from suasion.options import Options
from suasion.results import Element
from suasion.rules.rule import Finding, Rule, position_link

_THRESHOLD_SHIFT = {"gentle": 0.1, "normal": 0.0, "strict": -0.08}
_GROWING_WORDS = 45


def is_flagged(argument: Argument, element: Element, options: Options) -> bool:
    return element.probabilities.weak >= argument.weak_threshold + _THRESHOLD_SHIFT[options.strictness]


def revision_finding(argument: Argument, index: int, verdict: str) -> Finding:
    """A note on one element: the verdict, what is plain to see, and the rubric's question."""
    element = argument.elements[index]
    sentences = [verdict, observe(argument, element, strengths=False)]
    related = position_link(argument) if element.type != "position" else ()
    if element.parent is not None and (parent := argument.elements[element.parent]).type != "position":
        verb = "answers" if element.type == "rebuttal" else "supports"
        related = ((parent.words, f"The {parent.type} that it {verb}"),)
        if element.type == "evidence" and argument.rests_on_weak_evidence(element.parent):
            sentences.append(f"Your {parent.type} has no stronger evidence to rest on.")
    related += tuple((evidence.words, "Its evidence") for evidence in argument.evidence_for(index))
    is_last = element is argument.elements[-1] and argument.is_at_draft_end(element)
    is_growing = is_last and len(element.words) < _GROWING_WORDS
    sentences.append(question_for(argument, element))
    return Finding(element.words, " ".join(filter(None, sentences)), related, is_growing)


def _check(argument: Argument, options: Options) -> Iterator[Finding]:
    for index, element in enumerate(argument.elements):
        if is_flagged(argument, element, options):
            doubt = "is likely to" if element.rating == "weak" else "may"
            yield revision_finding(argument, index, f"This {element.type} {doubt} leave a reader unconvinced.")


RULE = Rule(
    code="weak-element",
    explanation="There is a real chance that a trained rater would call this element ineffective; where the note "
    'says "may", adequate is about as likely. The model cannot say why, so the note adds only what is plain to see, '
    "and asks the rubric's question for that type.",
    check=_check,
)
