"""Rates spans from one version's word vectors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from suasion.essay import Essay
from suasion.model.posterior import Floats
from suasion.model.runtime import Model, Vectors
from suasion.model.scopes import Scope, WordSpan, find_scopes, scope_sizes, vocabulary_size


class Rater:
    def __init__(self, model: Model, essay: Essay, content: Vectors) -> None:
        self._model, self._essay, self._content = model, essay, content

    def rate(self, spans: Sequence[WordSpan]) -> Floats:
        return self._model.rate(*self._inputs(self._scopes(spans)), [span.state for span in spans])

    def rate_without(self, spans: Sequence[WordSpan], index: int, parts: Sequence[range]) -> Floats:
        """The probabilities of `spans[index]` with each of its parts left out in turn. The encoder does not run."""
        scope = self._scopes(spans)[index]
        pooled, sizes = (np.repeat(inputs, len(parts), axis=0) for inputs in self._inputs([scope]))
        for row, part in enumerate(parts):
            kept = [*range(scope.element.start, part.start), *range(part.stop, scope.element.stop)]
            pooled[row, : self._content.shape[1]] = self._content[kept].mean(axis=0)
            sizes[row, 0] = vocabulary_size([self._essay.terms[word] for word in kept])
        return self._model.rate(pooled, sizes, [spans[index].state] * len(parts))

    def mean_vector(self, is_counted: NDArray[np.bool_]) -> Floats:
        # einsum, because a matrix product this size wakes the BLAS library's spinning threads.
        total: Vectors = np.einsum("w,wd->d", is_counted.astype(np.float32), self._content)
        return total.astype(np.float64) / int(is_counted.sum())

    def _scopes(self, spans: Sequence[WordSpan]) -> list[Scope]:
        return find_scopes(spans, self._essay.paragraph_bounds)

    def _inputs(self, scopes: Sequence[Scope]) -> tuple[Vectors, Vectors]:
        ranges = [(words.start, words.stop) for scope in scopes for words in scope]
        means = {(start, end): self._content[start:end].sum(axis=0) / max(end - start, 1) for start, end in set(ranges)}
        pooled = np.array([means[words] for words in ranges]).reshape(len(scopes), -1)
        return pooled, scope_sizes(scopes, self._essay.terms)
