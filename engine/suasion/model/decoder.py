"""Chooses the elements to show: those most likely to match a rater's, without overlaps."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from suasion.model.chunks import Indices
from suasion.model.posterior import Floats, Posterior, expand_ranges
from suasion.model.scopes import WordSpan

# Spans this unlikely add nothing that shows; and only plausible boundaries are ever proposed.
_COUNTED_FLOOR = 2e-4
_PROPOSED_FLOOR = 4e-3


@dataclass(frozen=True)
class Candidates:
    """Proposed spans, with the probability of exactly these boundaries and of a match (half overlap, both ways)."""

    starts: Indices
    ends: Indices
    states: Indices
    exact: Floats
    match: Floats


def propose(posterior: Posterior) -> Candidates:
    table = posterior.likely_spans(_COUNTED_FLOOR)
    proposed = np.flatnonzero(table.probabilities > _PROPOSED_FLOOR)
    lengths = table.ends - table.starts
    # A match starts less than a length before the proposal, and before its middle.
    order = table.states * 4 * len(posterior.states) + table.starts
    earliest = np.searchsorted(order, order[proposed] - lengths[proposed])
    latest = np.searchsorted(order, order[proposed] + lengths[proposed] // 2, side="right")
    owners, others = expand_ranges(earliest, latest)
    own = proposed[owners]
    overlap = np.minimum(table.ends[own], table.ends[others]) - np.maximum(table.starts[own], table.starts[others])
    matches = 2 * overlap > np.maximum(lengths[own], lengths[others])
    # At most one span of a tagging can cover most of a proposal, so the probabilities simply add.
    match = np.bincount(owners, table.probabilities[others] * matches, len(proposed)).astype(np.float64)
    return Candidates(
        table.starts[proposed], table.ends[proposed], table.states[proposed], table.probabilities[proposed], match
    )


def choose(candidates: Candidates, thresholds: Sequence[float], exact_weight: float) -> list[tuple[WordSpan, float]]:
    """The spans with the most expected gain, in text order, each with its probability of a match."""
    margins = candidates.match - np.asarray(thresholds)[candidates.states]
    # Exactness only moves boundaries: a span must clear its threshold on its match probability alone.
    gains = margins * (1 + exact_weight * candidates.exact)
    worthwhile = np.flatnonzero(margins > 0)
    worthwhile = worthwhile[np.argsort(candidates.ends[worthwhile], kind="stable")]
    starts, ends = candidates.starts[worthwhile].tolist(), candidates.ends[worthwhile].tolist()
    best = [0.0]
    for start, gain in zip(starts, gains[worthwhile].tolist(), strict=True):
        best.append(max(best[-1], best[bisect_right(ends, start)] + gain))
    chosen = []
    count = len(ends)
    while count:
        if best[count] == best[count - 1]:
            count -= 1
            continue
        index = worthwhile[count - 1]
        span = WordSpan(starts[count - 1], ends[count - 1], int(candidates.states[index]))
        chosen.append((span, float(candidates.match[index])))
        count = bisect_right(ends, span.start)
    return chosen[::-1]
