"""Fits the essay gate on a model folder's own vectors."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold

from suasion.analyzer import Analyzer
from suasion.errors import RefusalError
from suasion.model.chunks import Chunk
from suasion.model.gate import Gate, check_language, opening
from suasion.model.runtime import ChunkVectors, Model
from suasion_training.corpora.documents import Document
from suasion_training.corpora.essay import CorpusError, LabelledEssay
from suasion_training.evaluation.cases import in_parallel
from suasion_training.evaluation.figures import Figure, mean

_SCHOOL_ESSAYS = 700
_COUNTED_TOKENS = 300
_FOLDS = 5
_PARAGRAPH_WORDS = 25
_REGULARISATION = 0.01
# Turning an essay away costs far more than tinting a note, so the line is drawn well into the other side.
_BENEFIT_OF_THE_DOUBT = 1.0

Opening = tuple[Sequence[Chunk], list[ChunkVectors]]


def fit_gate(
    folder: Path, school: Sequence[LabelledEssay], essays: Sequence[Document], others: Sequence[Document]
) -> Iterator[Figure]:
    """Writes the gate into the folder. The figures are cross-validated, on the texts that reach the gate."""
    model = Model(folder, "cpu")
    sample = [Document(essay.text, "text") for essay in Random(0).sample(school, min(len(school), _SCHOOL_ESSAYS))]
    sources = {"school essays": sample, "more essays": essays, "other documents": others}
    openings: list[Opening] = []
    names: list[str] = []
    groups: list[int] = []
    for name, documents in sources.items():
        views = [own for own in in_parallel(lambda document: _openings(model, document), documents, name) if own]
        if len(views) < _FOLDS:
            raise CorpusError(f"the gate needs at least {_FOLDS} {name} in English")
        for own in views:
            groups += [len(openings)] * len(own)
            openings += own
            names += [name] * len(own)

    counts = Counter(token for chunks, _ in openings for token in {t for chunk in chunks for t in chunk.token_ids})
    token_ids = sorted(token for token, _ in counts.most_common(_COUNTED_TOKENS))
    features = np.array([Gate(token_ids, [], 0).features(*view) for view in openings])
    source_of = np.array(names)
    is_essay = source_of != "other documents"
    # Each source weighs the same, however few its texts.
    weights = np.array([len(names) / len(sources) / np.sum(source_of == name) for name in names])

    margins = np.zeros(len(names))
    for train, test in GroupKFold(_FOLDS).split(features, groups=groups):
        slopes, bias = _fit(features[train], is_essay[train], weights[train])
        margins[test] = features[test] @ slopes + bias
    slopes, bias = _fit(features, is_essay, weights)
    Gate(token_ids, slopes.round(5).tolist(), round(bias, 5)).save(folder)
    return (mean(f"{name} turned away", margins[source_of == name] < 0) for name in sources)


def _openings(model: Model, document: Document) -> list[Opening]:
    """The whole opening, and its first paragraph alone, which is all that a new draft has."""
    analyzer = Analyzer(model)
    try:
        essay, chunks = analyzer.read(*document)
        check_language(essay.terms, chunks)
    except RefusalError:
        return []
    whole = opening(chunks)
    vectors = analyzer.encodings.vectors(whole, lambda: None)
    is_paragraph = len(whole) > 1 and len(whole[0].word_lengths) >= _PARAGRAPH_WORDS
    return [(whole, vectors), *([(whole[:1], vectors[:1])] if is_paragraph else [])]


def _fit(features: np.ndarray, is_essay: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, float]:
    centres, spreads = features.mean(axis=0), features.std(axis=0) + 1e-6
    fitted = LogisticRegression(C=_REGULARISATION, max_iter=500).fit((features - centres) / spreads, is_essay, weights)
    slopes = fitted.coef_[0] / spreads
    return slopes, float(fitted.intercept_[0] - slopes @ centres + _BENEFIT_OF_THE_DOUBT)
