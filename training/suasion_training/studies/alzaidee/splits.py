"""The paper's protocol: an 80/20 split by essay, folds of the larger part, and measures on rounded scores."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from suasion_training.evaluation.figures import pearson


class Fold(NamedTuple):
    """Essays, by their place in the corpus."""

    training: tuple[int, ...]
    development: tuple[int, ...]
    test: tuple[int, ...]


class Accuracy(NamedTuple):
    error: float
    correlation: float


def folds_of(essay_count: int, split: int, count: int) -> list[Fold]:
    essays = Random(split).sample(range(essay_count), essay_count)
    test, rest = essays[: round(essay_count / 5)], essays[round(essay_count / 5) :]
    parts = [rest[first::count] for first in range(count)]
    return [Fold(tuple(essay for essay in rest if essay not in part), tuple(part), tuple(test)) for part in parts]


def accuracy(predicted: Sequence[float], true: Sequence[float]) -> Accuracy:
    """A system that gives every argument one score has no correlation: it counts as zero."""
    rounded = np.round(predicted)
    return Accuracy(
        float(np.abs(rounded - true).mean()), pearson("", list(zip(rounded, true, strict=True))).value or 0.0
    )
