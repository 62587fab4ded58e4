"""Exact probabilities of spans under the tagger's conditional random field.

At each word the field either stays in the current span or begins a new one. Nothing is sampled, so the same text
always gives the same numbers.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from suasion.labels import OUTSIDE, STATE_COUNT
from suasion.model.chunks import Indices

Floats = NDArray[np.float64]

_RESCALE_EVERY = 8


@dataclass(frozen=True)
class SpanTable:
    """Spans, ordered by state and then by start, with the probability of exactly those boundaries."""

    starts: Indices
    ends: Indices
    states: Indices
    probabilities: Floats


class Posterior:
    def __init__(self, begin: NDArray[np.float32], stay: NDArray[np.float32], transitions: Floats) -> None:
        begin_weights, stay_weights = np.exp(begin, dtype=np.float64), np.exp(stay, dtype=np.float64)
        steps = np.exp(transitions) * begin_weights[:, None, :]
        steps.reshape(len(steps), -1)[:, :: STATE_COUNT + 1] += stay_weights
        forward = _propagate(np.eye(STATE_COUNT)[OUTSIDE], steps)[:-1]
        backward = _propagate(np.ones(STATE_COUNT), steps[::-1].transpose(0, 2, 1))[-2::-1]
        begins = (forward @ np.exp(transitions)) * begin_weights * backward
        stays = forward * stay_weights * backward
        totals = (begins + stays).sum(axis=1, keepdims=True)
        # Per word and state: that a span begins here, that the word is in that state, and that its span goes on.
        self._begins: Floats = begins / totals
        self.states: Floats = (begins + stays) / totals
        self._goes_on: Floats = np.zeros_like(self.states)
        self._goes_on[:-1] = np.clip((stays / totals)[1:] / (self.states[:-1] + 1e-300), 1e-30, 1)

    def likely_spans(self, floor: float) -> SpanTable:
        """Every element whose exact probability is above `floor`."""
        length = len(self.states)
        # The types are laid end to end. No span crosses from one into the next, since none goes on past the last word.
        begins, goes_on, states = (table[:, :OUTSIDE].T.ravel() for table in (self._begins, self._goes_on, self.states))
        starts = np.flatnonzero(begins > floor)
        lasts = np.flatnonzero(states * (1 - goes_on) > floor)
        decay = np.concatenate([[0], np.cumsum(-np.log(np.maximum(goes_on, 1e-30)))])
        reach = np.searchsorted(decay[lasts], decay[starts] + np.log(begins[starts] / floor))
        which_start, which_last = expand_ranges(np.searchsorted(lasts, starts), reach)
        starts, lasts = starts[which_start], lasts[which_last]
        probabilities = begins[starts] * np.exp(decay[starts] - decay[lasts]) * (1 - goes_on[lasts])
        kept = probabilities > floor
        starts, lasts = starts[kept], lasts[kept]
        return SpanTable(starts % length, lasts % length + 1, starts // length, probabilities[kept])


def expand_ranges(starts: Indices, ends: Indices) -> tuple[Indices, Indices]:
    """All pairs (i, j) with starts[i] <= j < ends[i]."""
    counts = np.maximum(ends - starts, 0)
    owners = np.repeat(np.arange(len(starts)), counts)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(counts) + counts)[owners]


def _propagate(first: Floats, steps: Floats) -> Floats:
    """The running product of a vector with each step, every row up to a scale of its own."""
    rows = [first]
    row = first
    for block in range(0, len(steps), _RESCALE_EVERY):
        row = row / row.sum()
        for step in steps[block : block + _RESCALE_EVERY]:
            row = row.dot(step)
            rows.append(row)
    table = np.array(rows)
    scaled: Floats = table / table.sum(axis=1, keepdims=True)
    return scaled
