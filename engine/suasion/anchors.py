"""Finds a passage again after the essay has changed, from fingerprints that hold none of its text.

A fingerprint is a similarity hash of a sentence's letter triples: a fixed typo flips a few of its 256 bits, while
another sentence differs in about half. Writers store these, so the recipe must never change.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from statistics import median_low

import numpy as np

from suasion.essay import Essay

_BYTES = 32
_MAX_DISTANCE = 68


@dataclass(frozen=True)
class Anchor:
    """A passage's sentences, and how many words of the first and of the last lie outside it."""

    fingerprints: tuple[int, ...]
    words_before: int = 0
    words_after: int = 0


def make_anchor(essay: Essay, words: range) -> Anchor:
    first, last = essay.sentence_of(words.start), essay.sentence_of(words[-1])
    return Anchor(
        fingerprints=tuple(_sentence_print(essay, sentence) for sentence in range(first, last + 1)),
        words_before=words.start - essay.sentence_bounds[first],
        words_after=essay.sentence_bounds[last + 1] - words.stop,
    )


class Locator:
    def __init__(self, essay: Essay) -> None:
        self._essay = essay

    @cached_property
    def _prints(self) -> list[int]:
        return [_sentence_print(self._essay, sentence) for sentence in range(len(self._essay.sentence_bounds) - 1)]

    def locate(self, anchor: Anchor) -> list[range]:
        """The words that the anchor means now. A passage that stands twice is found twice; a rewritten one is lost."""
        wanted = anchor.fingerprints
        found = [(sentence, place) for place, one in enumerate(wanted) for sentence in _nearest(self._prints, one)]
        passages = []
        while found:
            # Sentences of one passage keep about the same distance from their places in the anchor.
            shift = median_low(sentence - place for sentence, place in found)
            together = sorted(pair for pair in found if abs(pair[0] - pair[1] - shift) <= len(wanted) // 2)
            found = [pair for pair in found if pair not in together]
            if 2 * len(together) >= len(wanted):
                passages.append(_words(self._essay, anchor, together[0], together[-1]))
        return sorted(passages, key=lambda words: words.start)


def _nearest(prints: list[int], wanted: int) -> list[int]:
    distances = [(wanted ^ other).bit_count() for other in prints]
    limit = min(min(distances), _MAX_DISTANCE)
    return [sentence for sentence, distance in enumerate(distances) if distance <= limit]


def _words(essay: Essay, anchor: Anchor, first: tuple[int, int], last: tuple[int, int]) -> range:
    whole = range(essay.sentence_bounds[first[0]], essay.sentence_bounds[last[0] + 1])
    start = whole.start + (anchor.words_before if first[1] == 0 else 0)
    end = whole.stop - (anchor.words_after if last[1] == len(anchor.fingerprints) - 1 else 0)
    return range(start, end) or whole


def _sentence_print(essay: Essay, sentence: int) -> int:
    return fingerprint(" ".join(essay.terms[essay.sentence_bounds[sentence] : essay.sentence_bounds[sentence + 1]]))


@lru_cache(maxsize=8192)
def fingerprint(sentence: str) -> int:
    padded = f"  {sentence}  "
    triples = {padded[index : index + 3] for index in range(len(padded) - 2)}
    digests = b"".join(blake2b(triple.encode(), digest_size=_BYTES).digest() for triple in triples)
    votes = np.unpackbits(np.frombuffer(digests, dtype=np.uint8)).reshape(len(triples), -1).sum(axis=0)
    return int.from_bytes(np.packbits(2 * votes > len(triples)).tobytes())
