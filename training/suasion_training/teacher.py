"""Lessons from teachers that know what the model may not: larger networks, and trees that see the whole essay.

The trees see the raters' holistic score, the prompt and the essay's shape. The scorer learns only the part of that
which shows in an element and its paragraph. Soft tags come from the networks alone.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.ensemble import HistGradientBoostingClassifier

from suasion.labels import RATINGS
from suasion.model.posterior import Floats
from suasion_training.corpora.essay import CorpusError, LabelledEssay
from suasion_training.evaluation.figures import Figure, mean
from suasion_training.lessons import Lessons
from suasion_training.network.whole import Network
from suasion_training.reading import Reading, read_essays

_UNRATED = -1


def teach(
    networks: Iterable[Network], taught: Sequence[LabelledEssay], dev: Sequence[LabelledEssay], workers: int
) -> tuple[Lessons, list[Figure]]:
    """The dev essays decide how much say the networks and the trees get, and give the figures."""
    taught = [essay for essay in taught if essay.is_labelled]
    dev = [essay for essay in dev if essay.is_labelled and essay.is_rated]
    if not dev or not {span.rating for essay in taught for span in essay.spans}.issuperset(RATINGS):
        raise CorpusError("teaching needs spans of all three ratings, and rated essays in dev")
    essays = [*taught, *dev]
    readings, transitions = _read_together(networks, essays, workers)
    truths = np.array([RATINGS.index(s.rating) if s.rating else _UNRATED for essay in essays for s in essay.spans])
    is_dev = np.arange(len(truths)) >= sum(len(essay.spans) for essay in taught)
    facts = [row for essay in essays for row in _facts(essay)]
    opinions = {
        "networks": log_softmax(np.concatenate([reading.ratings for reading in readings]), axis=1),
        "trees": _ask_trees(pd.get_dummies(pd.DataFrame(facts)), np.where(is_dev, _UNRATED, truths)),
    }
    judged = np.flatnonzero(is_dev & (truths != _UNRATED))
    opinions["both"] = _weigh(np.stack(list(opinions.values()), axis=2), judged, truths[judged])
    rows = iter(np.exp(opinions["both"]))
    lessons = Lessons(
        ratings={essay.id: np.array([next(rows) for _ in essay.spans]) for essay in taught},
        tags={essay.id: reading.tags for essay, reading in zip(taught, readings, strict=False)},
        transitions=transitions,
    )
    return lessons, [mean(f"log loss on dev, {name}", -own[judged, truths[judged]]) for name, own in opinions.items()]


def _read_together(
    networks: Iterable[Network], essays: Sequence[LabelledEssay], workers: int
) -> tuple[list[Reading], Floats]:
    """The mean of the networks' readings, and of their transitions."""
    readings, transitions = [], []
    for network in networks:
        readings.append(read_essays(network, essays, workers))
        transitions.append(network.crf.transitions().tolist())
    means = [Reading(*(np.mean(part, 0) for part in zip(*own, strict=True))) for own in zip(*readings, strict=True)]
    return means, np.mean(transitions, 0)


def _ask_trees(facts: pd.DataFrame, truths: np.ndarray) -> Floats:
    trees = HistGradientBoostingClassifier(
        max_iter=250,
        learning_rate=0.04,
        max_leaf_nodes=12,
        min_samples_leaf=100,
        max_features=0.3,
        early_stopping=False,
        random_state=0,
    ).fit(facts[truths != _UNRATED], truths[truths != _UNRATED])
    return np.asarray(np.log(trees.predict_proba(facts)))


def _weigh(opinions: Floats, judged: np.ndarray, truths: np.ndarray) -> Floats:
    """The weighted sum of the log-probabilities, along the last axis, that best predicts the judged rows."""

    def log_loss(weights: Floats) -> float:
        return float(-log_softmax(opinions[judged] @ weights, axis=1)[np.arange(len(judged)), truths].mean())

    count = opinions.shape[2]
    return np.asarray(log_softmax(opinions @ minimize(log_loss, [0.5] * count, bounds=[(0, 1)] * count).x, axis=1))


def _facts(essay: LabelledEssay) -> list[dict[str, float | str]]:
    counts = Counter(span.type for span in essay.spans)
    paragraphs = [part for part in essay.text.split("\n\n") if part.strip()]
    whole: dict[str, float | str] = {
        "prompt": essay.prompt,
        # Zero is off the scale, so the trees can set unscored essays apart.
        "holistic": essay.holistic or 0,
        "essay_words": len(essay.text.split()),
        "paragraphs": min(len(paragraphs), 6),
        "spans": len(essay.spans),
        **{kind: min(counts[kind], 4) for kind in ("position", "claim", "evidence", "conclusion")},
    }
    return [
        whole
        | {
            "type": span.type,
            "place": span.start / len(essay.text),
            "characters": span.end - span.start,
            "vocabulary": len(set(essay.text[span.start : span.end].lower().split())),
            "paragraph_vocabulary": len(set(_paragraph_at(essay.text, span.start, span.end).lower().split())),
        }
        for span in essay.spans
    ]


def _paragraph_at(text: str, start: int, end: int) -> str:
    return text[:start].rpartition("\n\n")[2] + text[start:end] + text[end:].partition("\n\n")[0]
