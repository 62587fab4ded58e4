"""The paper's tables and figures, with the shipped model beside its baseline."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, permutations, product
from pathlib import Path
from statistics import fmean

from suasion.labels import ELEMENT_TYPES
from suasion_training.corpora.essay import LabelledEssay
from suasion_training.evaluation.spans import f1_by_type, match, to_words
from suasion_training.studies.config import DingConfig
from suasion_training.studies.ding.clusters import cluster
from suasion_training.studies.ding.conditions import ALL, CONDITIONS, OTHER_SMALL, SAME, Conditions, Tagged
from suasion_training.studies.ding.decoding import as_released
from suasion_training.studies.ding.maskings import MASKINGS
from suasion_training.studies.ding.shipped import both_decodings
from suasion_training.studies.tables import chosen, table

_NONE = "none"
_F1_HEADER = ("F1", *ELEMENT_TYPES)


def run_study(
    config: DingConfig, essays: Sequence[LabelledEssay], test: Sequence[LabelledEssay], run: Path, only: Sequence[str]
) -> Iterator[str]:
    conditions = Conditions(config, essays, test, run)
    parts = {
        "clusters": _clusters([*essays, *test]),
        "conditions": table(["Training data", "Essays", *_F1_HEADER], _conditions(conditions, config.related_prompts)),
        "confusion": _confusion(conditions),
        "decoding": table(["Network", "Decoding", *_F1_HEADER], _decodings(conditions)),
        "maskings": table(["Training data", "Masking", "Test", "Training", "Both"], _maskings(conditions)),
    }
    for name in chosen(parts, only):
        yield from parts[name]


def _f1(by_prompt: Iterable[Tagged]) -> list[float]:
    """The mean over types, and each type; both averaged over prompts."""
    scores = list(map(f1_by_type, by_prompt))
    by_type = (fmean([own[kind] for own in scores if kind in own] or [0.0]) for kind in ELEMENT_TYPES)
    return [fmean(fmean(own.values()) for own in scores), *by_type]


def _clusters(essays: Sequence[LabelledEssay]) -> Iterator[str]:
    rows = cluster(essays)
    whole = ("All", len(essays), sum(size * purity for _, size, purity in rows) / len(essays))
    yield from table(["Commonest prompt", "Essays", "Purity"], [*rows, whole])


def _conditions(conditions: Conditions, related: Sequence[str]) -> Iterator[list[object]]:
    def size(condition: str, prompts: Sequence[str]) -> int:
        return round(fmean(len(conditions.training_essays(condition, prompt)) for prompt in prompts))

    for condition in CONDITIONS:
        scores = _f1(conditions.tagged(condition, prompt) for prompt in conditions.prompts)
        yield [condition, size(condition, conditions.prompts), *scores]
    if len(related) > 1:
        scores = _f1(conditions.tagged(SAME, prompt, on=other) for prompt, other in permutations(related, 2))
        yield ["related prompt", size(SAME, related), *scores]


def _confusion(conditions: Conditions) -> Iterator[str]:
    """In the same-prompt condition. Spans are paired by their overlap alone."""
    counts: Counter[tuple[str, str]] = Counter()
    for found, gold in chain.from_iterable(conditions.tagged(SAME, prompt) for prompt in conditions.prompts):
        pairs = match([span._replace(type="claim") for span in found], [span._replace(type="claim") for span in gold])
        counts.update((span.type, gold[pairs[i]].type if i in pairs else _NONE) for i, span in enumerate(found))
        counts.update((_NONE, span.type) for index, span in enumerate(gold) if index not in pairs.values())
    names = (*ELEMENT_TYPES, _NONE)
    yield from table(
        ["Found ↓, raters →", *names], ([row, *(counts[row, column] for column in names)] for row in names)
    )


def _decodings(conditions: Conditions) -> Iterator[list[object]]:
    ours: list[Tagged] = []
    plain: list[Tagged] = []
    for essays in conditions.test.values():
        decoded = [(both_decodings(essay), to_words(essay.text, essay.spans)) for essay in essays]
        ours.append([(found[0], gold) for found, gold in decoded])
        plain.append([(found[1], gold) for found, gold in decoded])
    baseline = [conditions.tagged(ALL, prompt) for prompt in conditions.prompts]
    for network, by_prompt in (("baseline", baseline), ("shipped", plain)):
        yield [network, "plain", *_f1(by_prompt)]
        yield [network, "released", *_f1([(as_released(found), gold) for found, gold in own] for own in by_prompt)]
    yield ["shipped", "ours", *_f1(ours)]


def _maskings(conditions: Conditions) -> Iterator[list[object]]:
    for condition, masking in product((SAME, OTHER_SMALL), MASKINGS):
        sides = (("", masking), (masking, ""), (masking, masking))
        scores = (
            _f1(conditions.tagged(condition, prompt, training=training, test=test) for prompt in conditions.prompts)[0]
            for training, test in sides
        )
        yield [condition, masking, *scores]
