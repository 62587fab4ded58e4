"""Every measure, in the order of the report."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from suasion.analyzer import Analyzer
from suasion.model.runtime import Model
from suasion_training.corpora.argrewrite import load_argrewrite
from suasion_training.corpora.brat import load_brat
from suasion_training.corpora.documents import load_documents
from suasion_training.corpora.essay import LabelledEssay
from suasion_training.evaluation.cases import analyse_all, in_parallel
from suasion_training.evaluation.drafts import measure_drafts
from suasion_training.evaluation.figures import Figure, mean
from suasion_training.evaluation.flags import measure_false_gaps, measure_rules, measure_weak_flags
from suasion_training.evaluation.links import measure_brat, measure_parents
from suasion_training.evaluation.observations import measure_observations
from suasion_training.evaluation.positions import measure_deleted_positions, measure_missed_positions
from suasion_training.evaluation.ratings import measure_ratings
from suasion_training.evaluation.spans import measure_spans
from suasion_training.evaluation.university import measure_university

_MARKED_MEASURES = (measure_spans, measure_ratings, measure_weak_flags, measure_missed_positions, measure_false_gaps)
_MEASURES = (*_MARKED_MEASURES, measure_rules, measure_parents, measure_observations)


def evaluate(
    model: Model,
    essays: Sequence[LabelledEssay],
    marked: Sequence[LabelledEssay] = (),
    argrewrite: Path | None = None,
    brat_folders: Sequence[Path] = (),
    other_documents: Sequence[Path] | None = None,
) -> Iterator[Figure]:
    # Read first, so that a wrong path is reported before the long part.
    drafts = load_argrewrite(argrewrite) if argrewrite else None
    linked = {folder.resolve().name: load_brat(folder) for folder in brat_folders}
    others = load_documents(other_documents) if other_documents else None

    cases = analyse_all(model, essays)
    for measure in _MEASURES:
        yield from measure(cases)
    yield measure_deleted_positions(model, cases)
    yield from measure_drafts(model, essays)
    if marked:
        cases = analyse_all(model, marked)
        figures = [one for measure in _MARKED_MEASURES for one in measure(cases)]
        figures.append(measure_deleted_positions(model, cases))
        yield from (one._replace(name=f"marked essays: {one.name}") for one in figures if one.cases)
    if drafts:
        yield from measure_university(model, drafts)
    for name, corpus in linked.items():
        yield from measure_brat(model, corpus, name)
    if others:
        statuses = in_parallel(lambda other: Analyzer(model).analyze(*other).status, others, "other documents")
        yield mean("other documents turned away by their text alone", (status != "ok" for status in statuses))
