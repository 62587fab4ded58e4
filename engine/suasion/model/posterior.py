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

_BLOCK_WORDS = 32
_RESCALE_EVERY = 4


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
        forward, backward = _forward_backward(steps)
        begins = (forward @ np.exp(transitions)) * begin_weights * backward
        stays = forward * stay_weights * backward
        totals = (begins + stays).sum(axis=1, keepdims=True)
        # Per word and state: that a span begins here, that the word is in that state, and that its span goes on.
        self.begins: Floats = begins / totals
        self.states: Floats = (begins + stays) / totals
        self._goes_on: Floats = np.zeros_like(self.states)
        self._goes_on[:-1] = np.clip((stays / totals)[1:] / (self.states[:-1] + 1e-300), 1e-30, 1)

    def likely_spans(self, floor: float) -> SpanTable:
        """Every element whose exact probability is above `floor`."""
        length = len(self.states)
        # The types are laid end to end. No span crosses from one into the next, since none goes on past the last word.
        begins, goes_on, states = (table[:, :OUTSIDE].T.ravel() for table in (self.begins, self._goes_on, self.states))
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


def _forward_backward(steps: Floats) -> tuple[Floats, Floats]:
    """Per word, the weight of all taggings before it and after it, by state, every row up to a scale of its own.

    The words are cut into blocks that advance side by side, because a loop over single words is slow in Python.
    """
    padding = np.broadcast_to(np.eye(STATE_COUNT), (-len(steps) % _BLOCK_WORDS, STATE_COUNT, STATE_COUNT))
    # By place in the block, and then by block.
    blocks = np.concatenate([steps, padding]).reshape(-1, _BLOCK_WORDS, STATE_COUNT, STATE_COUNT).swapaxes(0, 1)
    wholes = _running_products(blocks[0], blocks[1:])[-1]
    wholes /= wholes.sum(axis=(1, 2), keepdims=True)

    def sweep(first: Floats, wholes: Floats, blocks: Floats) -> Floats:
        entries = _running_products(first[None], wholes[:-1])
        rows = _running_products(entries, blocks[:-1]).swapaxes(0, 1).reshape(-1, STATE_COUNT)
        scaled: Floats = rows / rows.sum(axis=1, keepdims=True)
        return scaled

    forward = sweep(np.eye(STATE_COUNT)[OUTSIDE], wholes, blocks)
    backward = sweep(np.ones(STATE_COUNT), wholes[::-1].mT, blocks[::-1, ::-1].mT)[::-1]
    return forward[: len(steps)], backward[: len(steps)]


def _running_products(first: Floats, factors: Floats) -> Floats:
    """`first`, and then its product with one more factor each time; scaled now and then, to stay in range."""
    products = np.empty((len(factors) + 1, *first.shape))
    products[0] = first
    for index, factor in enumerate(factors):
        if index % _RESCALE_EVERY == 0:
            products[index] /= products[index].sum(axis=(-2, -1), keepdims=True)
        np.matmul(products[index], factor, out=products[index + 1])
    return products
