"""Fits a model folder's thresholds, probabilities and essay scorer to essays that it did not train on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from suasion.analyzer import Analyzer
from suasion.labels import ELEMENT_TYPES, RATINGS
from suasion.model.chunks import Chunk
from suasion.model.decoder import Candidates, choose, propose
from suasion.model.manifest import Calibration
from suasion.model.runtime import ChunkVectors, Model, log_odds
from suasion_training.corpora.essay import CorpusError, LabelledEssay
from suasion_training.essay_scorer import fit_essay_scorer
from suasion_training.evaluation.cases import Case, analyse_all, in_parallel
from suasion_training.evaluation.flags import is_half_covered, spans_rated
from suasion_training.evaluation.ratings import rated_elements
from suasion_training.evaluation.spans import Words, f1_by_type, match
from suasion_training.examples import make_example

# A little above what the product promises, since a few hundred flags measure it only roughly.
_WEAK_PRECISION = 0.58

Proposals = list[tuple[Candidates, list[Words]]]


class _RememberingModel(Model):
    """Calibration reads each essay three times, and encoding is most of that work."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "cpu")
        self._encode = cache(super().encode)

    def encode(self, chunk: Chunk) -> ChunkVectors:
        return self._encode(chunk)


def calibrate(folder: Path, essays: Sequence[LabelledEssay], marked: Sequence[LabelledEssay] = ()) -> Calibration:
    """The marked essays have a say in the essay scorer alone."""
    if not any(essay.is_rated for essay in essays):
        raise CorpusError("calibration needs essays whose spans are rated")
    model = _RememberingModel(folder)
    model.manifest = replace(model.manifest, calibration=Calibration())
    calibration = _fit_spans(_propose_all(model, essays))
    model.manifest = replace(model.manifest, calibration=calibration)
    cases = analyse_all(model, [essay for essay in essays if essay.is_rated])
    calibration = _fit_ratings(cases, calibration)
    model.manifest = replace(model.manifest, calibration=calibration)
    cases = analyse_all(model, essays)
    calibration = replace(calibration, weak_threshold=_fit_weak_threshold(cases))
    fit_essay_scorer(cases, analyse_all(model, marked)).save(folder)
    replace(model.manifest, calibration=calibration).save(folder)
    return calibration


def _propose_all(model: Model, essays: Sequence[LabelledEssay]) -> Proposals:
    def proposals(labelled: LabelledEssay) -> tuple[Candidates, list[Words]]:
        analyzer = Analyzer(model)
        essay, chunks = analyzer.read(labelled.text)
        posterior = model.tag(essay.segments, analyzer.encodings.vectors(chunks, lambda: None))
        gold = make_example(labelled).spans().values()
        return propose(posterior), [Words(ELEMENT_TYPES[span.state], span.start, span.end) for span in gold]

    return in_parallel(proposals, [essay for essay in essays if make_example(essay).paragraphs], "spans")


def _decode(candidates: Candidates, thresholds: Sequence[float]) -> tuple[list[Words], list[float]]:
    chosen = choose(candidates, thresholds, Calibration().exact_weight)
    return [Words(ELEMENT_TYPES[s.state], s.start, s.end) for s, _ in chosen], [chance for _, chance in chosen]


def _fit_spans(proposals: Proposals) -> Calibration:
    """With calibrated probabilities, the threshold that gives a type its best F1 is half that F1."""
    start = Calibration().span_thresholds
    reached = f1_by_type([(_decode(candidates, start)[0], gold) for candidates, gold in proposals])
    halves = np.array([reached.get(kind, 0.6) / 2 for kind in ELEMENT_TYPES])

    def mean_f1(thresholds: Sequence[float]) -> float:
        return sum(f1_by_type([(_decode(found, thresholds)[0], gold) for found, gold in proposals]).values())

    # One shift for all types takes up the network's overconfidence, and leaves little room to overfit.
    shifted = ((halves + shift).clip(0.15, 0.6).round(3).tolist() for shift in np.arange(-0.06, 0.13, 0.03))
    thresholds = tuple(max(shifted, key=mean_f1))
    odds: list[float] = []
    hits: list[int] = []
    for candidates, gold in proposals:
        found, chances = _decode(candidates, thresholds)
        matches = match(found, gold)
        odds += map(log_odds, chances)
        hits += [int(index in matches) for index in range(len(found))]
    slope, (_, bias) = _fit_scaling(np.column_stack([np.zeros(len(odds)), odds]), hits)
    return Calibration(span_thresholds=thresholds, confidence_slope=slope, confidence_bias=bias)


def _fit_ratings(cases: Sequence[Case], calibration: Calibration) -> Calibration:
    rated = [pair for case in cases for pair in rated_elements(case)]
    logits = np.log([element.probabilities for element, _ in rated])
    slope, biases = _fit_scaling(logits, [RATINGS.index(truth) for _, truth in rated])
    return replace(calibration, rating_temperature=round(1 / slope, 4), rating_biases=biases)


def _fit_scaling(logits: np.ndarray, truths: Sequence[int]) -> tuple[float, tuple[float, ...]]:
    """The slope and the biases, the first of them zero, that give the least log loss."""

    def log_loss(fitted: np.ndarray) -> float:
        scaled = log_softmax(logits * fitted[0] + [0, *fitted[1:]], axis=1)
        return float(-scaled[np.arange(len(truths)), np.array(truths, dtype=int)].sum() / max(len(truths), 1))

    others = logits.shape[1] - 1
    slope, *biases = minimize(log_loss, [1] + [0] * others, bounds=[(0.2, 3)] + [(-3, 3)] * others).x.round(4).tolist()
    return slope, (0.0, *biases)


def _fit_weak_threshold(cases: Sequence[Case]) -> float:
    """The lowest probability at which flags on the model's own spans are still precise enough."""
    flags = [
        (element.probabilities.weak, is_half_covered(element, spans_rated(case, "weak")))
        for case in cases
        if case.essay.is_rated
        for element in case.found.elements
    ]
    for threshold in np.arange(0.4, 0.8, 0.01).round(2).tolist():
        hits = [is_hit for chance, is_hit in flags if chance >= threshold]
        if hits and np.mean(hits) >= _WEAK_PRECISION:
            return float(threshold)
    return 0.8
