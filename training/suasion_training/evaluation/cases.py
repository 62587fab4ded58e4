"""Runs labelled essays through the engine."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from tqdm import tqdm

from suasion.analyzer import Analysis, Analyzer
from suasion.model.runtime import Model
from suasion.results import Diagnostic
from suasion_training.corpora.essay import LabelledEssay

Item = TypeVar("Item")
Result = TypeVar("Result")

_SAMPLE_SIZE = 300


@dataclass(frozen=True)
class Case:
    """`found` is the analysis of the raw text; `given`, for a rated essay, is that of the raters' own spans."""

    essay: LabelledEssay
    found: Analysis
    given: Analysis | None


def analyse_all(model: Model, essays: Sequence[LabelledEssay]) -> list[Case]:
    def analyse(essay: LabelledEssay) -> Case:
        analyzer = Analyzer(model)
        found = analyzer.analyze(essay.text)
        return Case(essay, found, analyzer.analyze(essay.text, spans=essay.given_spans) if essay.is_rated else None)

    return in_parallel(analyse, essays, "essays")


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item], label: str) -> list[Result]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(tqdm(pool.map(work, items), label, len(items), leave=False, disable=None))


def with_holistic(cases: Sequence[Case], *scores: int) -> list[Case]:
    return [case for case in cases if case.essay.holistic in scores]


def fixed_sample(items: Sequence[Item]) -> list[Item]:
    """For measures that analyse each essay again."""
    return Random(0).sample(items, min(len(items), _SAMPLE_SIZE))


def notes_of(analysis: Analysis, *codes: str) -> list[Diagnostic]:
    return [note for note in analysis.diagnostics if note.code in codes]
