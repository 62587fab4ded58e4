"""The one shape in which every corpus reaches training and evaluation."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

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


class SoftTags(NamedTuple):
    """A teacher's tagger on one essay: its scores by word, by beginning or staying, and by state."""

    scores: NDArray[np.floating]
    transitions: NDArray[np.floating]


@dataclass(frozen=True)
class LabelledEssay:
    id: str
    text: str
    spans: tuple[LabelledSpan, ...] = ()
    holistic: float | None = None
    prompt: str = ""
    english_learner: bool | None = None
    soft_tags: SoftTags | None = field(default=None, compare=False, repr=False)

    @property
    def given_spans(self) -> list[tuple[int, int, str]]:
        """The spans as the engine takes them."""
        return [(span.start, span.end, span.type) for span in self.spans]

    @property
    def is_labelled(self) -> bool:
        return bool(self.spans) and any(map(str.isalnum, self.text))

    @property
    def is_rated(self) -> bool:
        return any(span.rating for span in self.spans)
