"""The one shape in which every corpus reaches training and evaluation."""

from dataclasses import dataclass

from suasion.labels import ElementType, Rating
from suasion.results import Probabilities


class CorpusError(ValueError):
    """A corpus file that cannot be used; the message names the file and the cause."""


@dataclass(frozen=True)
class LabelledSpan:
    start: int
    end: int
    type: ElementType
    rating: Rating | None = None
    soft_rating: Probabilities | None = None


@dataclass(frozen=True)
class LabelledEssay:
    id: str
    text: str
    spans: tuple[LabelledSpan, ...] = ()
    holistic: float | None = None
    prompt: str = ""
    english_learner: bool | None = None

    @property
    def given_spans(self) -> list[tuple[int, int, str]]:
        """The spans as the engine takes them."""
        return [(span.start, span.end, span.type) for span in self.spans]

    @property
    def is_rated(self) -> bool:
        return any(span.rating for span in self.spans)
