"""The outputs of `suasion check` that other programs read. Both are written at the end, clear of the progress bar."""

import csv
import json
import sys
from collections import Counter
from collections.abc import Iterable

from suasion.coaching.review import review
from suasion.labels import ELEMENT_TYPES, RATINGS
from suasion.rules import RULES
from suasion_server.escaping import spreadsheet_cell
from suasion_server.terminal.file_checker import CheckedFile

_COUNTED = (*ELEMENT_TYPES, *RATINGS, *RULES)


def write_json(files: Iterable[CheckedFile]) -> None:
    documents = [{"path": checked.name, **checked.analysis.to_dict()} for checked in files]
    print(json.dumps({"documents": documents}))


def write_csv(files: Iterable[CheckedFile]) -> None:
    rows = list(map(_row, files))
    writer = csv.DictWriter(
        sys.stdout, ["path", "status", "score", "words", "notes", *_COUNTED, "message"], lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)


def _row(checked: CheckedFile) -> dict[str, object]:
    """`message` is the essay's first priority, or why it has no analysis."""
    analysis = checked.analysis
    row: dict[str, object] = {"path": spreadsheet_cell(checked.name), "status": analysis.status}
    if analysis.argument is None:
        return row | {"message": spreadsheet_cell(analysis.message)}
    counts = Counter(note.code for note in analysis.diagnostics)
    counts.update(name for element in analysis.elements for name in (element.type, element.rating))
    priorities = review(analysis.argument, analysis.diagnostics).priorities
    return row | {
        "score": f"{analysis.score:.1f}",
        "words": len(analysis.argument.essay.words),
        "notes": len(analysis.diagnostics),
        **{name: counts[name] for name in _COUNTED},
        "message": spreadsheet_cell(priorities[0].text) if priorities else "",
    }
