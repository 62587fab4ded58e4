"""What a tutor would say about one element, in about sixty words."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from suasion.argument import Argument
from suasion.coaching.observations import has_strength, join_words, observe
from suasion.coaching.rubric import question_for
from suasion.coaching.verdicts import counted, level_of, meter, rating_in_words
from suasion.labels import RATINGS, ElementType
from suasion.results import Element

_SURE_OF_LABEL = 0.5
_EXCERPT_WORDS = 6
_MAX_REMARK_WORDS = 42
# A smaller difference between an element's score and its argument's is within the model's noise.
_NOTABLE_DIFFERENCE = 0.6
_RELATIONS: dict[ElementType, str] = {
    "lead": "Leads to",
    "claim": "Supports",
    "counterclaim": "Challenges",
    "rebuttal": "Answers",
    "evidence": "Supports",
    "conclusion": "Sums up the case for",
}

# Turns an offset into words such as "line 12".
Place = Callable[[int], str]


@dataclass(frozen=True)
class Hover:
    """Plain text, which may quote the essay."""

    title: str
    remarks: str
    question: str


def describe(argument: Argument, index: int, place: Place) -> Hover:
    element = argument.elements[index]
    remarks: list[str] = []
    for remark in filter(None, _remarks(argument, index, place)):
        if len(" ".join([*remarks, remark]).split()) <= _MAX_REMARK_WORDS:
            remarks.append(remark)
    title = f"{element.type.capitalize()} · {rating_in_words(element)} {meter(element.rating)}"
    return Hover(title, " ".join(remarks), question_for(argument, element))


def _remarks(argument: Argument, index: int, place: Place) -> Iterator[str]:
    """The most useful first, since the last may not fit."""
    element, essay = argument.elements[index], argument.essay

    def quote(words: range) -> str:
        return f"“{essay.gist(words, _EXCERPT_WORDS)}” ({place(essay.source_span(words[:1])[0])})"

    if element.confidence < _SURE_OF_LABEL:
        yield "Suasion is unsure of this label."
    if element.parent is not None:
        parent = argument.elements[element.parent]
        where = f"({place(parent.start)})" if parent.type == "position" else quote(parent.words)
        yield f"{_RELATIONS[element.type]} your {parent.type} {where}."
    if argument.rests_on_weak_evidence(index):
        yield f"It rests only on weak evidence: {quote(argument.evidence_for(index)[0].words)}."
    else:
        yield _support(argument, index, place)
    yield observe(argument, element, strengths=True)
    if element.rating != "strong":
        yield observe(argument, element, strengths=False)
    # Nobody should be nudged to cut their source, their figure or their restated position.
    if (sentence := argument.least_helpful_sentence(index)) and not has_strength(argument, element, sentence):
        yield f"The sentence that helps least: “{essay.excerpt(sentence, _EXCERPT_WORDS)}”"
    if element.preview is not None:
        yield f"You preview it on {place(argument.elements[element.preview].start)}."
    elif developments := argument.developments(index):
        yield f"You develop it on {place(argument.elements[developments[0]].start)}."


def _support(argument: Argument, index: int, place: Place) -> str:
    children = [argument.elements[child] for child in argument.children[index]]
    claims = [child for child in children if child.type == "claim" and child.preview is None]
    backing = [counted(len(claims), "claim")] if claims else []
    if evidence := argument.evidence_for(index):
        backing.append(f"evidence ({place(evidence[0].start)})")
    sentences = [f"Backed by {join_words(backing)}{_with_support(argument.elements[index])}."] if backing else []
    if rebuttals := [child for child in children if child.type == "rebuttal"]:
        sentences.append(f"You answer it on {place(rebuttals[0].start)}.")
    return " ".join(sentences)


def _with_support(element: Element) -> str:
    level, gain = level_of(element.argument_score), element.argument_score - element.score
    steps = RATINGS.index(level) - RATINGS.index(element.rating)
    return f"; together they read as {level}" if steps * gain > 0 and abs(gain) >= _NOTABLE_DIFFERENCE else ""
