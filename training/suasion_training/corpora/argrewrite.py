"""Reads ArgRewrite's drafts: one JSON object per line, with `writer`, `draft`, `text` and the experts' `scores`."""

import json
from dataclasses import dataclass
from pathlib import Path

from suasion_training.corpora.essay import CorpusError


@dataclass(frozen=True)
class Draft:
    number: int
    text: str
    expert_score: float | None


def load_argrewrite(path: Path) -> list[Draft]:
    try:
        rows = [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        return [Draft(row["draft"], row["text"], (row["scores"] or {}).get("total")) for row in rows]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise CorpusError(f"{path}: not ArgRewrite's drafts ({error})") from error
