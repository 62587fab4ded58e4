"""The question that a tutor would ask about each type of element."""

from suasion.labels import ElementType

QUESTIONS: dict[ElementType, str] = {
    "lead": "What would make a reader care about this question, and how does it point to your position?",
    "position": "Could a reader tell from this alone exactly what you want them to believe or do?",
    "claim": "What specific point does this make, and how does it back your position?",
    "counterclaim": "Would someone who disagrees with you recognise this as their best objection?",
    "rebuttal": "Does this answer the objection itself, and why does your answer outweigh it?",
    "evidence": "Which fact or example here would convince a doubter, and have you said how it proves your point?",
    "conclusion": "What has your argument established, and why does it matter?",
}
