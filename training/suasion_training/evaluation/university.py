"""How the model does on university writers, whom it never trained on."""

from collections.abc import Iterator, Sequence
from statistics import median

from suasion.analyzer import Analyzer
from suasion.model.runtime import Model
from suasion_training.corpora.argrewrite import Draft
from suasion_training.evaluation.cases import in_parallel
from suasion_training.evaluation.figures import Figure, mean, pearson


def measure_university(model: Model, drafts: Sequence[Draft]) -> Iterator[Figure]:
    analyses = in_parallel(lambda draft: Analyzer(model).analyze(draft.text), drafts, "university drafts")
    pairs = list(zip(drafts, analyses, strict=True))
    scores = [
        (analysis.score, draft.expert_score) for draft, analysis in pairs if analysis.score and draft.expert_score
    ]
    yield pearson("ArgRewrite: essay score, Pearson with the experts", scores)
    counts = [len(analysis.diagnostics) for draft, analysis in pairs if draft.number == 1]
    yield mean("ArgRewrite: first drafts with a note", map(bool, counts))
    yield Figure("ArgRewrite: notes in the median first draft", median(counts) if counts else None, len(counts))
    yield mean("ArgRewrite: drafts turned away", (analysis.status != "ok" for analysis in analyses))
