"""What a measure reports, and the statistics that several measures share."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

_CALIBRATION_BINS = 10


class Figure(NamedTuple):
    """`value` is None where the data holds no case to measure; `cases` is how many it rests on."""

    name: str
    value: float | None
    cases: int


def mean(name: str, values: Iterable[float]) -> Figure:
    listed = list(values)
    return Figure(name, float(np.mean(listed)) if listed else None, len(listed))


def pearson(name: str, pairs: Sequence[tuple[float, float]]) -> Figure:
    varies = len(pairs) > 2 and bool(np.std(pairs, axis=0).all())
    return Figure(name, float(np.corrcoef(np.transpose(pairs))[0, 1]) if varies else None, len(pairs))


def calibration_error(name: str, forecasts: Sequence[tuple[float, bool]]) -> Figure:
    """The mean gap between stated probability and outcome, over ten bins of equal width."""
    if not forecasts:
        return Figure(name, None, 0)
    stated, happened = np.transpose(forecasts)
    bins = np.minimum((stated * _CALIBRATION_BINS).astype(int), _CALIBRATION_BINS - 1)
    return Figure(name, float(np.abs(np.bincount(bins, stated - happened)).sum() / len(stated)), len(stated))
