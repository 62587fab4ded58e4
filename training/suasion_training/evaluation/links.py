"""The argument tree, against human links and human scores of whole arguments."""

from collections.abc import Iterator, Sequence

from suasion.analyzer import Analyzer
from suasion.model.runtime import Model
from suasion.results import Element
from suasion_training.corpora.brat import BratEssay, Component
from suasion_training.evaluation.cases import Case, in_parallel
from suasion_training.evaluation.figures import Figure, mean, pearson

_FITTING_PARENTS = {
    "claim": ("position",),
    "evidence": ("claim", "counterclaim", "rebuttal", "position"),
    "rebuttal": ("counterclaim",),
}


def measure_parents(cases: Sequence[Case]) -> Iterator[Figure]:
    fits = (
        element.parent is not None and case.found.elements[element.parent].type in _FITTING_PARENTS[element.type]
        for case in cases
        for element in case.found.elements
        if element.type in _FITTING_PARENTS
    )
    yield mean("claims, evidence and rebuttals with a fitting parent", fits)


def measure_brat(model: Model, essays: Sequence[BratEssay], corpus: str) -> Iterator[Figure]:
    """On the corpus's own components, so that only the links and the scores are judged."""

    def analyse(essay: BratEssay) -> tuple[Element, ...]:
        return Analyzer(model).analyze(essay.text, spans=essay.spans).elements

    ours, baseline, own_scores, argument_scores = [], [], [], []
    for essay, elements in zip(essays, in_parallel(analyse, essays, corpus), strict=True):
        for index, (component, element) in enumerate(zip(essay.components, elements, strict=True)):
            if component.parent is not None:
                ours.append(element.parent == component.parent)
                baseline.append(_nearest_preceding_claim(essay.components, index) == component.parent)
            if component.persuasiveness is not None:
                own_scores.append((element.score, component.persuasiveness))
                argument_scores.append((element.argument_score, component.persuasiveness))
    yield mean(f"{corpus}: links right", ours)
    yield mean(f"{corpus}: links right, nearest preceding claim", baseline)
    if own_scores:
        yield pearson(f"{corpus}: element score, Pearson with persuasiveness", own_scores)
        yield pearson(f"{corpus}: argument score, Pearson with persuasiveness", argument_scores)


def _nearest_preceding_claim(components: Sequence[Component], index: int) -> int | None:
    return max((other for other in range(index) if components[other].type in ("claim", "counterclaim")), default=None)
