"""How well ratings and essay scores agree with the raters."""

from collections.abc import Iterator, Sequence
from math import log

from suasion.labels import RATINGS, Rating
from suasion.results import Element
from suasion_training.evaluation.cases import Case
from suasion_training.evaluation.figures import Figure, calibration_error, mean, pearson


def rated_elements(case: Case) -> list[tuple[Element, Rating]]:
    """The raters' spans as the engine rates them, each with the raters' own rating."""
    elements = case.given.elements if case.given else ()
    return [(element, span.rating) for element, span in zip(elements, case.essay.spans, strict=False) if span.rating]


def measure_ratings(cases: Sequence[Case]) -> Iterator[Figure]:
    rated = [pair for case in cases for pair in rated_elements(case)]
    yield mean("log loss of ratings", (-log(getattr(element.probabilities, truth)) for element, truth in rated))
    forecasts = [
        (getattr(element.probabilities, rating), rating == truth) for element, truth in rated for rating in RATINGS
    ]
    yield calibration_error("calibration error of probabilities", forecasts)
    by_prompt: dict[str, list[tuple[float, float]]] = {}
    for case in cases:
        if case.found.score is not None and case.essay.holistic is not None:
            by_prompt.setdefault(case.essay.prompt, []).append((case.found.score, case.essay.holistic))
    correlations = (pearson(prompt, pairs).value for prompt, pairs in by_prompt.items())
    yield mean("essay score, Pearson within a prompt", (value for value in correlations if value is not None))
