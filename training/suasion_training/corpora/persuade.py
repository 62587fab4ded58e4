"""Reads PERSUADE 2.0: one row per span, under the official column names."""

import logging
import re
from collections import defaultdict
from pathlib import Path

import pandas as pd

from suasion.labels import ElementType, Rating
from suasion_training.corpora.essay import CorpusError, LabelledEssay, LabelledSpan

logger = logging.getLogger(__name__)

_TYPES: dict[str, ElementType] = {
    "Lead": "lead",
    "Position": "position",
    "Claim": "claim",
    "Counterclaim": "counterclaim",
    "Rebuttal": "rebuttal",
    "Evidence": "evidence",
    "Concluding Statement": "conclusion",
}
_RATINGS: dict[str, Rating] = {"Ineffective": "weak", "Adequate": "adequate", "Effective": "strong"}
_REQUIRED = ("essay_id_comp", "full_text", "discourse_start", "discourse_text", "discourse_type")

Row = dict[str, str]


def load_persuade(path: Path) -> list[LabelledEssay]:
    """Loads a CSV file, compressed or not."""
    try:
        # Some ids look like numbers, so every column is read as text.
        table = pd.read_csv(path, dtype=str, keep_default_na=False)
    except (OSError, ValueError, EOFError) as error:
        raise CorpusError(f"{path}: {error}") from error
    if missing := [column for column in _REQUIRED if column not in table.columns]:
        raise CorpusError(f"{path}: not a PERSUADE file; it lacks the columns {', '.join(missing)}")
    rows_by_essay: dict[str, list[Row]] = defaultdict(list)
    for row in table.to_dict("records"):
        rows_by_essay[row["essay_id_comp"]].append(row)
    try:
        essays = [_essay(rows) for rows in rows_by_essay.values()]
    except ValueError as error:
        raise CorpusError(f"{path}: {error}") from error
    if lost := table["discourse_type"].isin(_TYPES).sum() - sum(len(essay.spans) for essay in essays):
        logger.warning("%s: %d spans were left out, because their text is not in their essay", path, lost)
    return essays


def _essay(rows: list[Row]) -> LabelledEssay:
    first = rows[0]
    text = first["full_text"]
    spans: list[LabelledSpan] = []
    for row in sorted(rows, key=_stated_start):
        if row["discourse_type"] == "Unannotated":
            continue
        if row["discourse_type"] not in _TYPES:
            raise ValueError(f"essay {row['essay_id_comp']} has the unknown type {row['discourse_type']!r}")
        if found := _locate(text, row["discourse_text"].strip(), _stated_start(row), spans[-1].end if spans else 0):
            rating = _RATINGS.get(row.get("discourse_effectiveness", ""))
            spans.append(LabelledSpan(*found, _TYPES[row["discourse_type"]], rating))
    holistic = first.get("holistic_essay_score")
    return LabelledEssay(
        id=first["essay_id_comp"],
        text=text,
        spans=tuple(spans),
        holistic=float(holistic) if holistic else None,
        prompt=first.get("prompt_name", ""),
        english_learner={"Yes": True, "No": False}.get(first.get("ell_status", "")),
    )


def _stated_start(row: Row) -> int:
    return int(float(row["discourse_start"]))


def _locate(text: str, span_text: str, stated_start: int, earliest: int) -> tuple[int, int] | None:
    """The official offsets drift, so the span's own words decide; the stated start picks among repeats."""
    if not span_text:
        return None
    if stated_start >= earliest and text.startswith(span_text, stated_start):
        return stated_start, stated_start + len(span_text)
    words = re.compile(r"\s+".join(map(re.escape, span_text.split())))
    places = [match.span() for match in words.finditer(text, earliest)]
    return min(places, key=lambda place: abs(place[0] - stated_start), default=None)
