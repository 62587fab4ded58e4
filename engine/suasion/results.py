"""The frozen data that an analysis returns. Offsets are code points of the source."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from suasion.labels import ElementType, Rating
from suasion.options import Severity


class Probabilities(NamedTuple):
    weak: float
    adequate: float
    strong: float

    @property
    def score(self) -> float:
        return 1 + 5 * (self.adequate / 2 + self.strong)


@dataclass(frozen=True)
class Element:
    type: ElementType
    start: int
    end: int
    confidence: float
    rating: Rating
    probabilities: Probabilities
    score: float
    # The score of the element together with all that supports it.
    argument_score: float
    parent: int | None
    # For a body paragraph's claim: the claim that announced it in the introduction.
    preview: int | None
    # The element's place among the essay's words.
    words: range = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        public = {name: value for name, value in vars(self).items() if name != "words"}
        return public | {"probabilities": self.probabilities._asdict()}


@dataclass(frozen=True)
class Related:
    start: int
    end: int
    message: str


@dataclass(frozen=True)
class Diagnostic:
    code: str
    severity: Severity
    start: int
    end: int
    message: str
    related: tuple[Related, ...]
    # The few words that an editor underlines.
    focus: tuple[int, int]
    # It may only mean that the writer has not finished yet, so an editor keeps it back.
    provisional: bool
    words: range = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        public = {name: getattr(self, name) for name in ("code", "severity", "start", "end", "message", "provisional")}
        return public | {"related": [dict(vars(place)) for place in self.related]}
