"""Three rows beside the paper's: the tree alone, the shipped model, and scores passed up the tree."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize, scale
from sklearn.svm import SVR

import suasion
from suasion.model.posterior import Floats
from suasion.results import Element
from suasion_training.corpora.brat import BratEssay
from suasion_training.studies.alzaidee.arguments import children_of, features_of, postorder
from suasion_training.studies.alzaidee.paper_systems import component_vectors
from suasion_training.studies.alzaidee.splits import Accuracy, Fold, accuracy, folds_of
from suasion_training.studies.config import AlzaideeConfig

SYSTEMS = ("tree-shape", "shipped", "scores-up-the-tree")
_KINDS = ("MajorClaim", "Claim", "Premise")
# Hundreds of text dimensions would otherwise outweigh the few dozen features.
_TEXT_WEIGHT = 0.12

# Takes which components it may learn from, and scores them all.
Predictor = Callable[[np.ndarray], Floats]


class _Corpus:
    """Every component of every essay, as rows."""

    def __init__(self, essays: Sequence[BratEssay]) -> None:
        self.essays = essays
        self.rows = [(essay, index) for essay in essays for index in range(len(essay.components))]
        self.essay_of = np.repeat(np.arange(len(essays)), [len(essay.components) for essay in essays])
        self.scores = np.array([essay.components[index].persuasiveness for essay, index in self.rows], dtype=float)
        self._children = [
            [row - index + child for child in children_of(essay, index)] for row, (essay, index) in enumerate(self.rows)
        ]
        self.subtrees = [
            [row - index + member for member in postorder(essay, index)] for row, (essay, index) in enumerate(self.rows)
        ]
        # A claim stands under every major claim, of which the first counts here. A major claim is its own parent.
        above = {child: row for row in reversed(range(len(self.rows))) for child in self._children[row]}
        self.parents = [above.get(row, row) for row in range(len(self.rows))]

    def shapes(self) -> Floats:
        """Type and place in the tree, with no text. Each type gets its own slope for the amount of support."""
        rows = []
        components = [essay.components[index] for essay, index in self.rows]
        for component, children, subtree in zip(components, self._children, self.subtrees, strict=True):
            kinds = [component.kind == kind for kind in _KINDS]
            premises = sum(components[child].kind == "Premise" for child in children)
            support = (bool(children), np.log1p(premises), np.log(len(subtree)))
            attacks = component.type in ("counterclaim", "rebuttal")
            rows.append([*kinds, *(k * size for k in kinds for size in support), attacks, component.parent is None])
        return np.array(rows, dtype=float)

    def of_children(self, values: Floats) -> Floats:
        """The mean, the greatest and the sum of the children's values; zeros for a leaf."""
        below = (values[children] if children else np.zeros(1) for children in self._children)
        return np.array([(own.mean(), own.max(), own.sum()) for own in below])

    def shipped_elements(self) -> list[Element]:
        return [element for essay in self.essays for element in suasion.analyze(essay.text, spans=essay.spans).elements]


def measure_system(system: str, essays: Sequence[BratEssay], config: AlzaideeConfig, run: Path) -> list[list[Accuracy]]:
    corpus = _Corpus(essays)
    if system == "scores-up-the-tree":
        predictor = _scores_up_the_tree(corpus, config, run)
    else:
        predictor = _tree_shape(corpus) if system == "tree-shape" else _shipped(corpus)

    def run_fold(fold: Fold) -> Accuracy:
        found, is_test = predictor(np.isin(corpus.essay_of, fold.training)), np.isin(corpus.essay_of, fold.test)
        return accuracy(found[is_test].tolist(), corpus.scores[is_test].tolist())

    return [list(map(run_fold, folds_of(len(essays), split, config.folds))) for split in range(config.splits)]


def _tree_shape(corpus: _Corpus) -> Predictor:
    shapes = corpus.shapes()
    return lambda is_known: Ridge().fit(shapes[is_known], corpus.scores[is_known]).predict(shapes)


def _shipped(corpus: _Corpus) -> Predictor:
    scores = np.array([element.argument_score for element in corpus.shipped_elements()])
    return lambda _: scores


def _wording(essay: BratEssay, index: int) -> list[float]:
    own, text = features_of(essay, index), essay.component_texts[index]
    place = [own.paragraph / max(own.paragraphs, 1), own.is_first, own.is_last]
    size = [np.log(own.words), (own.kind == "premise") * np.log(own.words), np.log(len(essay.text))]
    names_and_digits = len(re.findall(r"\d|(?<=. )[A-Z]", text))
    word_lengths = [len(text) / own.words, len(essay.text) / len(essay.text.split())]
    return [*place, *size, names_and_digits, text.count(","), *word_lengths]


def _scores_up_the_tree(corpus: _Corpus, config: AlzaideeConfig, run: Path) -> Predictor:
    """A first round scores each component on its own. A second also sees what the first made of those under it."""
    texts = [text for essay in corpus.essays for text in essay.component_texts]
    by_text = component_vectors(config.roberta, texts, run)
    vectors = scale([by_text[text].numpy() for text in texts])
    words = np.array([len(text.split()) for text in texts], dtype=float)
    directions = normalize(vectors)
    plain = np.column_stack(
        [
            corpus.shapes(),
            [_wording(essay, index) for essay, index in corpus.rows],
            [element.score for element in corpus.shipped_elements()],
            corpus.of_children(words),
            [np.log(words[rows].sum()) for rows in corpus.subtrees],
            (directions * directions[corpus.parents]).sum(axis=1),
        ]
    )
    meanings = _TEXT_WEIGHT * np.column_stack([vectors, [vectors[rows].mean(axis=0) for rows in corpus.subtrees]])

    def predictor(is_known: np.ndarray) -> Floats:
        def stacked(model: object, inputs: Floats, targets: Floats) -> Floats:
            """Known rows are scored by a model that did not see their essay, as the others are."""
            pipeline, known = make_pipeline(StandardScaler(), model), (inputs[is_known], targets[is_known])
            found: Floats = pipeline.fit(*known).predict(inputs)
            found[is_known] = cross_val_predict(pipeline, *known, groups=corpus.essay_of[is_known], cv=GroupKFold(4))
            return found

        from_shape = stacked(Ridge(), plain, corpus.scores)
        from_text = stacked(Ridge(5000), vectors, corpus.scores - from_shape)
        first = from_shape + from_text
        children = corpus.of_children(first)
        inputs = np.column_stack([plain, from_text, first, children, corpus.of_children(children[:, 1])])
        forest = ExtraTreesRegressor(200, min_samples_leaf=5, max_features=0.3, random_state=0)
        models = ((forest, inputs), (SVR(C=2, gamma=0.01), np.column_stack([scale(inputs), meanings])))
        guesses = [model.fit(seen[is_known], corpus.scores[is_known]).predict(seen) for model, seen in models]
        second: Floats = np.mean(guesses, axis=0)
        return second

    return predictor
