"""Whether the notes fall where the raters saw trouble, and spare the essays that they liked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from suasion.results import Diagnostic, Element
from suasion_training.corpora.essay import LabelledSpan
from suasion_training.evaluation.cases import Case, notes_of, with_holistic
from suasion_training.evaluation.figures import Figure, mean

STRUCTURE_RULES = (
    "no-position",
    "unsupported-claim",
    "evidence-without-claim",
    "unanswered-counterclaim",
    "repeated-passage",
)


class _Gap(NamedTuple):
    """What a note takes its passage for, what it says is missing, and in how many later paragraphs it looks too."""

    found: str
    missing: tuple[str, ...]
    more_paragraphs: int = 0


_GAPS = {
    "unsupported-claim": _Gap("claim", ("evidence",)),
    "evidence-without-claim": _Gap("evidence", ("claim", "counterclaim", "rebuttal")),
    "unanswered-counterclaim": _Gap("counterclaim", ("rebuttal",), 1),
}

Stretch = Diagnostic | Element | LabelledSpan


def is_half_covered(stretch: Stretch, others: Sequence[Stretch]) -> bool:
    covered = sum(max(min(stretch.end, other.end) - max(stretch.start, other.start), 0) for other in others)
    return 2 * covered >= stretch.end - stretch.start


def spans_rated(case: Case, *ratings: str) -> list[LabelledSpan]:
    return [span for span in case.essay.spans if span.rating in ratings]


def measure_weak_flags(cases: Sequence[Case]) -> Iterator[Figure]:
    rated = [
        (case, notes_of(case.found, "weak-element"), spans_rated(case, "weak")) for case in cases if case.essay.is_rated
    ]
    yield mean("weak-element precision", (is_half_covered(f, weak) for _, flags, weak in rated for f in flags))
    yield mean("weak-element recall", (is_half_covered(span, flags) for _, flags, weak in rated for span in weak))
    yield mean(
        "weak-element in essays scored 5-6",
        (bool(notes_of(c.found, "weak-element")) for c in with_holistic(cases, 5, 6)),
    )
    for writers, is_learner in (("English learners", True), ("other writers", False)):
        sound = (
            is_half_covered(span, flags)
            for case, flags, _ in rated
            if case.essay.english_learner is is_learner
            for span in spans_rated(case, "adequate", "strong")
        )
        yield mean(f"sound spans flagged weak, {writers}", sound)


def _is_marked_nearby(case: Case, note: Diagnostic, gap: _Gap) -> bool:
    argument = case.found.argument
    assert argument
    first, last = (argument.essay.paragraph_of(word) for word in (note.words[0], note.words[-1]))
    start, end = argument.essay.source_span(argument.paragraphs_words(first, last + gap.more_paragraphs))
    return any(span.type in gap.missing and start <= (span.start + span.end) / 2 < end for span in case.essay.spans)


def _raters_agree(case: Case, note: Diagnostic, gap: _Gap) -> bool:
    same_type = [span for span in case.essay.spans if span.type == gap.found]
    return is_half_covered(note, same_type) and not _is_marked_nearby(case, note, gap)


def measure_false_gaps(cases: Sequence[Case]) -> Iterator[Figure]:
    """How often the raters marked the very part that a note says is missing; and how often they saw all as it does."""
    for code, gap in _GAPS.items():
        notes = [(case, note) for case in cases for note in notes_of(case.found, code)]
        yield mean(f"{code} where raters marked that part", (_is_marked_nearby(*pair, gap) for pair in notes))
        yield mean(f"{code} where raters agree in full", (_raters_agree(*pair, gap) for pair in notes))


def measure_rules(cases: Sequence[Case]) -> Iterator[Figure]:
    groups = {"1-2": with_holistic(cases, 1, 2), "5-6": with_holistic(cases, 5, 6)}
    for name, codes in (("any structure note", STRUCTURE_RULES), *((code, (code,)) for code in STRUCTURE_RULES)):
        for scores, group in groups.items():
            yield mean(f"{name} in essays scored {scores}", (bool(notes_of(case.found, *codes)) for case in group))
    best = [case for case in groups["5-6"] if case.essay.is_rated]
    picks = (
        is_half_covered(pick, spans_rated(case, "weak", "adequate"))
        for case in best
        for pick in notes_of(case.found, "could-be-stronger")
    )
    yield mean("could-be-stronger picks below Effective, essays scored 5-6", picks)
    yield mean(
        "all spans below Effective, essays scored 5-6", (s.rating != "strong" for c in best for s in c.essay.spans)
    )
