"""`suasion.analyze`, in this process."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from statistics import median

from tests.formats import SUFFIXES

import suasion
from benchmarks.workload import SIZES, Result, Workload, milliseconds, versions
from suasion.analyzer import Analyzer
from suasion.model.runtime import load_model


def library(workload: Workload) -> Iterator[Result]:
    suasion.analyze(workload.essays[-1])
    times = [milliseconds(partial(suasion.analyze, essay)) for essay in workload.essays[:100]]
    yield Result("analyze, a dev essay", median(times), "ms")
    for words in SIZES:
        for syntax in SUFFIXES:
            first, *edited = versions(workload.document(words), 10, syntax)
            analyze = partial(Analyzer(load_model()).analyze, syntax=syntax)
            yield Result(f"analyze, {words:,} words, {syntax}", milliseconds(partial(analyze, first)), "ms")
            again = median(milliseconds(partial(analyze, text)) for text in edited)
            yield Result(f"analyze after an edit, {words:,} words, {syntax}", again, "ms")


def scaling(workload: Workload) -> Iterator[Result]:
    costs = []
    for words in (2_000, 20_000):
        text = "\n\n".join(workload.document(words))
        took = min(milliseconds(partial(Analyzer(load_model()).analyze, text)) for _ in range(2))
        tracemalloc.start()
        Analyzer(load_model()).analyze(text)
        costs.append((took / len(text.split()), tracemalloc.get_traced_memory()[1] / len(text.split())))
        tracemalloc.stop()
    yield Result("time for ten times the text", 10 * costs[1][0] / costs[0][0], "times")
    yield Result("peak Python memory for ten times the text", 10 * costs[1][1] / costs[0][1], "times")
