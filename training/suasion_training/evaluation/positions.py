"""Whether `no-position` is right. Few finished essays lack a position, so some are made to."""

from collections.abc import Iterator, Sequence

from suasion.analyzer import Analyzer
from suasion.model.runtime import Model
from suasion_training.evaluation.cases import Case, fixed_sample, in_parallel, notes_of
from suasion_training.evaluation.figures import Figure, mean


def measure_missed_positions(cases: Sequence[Case]) -> Iterator[Figure]:
    stated = (case for case in cases if any(s.type == "position" and s.rating != "weak" for s in case.essay.spans))
    yield mean("no-position in essays that state one", (bool(notes_of(case.found, "no-position")) for case in stated))


def without_position(case: Case) -> str | None:
    """The text without the sentences that hold the raters' position, if they marked just one."""
    positions = [span for span in case.essay.spans if span.type == "position"]
    if len(positions) != 1 or not case.found.argument:
        return None
    essay, text = case.found.argument.essay, case.essay.text
    words = essay.words_at(positions[0].start, positions[0].end)
    first, last = (essay.sentence_words(essay.sentence_of(word)) for word in (words[0], words[-1]))
    start, end = essay.source_span(range(first.start, last.stop))
    return text[:start] + text[end:].lstrip(" ")


def measure_deleted_positions(model: Model, cases: Sequence[Case]) -> Figure:
    sample = fixed_sample(list(filter(None, map(without_position, cases))))
    analyses = in_parallel(lambda text: Analyzer(model).analyze(text), sample, "deleted positions")
    return mean("no-position once the position is deleted", (bool(notes_of(one, "no-position")) for one in analyses))
