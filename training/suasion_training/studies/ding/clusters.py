"""Recovers the prompts from the essays' words."""

from collections.abc import Sequence

from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.cluster import contingency_matrix
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer

from suasion_training.corpora.essay import LabelledEssay

_TOPICS = 50


def cluster(essays: Sequence[LabelledEssay]) -> list[tuple[str, int, float]]:
    """Each cluster's commonest prompt, its size and its purity. The labels give only the number of clusters."""
    prompts = sorted({essay.prompt for essay in essays})
    weights = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(essay.text for essay in essays)
    topics = TruncatedSVD(min(_TOPICS, *weights.shape), random_state=0)
    found = make_pipeline(topics, Normalizer(), KMeans(len(prompts), n_init=10, random_state=0)).fit_predict(weights)
    counts = contingency_matrix(found, [essay.prompt for essay in essays])
    return sorted((prompts[row.argmax()], int(row.sum()), float(row.max() / row.sum())) for row in counts)
