"""The review's headings and their remarks, which the editors show as Markdown and the report as HTML."""

from dataclasses import dataclass

from suasion.analyzer import Analysis
from suasion.coaching.comparison import Draft, compare
from suasion.coaching.review import Remark, review

CAVEAT = "A practice score from a model of school essays. It is not a grade, and Suasion does not check facts."


@dataclass(frozen=True)
class Section:
    heading: str
    remarks: tuple[Remark, ...]
    is_ranked: bool = False


def draft_of(analysis: Analysis) -> Draft | None:
    if analysis.argument is None or analysis.score is None:
        return None
    return Draft.of(analysis.argument, analysis.score)


def score_line(analysis: Analysis) -> str:
    return f"Score: {analysis.score:.1f} of 6"


def review_sections(analysis: Analysis, earlier: Draft | None, changes_heading: str) -> list[Section]:
    if analysis.argument is None:
        return []
    found = review(analysis.argument, analysis.diagnostics, analysis.strictness)
    nothing_yet = Remark("Nothing stands out yet. The steps below are the place to start.")
    no_notes = Remark("No notes stand. Read it once more as someone who disagrees with you would.")
    sections = [
        Section("Strengths", found.strengths or (nothing_yet,)),
        Section("Priorities", found.priorities or (no_notes,), is_ranked=bool(found.priorities)),
    ]
    if found.missing:
        sections.append(Section("Missing parts", found.missing))
    if earlier and (now := draft_of(analysis)):
        sections.append(Section(changes_heading, _changes(earlier, now)))
    return sections


def _changes(earlier: Draft, now: Draft) -> tuple[Remark, ...]:
    if earlier.wording == now.wording:
        return (Remark("The words have not changed."),)
    before, after = f"{earlier.score:.1f}", f"{now.score:.1f}"
    score = f"The score is still {after}." if before == after else f"The score went from {before} to {after}."
    changes = [change.remark for change in compare(earlier, now)]
    return (Remark(score), *(changes or [Remark("No element's rating has moved.")]))
