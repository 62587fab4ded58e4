"""The paper's Table 1, with paraphrased training and our own rows."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from suasion_training.corpora.brat import BratEssay
from suasion_training.corpora.essay import CorpusError
from suasion_training.studies.alzaidee import our_systems, paper_systems
from suasion_training.studies.alzaidee.arguments import FORMS
from suasion_training.studies.alzaidee.splits import Accuracy
from suasion_training.studies.config import AlzaideeConfig
from suasion_training.studies.tables import cell, chosen, table

_PARAPHRASED = "-paraphrased"


def run_study(config: AlzaideeConfig, essays: Sequence[BratEssay], run: Path, only: Sequence[str]) -> Iterator[str]:
    if any(component.persuasiveness is None for essay in essays for component in essay.components):
        raise CorpusError("this study needs Carlile et al.'s files, in which every component has a persuasiveness")
    if len(essays) < 2 * config.folds:
        raise CorpusError(f"{config.folds} folds need at least {2 * config.folds} essays")
    paraphrased = [name + _PARAPHRASED for name in chosen(paper_systems.SYSTEMS, config.paraphrasing.systems)]
    systems = chosen([*paper_systems.SYSTEMS, *paraphrased, *our_systems.SYSTEMS], only)

    def row(name: str) -> list[str]:
        system = name.removesuffix(_PARAPHRASED)
        cells = (
            paper_systems.measure_system(system, essays, form, config, run, paraphrases=system != name)
            for form in FORMS.values()
        )
        return [name, *map(_summary, cells)]

    count = sum(len(essay.components) for essay in essays)
    yield f"MAE / Pearson on {count:,} arguments; ± is the deviation over splits.\n"
    if theirs := [name for name in systems if name not in our_systems.SYSTEMS]:
        yield from table(["System", *FORMS], map(row, theirs))
    if ours := [name for name in systems if name in our_systems.SYSTEMS]:
        rows = ([name, _summary(our_systems.measure_system(name, essays, config, run))] for name in ours)
        yield from table(["System", "All forms"], rows)


def _summary(splits: Sequence[Sequence[Accuracy]]) -> str:
    by_split = np.mean(np.array(splits), axis=1)
    if len(splits) == 1:
        return " / ".join(map(cell, by_split[0]))
    return " / ".join(f"{cell(own.mean())} ±{cell(own.std(ddof=1))}" for own in by_split.T)
