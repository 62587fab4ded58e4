"""The review of a whole essay: strengths first, then at most three priorities, then the missing parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from suasion.argument import Argument
from suasion.coaching.observations import observe
from suasion.labels import ElementType
from suasion.options import Strictness
from suasion.results import Diagnostic, Element
from suasion.rules import RULES
from suasion.rules.no_position import lacks_position

MAX_PRIORITIES = 3
_MAX_STRENGTHS = 3
_EXCERPT_WORDS = 12
_SURE_OF_LABEL = 0.5
# How near the tagger may have come to a part that the review calls missing.
_MAX_CHANCE = 0.5


@dataclass(frozen=True)
class Remark:
    """Plain text; and the opening words and the offset of the passage that it is about, if there is one."""

    text: str
    excerpt: str = ""
    start: int | None = None


@dataclass(frozen=True)
class Review:
    strengths: tuple[Remark, ...]
    priorities: tuple[Remark, ...]
    missing: tuple[Remark, ...]


def review(argument: Argument, notes: Sequence[Diagnostic], strictness: Strictness = "normal") -> Review:
    """`notes` are those that the writer has not dismissed or switched off."""
    return Review(
        strengths=tuple(islice(_strengths(argument, notes), _MAX_STRENGTHS)),
        priorities=tuple(_priorities(argument, notes)),
        missing=tuple(_missing(argument, strictness)),
    )


def remark_on(argument: Argument, words: range, text: str) -> Remark:
    return Remark(text, argument.essay.excerpt(words, _EXCERPT_WORDS), argument.essay.source_span(words)[0])


def _strengths(argument: Argument, notes: Sequence[Diagnostic]) -> Iterator[Remark]:
    noted = {note.words for note in notes}
    repeated = [repeat.words for repeat in argument.repeats]
    sound = [
        element
        for index, element in enumerate(argument.elements)
        if not argument.may_be_weak(element)
        and element.confidence >= _SURE_OF_LABEL
        and index not in argument.previews
        and not _backs_an_objection(argument, element)
        and (element.words not in noted or element.type == "position")
        and not any(words.start in element.words for words in repeated)
    ]

    def best(*types: ElementType) -> Element | None:
        return max((element for element in sound if element.type in types), key=lambda e: e.score, default=None)

    if (position := argument.position) and position in sound:
        text = "You take a clear position." if position.rating == "strong" else "You take a position."
        yield remark_on(argument, position.words, text)
    if evidence := best("evidence"):
        verdict = "This is your most convincing evidence." if evidence.rating == "strong" else "You offer evidence."
        yield remark_on(argument, evidence.words, f"{verdict} {observe(argument, evidence, strengths=True)}".strip())
    if (rebuttal := best("rebuttal")) and rebuttal.parent is not None:
        yield remark_on(argument, rebuttal.words, "You raise an objection and answer it.")
    if (other := best("claim", "lead", "conclusion")) and other.rating == "strong":
        yield remark_on(argument, other.words, f"This {other.type} is likely to work well on a reader.")
    elif claim := best("claim"):
        yield remark_on(argument, claim.words, "You give a reason that you can build on.")


def _backs_an_objection(argument: Argument, element: Element) -> bool:
    parent = None if element.parent is None else argument.elements[element.parent]
    return element.type == "evidence" and parent is not None and parent.type == "counterclaim"


def _priorities(argument: Argument, notes: Sequence[Diagnostic]) -> list[Remark]:
    """One note of each kind before a second of any, so that three priorities teach three things."""
    elements = {element.words: element for element in argument.elements}
    order = list(RULES)

    def urgency(note: Diagnostic) -> tuple[int, float]:
        return order.index(note.code), elements[note.words].score if note.words in elements else 0.0

    chosen: dict[str, Diagnostic] = {}
    for note in sorted(notes, key=urgency):
        is_covered = any(
            note.words == other.words and not RULES[other.code].is_about_whole_essay for other in chosen.values()
        )
        if not is_covered:
            chosen.setdefault(note.message.rpartition(". ")[2], note)
    return [
        Remark(note.message) if RULES[note.code].is_about_whole_essay else remark_on(argument, note.words, note.message)
        for note in list(chosen.values())[:MAX_PRIORITIES]
    ]


def _missing(argument: Argument, strictness: Strictness) -> Iterator[Remark]:
    essay = argument.essay

    def lacks(kind: ElementType) -> bool:
        return not argument.of_type(kind) and argument.chance_of([kind], range(len(essay.words))) < _MAX_CHANCE

    if lacks_position(argument, strictness):
        yield Remark("A position: one sentence that says what you want your reader to believe or do.")
    elif argument.position and len(essay.paragraphs) > 2 and 2 * argument.position.words.start > len(essay.words):
        text = "An early position: yours comes in the second half. Would your reader follow better knowing it sooner?"
        yield remark_on(argument, argument.position.words, text)
    if lacks("claim"):
        yield Remark("Claims: the separate reasons for your position, each in a sentence of its own.")
    elif len(argument.of_type("claim")) == 1:
        yield Remark("A second claim: only one was found. What other reason backs your position?")
    if lacks("evidence"):
        yield Remark("Evidence: facts, examples or sources that back your claims.")
    if lacks("counterclaim"):
        yield Remark("A counterclaim, if the task calls for one: what would a thoughtful opponent say?")
    if lacks("conclusion"):
        yield Remark("A conclusion: what your argument has established, and why it matters.")
