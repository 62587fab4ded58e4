"""What a teacher hands to the next run: soft ratings and soft tags, by essay, in one NumPy archive."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from suasion.results import Probabilities
from suasion_training.corpora.essay import CorpusError, LabelledEssay, SoftTags


@dataclass(frozen=True)
class Lessons:
    ratings: Mapping[str, NDArray[np.floating]]
    tags: Mapping[str, NDArray[np.floating]]
    transitions: NDArray[np.floating]

    def save(self, path: Path) -> None:
        parts = {"ratings": self.ratings, "tags": self.tags}
        arrays: dict[str, Any] = {f"{part} {name}": own for part in parts for name, own in parts[part].items()}
        with path.open("wb") as file:
            np.savez(file, transitions=self.transitions, **arrays)


def with_lessons(essays: Sequence[LabelledEssay], path: Path) -> list[LabelledEssay]:
    def taught(essay: LabelledEssay) -> LabelledEssay:
        pairs = zip(essay.spans, stored[f"ratings {essay.id}"].tolist(), strict=True)
        return replace(
            essay,
            spans=tuple(replace(span, soft_rating=Probabilities(*row)) for span, row in pairs),
            soft_tags=SoftTags(stored[f"tags {essay.id}"], stored["transitions"]),
        )

    try:
        with path.open("rb") as file:
            stored = dict(np.load(file))
        if not any(f"ratings {essay.id}" in stored for essay in essays):
            raise ValueError("none of the essays is in it")
        return [taught(essay) if f"ratings {essay.id}" in stored else essay for essay in essays]
    except (ValueError, TypeError, KeyError, EOFError, BadZipFile) as error:
        raise CorpusError(f"{path}: not what `teach` wrote for these essays ({error})") from error
