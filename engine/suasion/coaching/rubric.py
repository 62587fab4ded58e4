"""The question that a tutor would ask about each type of element."""

from suasion.argument import Argument
from suasion.coaching.observations import observe
from suasion.labels import ElementType
from suasion.results import Element

_QUESTIONS: dict[ElementType, str] = {
    "lead": "What would make a reader care about this question, and how does it point to your position?",
    "position": "Could a reader tell from this alone exactly what you want them to believe or do?",
    "claim": "What specific point does this make, and how does it back your position?",
    "counterclaim": "Would someone who disagrees with you recognise this as their best objection?",
    "rebuttal": "Does this answer the objection itself, and why does your answer outweigh it?",
    "evidence": "Which fact or example here would convince a doubter, and have you said how it proves your point?",
    "conclusion": "What has your argument established, and why does it matter?",
}
_FOR_A_CLEAR_POSITION = "Does this say why you hold your view, or what is at stake, as well as which side you take?"
# Raters fault such evidence as often as any other, but a request for facts would read as if we had not seen them.
_FOR_CONCRETE_EVIDENCE = "What should a doubter conclude from these details, and where do you say so in your own words?"
# Below this chance of being weak, asking whether a position can be understood would waste the writer's time.
_CLEAR = 0.25


def question_for(argument: Argument, element: Element) -> str:
    if element.type == "evidence" and observe(argument, element, strengths=True):
        return _FOR_CONCRETE_EVIDENCE
    is_clear_position = element.type == "position" and element.probabilities.weak < _CLEAR
    return _FOR_A_CLEAR_POSITION if is_clear_position else _QUESTIONS[element.type]
