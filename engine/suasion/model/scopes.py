"""Which words the scorer reads for an element: its own, its paragraph's and the position's."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from suasion.labels import ELEMENT_TYPES

_POSITION = ELEMENT_TYPES.index("position")


class WordSpan(NamedTuple):
    """Words `start` to `end` of the essay, and the index of their type."""

    start: int
    end: int
    state: int


class Scope(NamedTuple):
    element: slice
    paragraph: slice
    position: slice


def find_scopes(spans: Sequence[WordSpan], paragraph_bounds: Sequence[int]) -> list[Scope]:
    """A position counts only from its paragraph on, so that later text never changes a rating."""
    position = min((span for span in spans if span.state == _POSITION), default=WordSpan(0, 0, _POSITION))
    scopes = []
    for span in spans:
        first = paragraph_bounds[bisect_right(paragraph_bounds, span.start) - 1]
        last = paragraph_bounds[bisect_right(paragraph_bounds, span.end - 1)]
        seen = slice(position.start, min(position.end, last)) if position.start < last else slice(0, 0)
        scopes.append(Scope(slice(span.start, span.end), slice(first, last), seen))
    return scopes


def vocabulary_size(terms: Sequence[str]) -> float:
    """How much is said, on a scale near -2 to 2. Distinct words are counted, so that repeating earns nothing."""
    return float(np.log1p(len(set(terms))) - 3.5)


def scope_sizes(scopes: Sequence[Scope], terms: Sequence[str]) -> NDArray[np.float32]:
    sizes = [[vocabulary_size(terms[scope.element]), vocabulary_size(terms[scope.paragraph])] for scope in scopes]
    return np.array(sizes, dtype=np.float32)
