"""Soft ratings for every span, the unrated ones too, from a teacher that knows what the scorer may not.

The teacher sees the raters' holistic score, the prompt and the whole essay's shape. The scorer learns only the part of
that which shows in an element and its paragraph. Soft tags come from the earlier model alone.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import softmax
from sklearn.ensemble import HistGradientBoostingClassifier

from suasion.analyzer import Analyzer
from suasion.labels import RATINGS
from suasion.model.runtime import Model
from suasion.results import Probabilities
from suasion_training.corpora.essay import CorpusError, LabelledEssay
from suasion_training.evaluation.cases import in_parallel
from suasion_training.lessons import Lessons

# The trees know the essay and the model knows the words; their log-probabilities are added with these weights.
_TREES_WEIGHT, _MODEL_WEIGHT = 0.7, 0.35


class Reading(NamedTuple):
    """What an earlier model makes of an essay: its ratings of the raters' spans, and its tagger's own scores."""

    score: float
    ratings: list[Probabilities]
    tags: NDArray[np.float16]


def teach(model: Model, essays: Sequence[LabelledEssay]) -> Lessons:
    if not {span.rating for essay in essays for span in essay.spans}.issuperset(RATINGS):
        raise CorpusError("the teacher needs spans of all three ratings")
    readings = in_parallel(lambda essay: _read(model, essay), essays, "essays")
    read = [(essay, reading) for essay, reading in zip(essays, readings, strict=True) if reading]
    facts = pd.get_dummies(pd.DataFrame([row for essay, reading in read for row in _facts(essay, reading)]))
    truths = np.array([RATINGS.index(s.rating) if s.rating else -1 for essay, _ in read for s in essay.spans])
    trees = HistGradientBoostingClassifier(
        max_iter=250,
        learning_rate=0.04,
        max_leaf_nodes=12,
        min_samples_leaf=100,
        max_features=0.3,
        early_stopping=False,
        random_state=0,
    ).fit(facts[truths >= 0], truths[truths >= 0])
    own = np.array([rating for _, reading in read for rating in reading.ratings])
    logits = _TREES_WEIGHT * np.log(trees.predict_proba(facts)) + _MODEL_WEIGHT * np.log(own)
    rows = iter(softmax(logits, axis=1))
    return Lessons(
        ratings={essay.id: np.array([next(rows) for _ in essay.spans]) for essay, _ in read},
        tags={essay.id: reading.tags for essay, reading in read},
        transitions=np.array(model.manifest.transitions),
    )


def _read(model: Model, labelled: LabelledEssay) -> Reading | None:
    analyzer = Analyzer(model)
    analysis = analyzer.analyze(labelled.text, spans=labelled.given_spans)
    if analysis.score is None or not analysis.elements:
        return None
    essay, chunks = analyzer.read(labelled.text)
    tags = np.stack(model.tag_scores(essay.segments, analyzer.encodings.vectors(chunks, lambda: None)), axis=1)
    return Reading(analysis.score, [element.probabilities for element in analysis.elements], tags.astype(np.float16))


def _facts(essay: LabelledEssay, reading: Reading) -> list[dict[str, float | str]]:
    counts = Counter(span.type for span in essay.spans)
    paragraphs = [part for part in essay.text.split("\n\n") if part.strip()]
    whole: dict[str, float | str] = {
        "prompt": essay.prompt,
        "holistic": essay.holistic or reading.score,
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
