"""What changed between two drafts of an essay."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from suasion.argument import Argument
from suasion.coaching.review import Remark, remark_on
from suasion.labels import RATINGS, ElementType, Rating

_MIN_SHARED_TERMS = 0.35
# A smaller change of score is within the model's noise.
_NOTABLE_CHANGE = 0.3
_ONE_PER_ESSAY = ("lead", "position", "conclusion")

Direction = Literal["improved", "weakened", "new", "gone"]


@dataclass(frozen=True)
class Part:
    type: ElementType
    rating: Rating
    score: float
    terms: tuple[str, ...]
    stems: frozenset[str]
    passage: Remark


@dataclass(frozen=True)
class Draft:
    """All that a comparison needs, without the vectors, so that it is cheap to keep."""

    score: float
    parts: tuple[Part, ...]
    # Every term in order, to tell text that is new from text that was only labelled anew.
    wording: str

    @staticmethod
    def of(argument: Argument, score: float) -> "Draft":
        essay = argument.essay
        parts = (
            Part(
                element.type,
                element.rating,
                element.score,
                essay.terms[element.words.start : element.words.stop],
                essay.stems(element.words),
                remark_on(argument, element.words, ""),
            )
            for element in argument.elements
        )
        return Draft(score, tuple(parts), " ".join(essay.terms))

    def holds(self, part: Part) -> bool:
        return " ".join(part.terms) in self.wording


@dataclass(frozen=True)
class Change:
    direction: Direction
    remark: Remark


def compare(old: Draft, new: Draft) -> list[Change]:
    """Improvements first. An element counts as changed only if the writer changed its words."""
    order = ("improved", "new", "weakened", "gone")
    return sorted(_changes(old, new), key=lambda change: order.index(change.direction))


def _changes(old: Draft, new: Draft) -> Iterator[Change]:
    earlier = _pair(old, new)
    for index, part in enumerate(new.parts):
        before = old.parts[earlier[index]] if index in earlier else None
        if before is None:
            if not old.holds(part):
                yield _change("new", part, f"New {part.type}, rated {part.rating}.")
        elif not (old.holds(part) and new.holds(before)) and abs(part.score - before.score) >= _NOTABLE_CHANGE:
            is_better = part.score > before.score
            steps = RATINGS.index(part.rating) - RATINGS.index(before.rating)
            levels = f", from {before.rating} to {part.rating}" if steps and (steps > 0) == is_better else " a little"
            direction: Direction = "improved" if is_better else "weakened"
            yield _change(direction, part, f"This {part.type} {direction}{levels}.")
    for index, part in enumerate(old.parts):
        if index not in earlier.values() and not new.holds(part):
            yield Change("gone", Remark(f"This {part.type} is gone or rewritten.", part.passage.excerpt))


def _change(direction: Direction, part: Part, text: str) -> Change:
    return Change(direction, Remark(text, part.passage.excerpt, part.passage.start))


def _pair(old: Draft, new: Draft) -> dict[int, int]:
    """For each new part that has one, the index of its earlier self."""
    likenesses = [
        (_likeness(before, after), now, then)
        for now, after in enumerate(new.parts)
        for then, before in enumerate(old.parts)
        if before.type == after.type
    ]
    earlier: dict[int, int] = {}
    taken: set[int] = set()
    for likeness, now, then in sorted(likenesses, reverse=True):
        is_alike = likeness >= _MIN_SHARED_TERMS or new.parts[now].type in _ONE_PER_ESSAY
        if is_alike and now not in earlier and then not in taken:
            earlier[now] = then
            taken.add(then)
    return earlier


def _likeness(before: Part, after: Part) -> float:
    """Mostly the share of the shorter one's terms, since revising often means adding."""
    if before.terms == after.terms:
        return 2.0
    shared, sizes = len(before.stems & after.stems), (len(before.stems) or 1, len(after.stems) or 1)
    return 0.75 * shared / min(sizes) + 0.25 * shared / max(sizes)
