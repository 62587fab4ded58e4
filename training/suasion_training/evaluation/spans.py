"""Span F1 under the Feedback Prize rule: the same type, and half of each span's words inside the other."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from suasion.labels import ELEMENT_TYPES, ElementType
from suasion.results import Element
from suasion_training.corpora.essay import LabelledSpan
from suasion_training.evaluation.cases import Case
from suasion_training.evaluation.figures import Figure, calibration_error, mean


class Words(NamedTuple):
    """A span, counted in the words that white space parts."""

    type: ElementType
    start: int
    end: int


def to_words(text: str, spans: Sequence[Element | LabelledSpan]) -> list[Words]:
    words = list(re.finditer(r"\S+", text))
    starts, ends = [word.start() for word in words], [word.end() for word in words]
    return [Words(span.type, bisect_right(ends, span.start), bisect_left(starts, span.end)) for span in spans]


def overlap_share(one: Words, other: Words) -> float:
    """The smaller of the two shares that the spans have of each other; none across types."""
    shared = min(one.end, other.end) - max(one.start, other.start)
    if one.type != other.type or shared <= 0:
        return 0.0
    return shared / max(one.end - one.start, other.end - other.start)


def match(found: Sequence[Words], gold: Sequence[Words], least: float = 0.5) -> dict[int, int]:
    """For each found span that has one, the index of its gold span. The closest pairs go first, each span once."""
    pairs = [(overlap_share(one, other), i, j) for i, one in enumerate(found) for j, other in enumerate(gold)]
    matches: dict[int, int] = {}
    for _, i, j in sorted((pair for pair in pairs if pair[0] >= least), reverse=True):
        if i not in matches and j not in matches.values():
            matches[i] = j
    return matches


def f1_by_type(
    essays: Sequence[tuple[Sequence[Words], Sequence[Words]]], least: float = 0.5
) -> dict[ElementType, float]:
    """Takes each essay's found and gold spans. A type that occurs in neither is left out."""
    hits = Counter(found[index].type for found, gold in essays for index in match(found, gold, least))
    totals = Counter(span.type for found, gold in essays for span in (*found, *gold))
    return {kind: 2 * hits[kind] / totals[kind] for kind in ELEMENT_TYPES if totals[kind]}


def measure_spans(cases: Sequence[Case]) -> Iterator[Figure]:
    essays = [(to_words(c.essay.text, c.found.elements), to_words(c.essay.text, c.essay.spans)) for c in cases]
    by_type = f1_by_type(essays)
    yield mean("span F1", by_type.values())._replace(cases=len(cases))
    for kind, f1 in by_type.items():
        yield Figure(f"span F1, {kind}", f1, sum(span.type == kind for _, gold in essays for span in gold))
    yield mean("span F1 with exact boundaries", f1_by_type(essays, least=1).values())._replace(cases=len(cases))
    by_prompt = []
    for prompt in sorted({case.essay.prompt for case in cases}):
        own = [essay for essay, case in zip(essays, cases, strict=True) if case.essay.prompt == prompt]
        by_prompt.append(mean(prompt, f1_by_type(own).values()).value or 0.0)
    yield mean("span F1, mean over prompts", by_prompt)
    forecasts = []
    for case, (found, gold) in zip(cases, essays, strict=True):
        matches = match(found, gold)
        forecasts += [(element.confidence, index in matches) for index, element in enumerate(case.found.elements)]
    yield calibration_error("calibration error of confidence", forecasts)
    yield mean("essays turned away", (case.found.status != "ok" for case in cases))
