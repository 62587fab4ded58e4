"""Finds sentences that say an earlier one again, in nearly the same words."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

from suasion.essay import Essay

_MIN_SIMILARITY = 0.66
# Shorter sentences resemble each other by chance; they count only when they are the same.
_MIN_LOOSE_TERMS = 6


@dataclass(frozen=True)
class Repeat:
    words: range
    original: range
    similarity: float


def find_repeats(essay: Essay) -> list[Repeat]:
    """Shared word pairs nominate the originals, which keeps the search linear in the essay's length."""
    repeats = []
    sentences: list[tuple[range, frozenset[str]]] = []
    first_uses: dict[tuple[str, str], tuple[int, ...]] = {}
    for index, (start, end) in enumerate(pairwise(essay.sentence_bounds)):
        words, terms, pairs = range(start, end), frozenset(essay.terms[start:end]), pairwise(essay.terms[start:end])
        uses = {pair: first_uses.get(pair, ()) for pair in pairs}
        sentences.append((words, terms))
        nominations = list(chain.from_iterable(uses.values()))
        similarity, original = 0.0, 0
        if 4 * len(nominations) >= len(uses) > 0:
            nominees = Counter(nominations).most_common(3)
            similarity, original = max((_similarity(terms, sentences[other][1]), other) for other, _ in nominees)
        if similarity >= (_MIN_SIMILARITY if len(terms) >= _MIN_LOOSE_TERMS else 1):
            repeats.append(Repeat(words, sentences[original][0], similarity))
        else:
            first_uses.update((pair, (*earlier, index)) for pair, earlier in uses.items() if len(earlier) < 4)
    return repeats


def _similarity(terms: frozenset[str], others: frozenset[str]) -> float:
    return 2 * len(terms & others) / (len(terms) + len(others))
