"""Tells an essay from the manuals, notes and other languages that an editor also opens."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from suasion.errors import RefusalError
from suasion.model.chunks import Chunk
from suasion.model.stored import StoredPart
from suasion.terms import FUNCTION_WORDS

MIN_WORDS = 12
# The gate reads only this far, so that a long manual costs no more than a short one.
_OPENING_WORDS = 350


@dataclass(frozen=True)
class Gate(StoredPart):
    """A logistic regression over the opening's mean vectors and its commonest subwords."""

    FILE_NAME = "gate.json"

    token_ids: Sequence[int]
    weights: Sequence[float]
    bias: float

    def features(
        self, chunks: Sequence[Chunk], vectors: Sequence[Sequence[NDArray[np.float32]]]
    ) -> NDArray[np.float64]:
        tokens = np.concatenate([chunk.token_ids for chunk in chunks])
        counts = np.bincount(tokens, minlength=max(self.token_ids, default=0) + 1)
        means = [np.concatenate(kind).mean(axis=0) for kind in zip(*vectors, strict=True)]
        return np.concatenate([*means, np.sqrt(counts[list(self.token_ids)] / len(tokens))])

    def check(self, chunks: Sequence[Chunk], vectors: Sequence[Sequence[NDArray[np.float32]]]) -> None:
        if np.dot(self.features(chunks, vectors), self.weights) + self.bias < 0:
            raise RefusalError("not-an-essay", "This does not read like an argumentative essay.")


def opening(chunks: Sequence[Chunk]) -> Sequence[Chunk]:
    words = 0
    for count, chunk in enumerate(chunks):
        if words >= _OPENING_WORDS:
            return chunks[:count]
        words += len(chunk.word_lengths)
    return chunks


def check_language(terms: Sequence[str], chunks: Sequence[Chunk]) -> None:
    """English is full of its function words, and the tokenizer knows most of its other words whole."""
    tokens_per_word = sum(len(chunk.token_ids) - 2 for chunk in chunks) / sum(len(c.word_lengths) for c in chunks)
    # "a", "in" and "no" are common in other languages too.
    function_share = sum(len(term) > 2 and term in FUNCTION_WORDS for term in terms) / len(terms)
    if function_share < 0.06 and tokens_per_word > 1.5:
        raise RefusalError("not-english", "This does not read like English prose, the only kind that Suasion knows.")
    if len(terms) < MIN_WORDS:
        raise RefusalError("too-short", "There is too little text yet to find an argument.")
