"""The exact span probabilities, against counting every tagging."""

from collections import defaultdict
from itertools import pairwise, product

import numpy as np
import pytest

from suasion.labels import OUTSIDE, STATE_COUNT
from suasion.model.decoder import choose, propose
from suasion.model.posterior import Posterior


def random_field(length, seed):
    random = np.random.default_rng(seed)
    begin, stay = 2 * random.normal(size=(2, length, STATE_COUNT)).astype(np.float32)
    return begin, stay, random.normal(size=(STATE_COUNT, STATE_COUNT)) - 2


def by_counting(begin, stay, transitions):
    weights, total = defaultdict(float), 0
    # Each word stays (None) or begins a span in some state.
    for moves in product([None, *range(STATE_COUNT)], repeat=len(begin)):
        state, score, starts = OUTSIDE, 0.0, []
        for word, move in enumerate(moves):
            score += stay[word, state] if move is None else transitions[state, move] + begin[word, move]
            if move is not None:
                state = move
                starts.append(word)
        total += np.exp(score)
        for start, end in pairwise([*starts, len(moves)]):
            weights[start, end, moves[start]] += np.exp(score)
    return {span: weight / total for span, weight in weights.items() if span[2] != OUTSIDE}


@pytest.mark.parametrize("seed", range(3))
def test_span_probabilities_are_exact(seed):
    field = random_field(4, seed)
    table = Posterior(*field).likely_spans(1e-4)
    found = dict(zip(zip(table.starts, table.ends, table.states, strict=True), table.probabilities, strict=True))
    assert found == pytest.approx({span: p for span, p in by_counting(*field).items() if p > 1e-4}, rel=1e-4)


def test_chosen_spans_clear_their_threshold_and_never_overlap():
    chosen = choose(propose(Posterior(*random_field(3000, 0))), [0.3] * OUTSIDE, 0.5)
    assert len(chosen) > 50
    assert all(0.3 < chance <= 1 + 1e-9 for _, chance in chosen)
    assert all(one.end <= other.start for (one, _), (other, _) in pairwise(chosen))
