"""Fits a study's network by epochs, and keeps the epoch that does best on the development part."""

from collections.abc import Callable, Iterator, Sequence, Sized
from copy import deepcopy
from dataclasses import asdict
from math import ceil, inf
from pathlib import Path
from random import Random
from typing import TypeVar

import torch
from torch import Tensor, nn
from tqdm import trange

from suasion_training.descent import Descent
from suasion_training.studies.config import Fitting

Item = TypeVar("Item", bound=Sized)
Result = TypeVar("Result")

_BATCHES_SORTED_TOGETHER = 4


def fit(
    network: nn.Module,
    items: Sequence[Item],
    loss: Callable[[Sequence[Item]], Tensor],
    development_error: Callable[[], float],
    fitting: Fitting,
    run: Path | None = None,
) -> None:
    """With a `run` folder, each epoch is saved there and a later call resumes."""
    epoch_steps = ceil(len(items) / fitting.batch)
    steps = fitting.epochs * epoch_steps
    descent = Descent(network, [{"params": list(network.parameters()), "lr": fitting.rate}], steps, steps // 20 + 1, 0)
    saved = descent.resume(run, asdict(fitting)) if run else {}
    least_error, best = saved.get("least_error", inf), saved.get("best")
    for epoch in trange(descent.step // epoch_steps, fitting.epochs, unit="epoch", leave=False, disable=None):
        network.train()
        for batch in _batches(items, fitting.batch, Random(epoch)):
            loss(batch).backward()
            descent.update()
        network.eval()
        if (error := development_error()) <= least_error:
            least_error, best = error, deepcopy(network.state_dict())
        if run:
            descent.save(run, asdict(fitting), least_error=least_error, best=best)
    network.load_state_dict(best or {})
    network.eval()


def predict(work: Callable[[Sequence[Item]], Sequence[Result]], items: Sequence[Item], batch: int) -> list[Result]:
    order = sorted(range(len(items)), key=lambda index: len(items[index]))
    results: dict[int, Result] = {}
    with torch.no_grad():
        for start in range(0, len(order), batch):
            some = order[start : start + batch]
            results |= zip(some, work([items[index] for index in some]), strict=True)
    return [results[index] for index in range(len(items))]


def _batches(items: Sequence[Item], size: int, random: Random) -> Iterator[Sequence[Item]]:
    """Items of like length share a batch, which saves most of the padding."""
    shuffled, pool = random.sample(items, len(items)), size * _BATCHES_SORTED_TOGETHER
    for start in range(0, len(shuffled), pool):
        ordered = sorted(shuffled[start : start + pool], key=len)
        batches = [ordered[first : first + size] for first in range(0, len(ordered), size)]
        yield from random.sample(batches, len(batches))
