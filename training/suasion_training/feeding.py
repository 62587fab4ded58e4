"""Prepares batches; for a GPU in other processes, since one core cannot keep it busy."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, TypeVar, cast

from torch.utils.data import DataLoader

from suasion_training.augmentation import augment, second_order
from suasion_training.batches import Batch, Batcher, View
from suasion_training.config import RunConfig
from suasion_training.corpora.essay import LabelledEssay
from suasion_training.examples import make_example
from suasion_training.sampling import share_out

Item = TypeVar("Item")
Result = TypeVar("Result")


class TrainingBatches:
    """Turns a step's essays into one augmented batch for each thread."""

    def __init__(self, config: RunConfig, threads: int) -> None:
        self._config, self._threads, self._batcher = config, threads, Batcher(config.encoder)

    def __call__(self, step: tuple[int, Sequence[LabelledEssay]]) -> list[Batch]:
        number, essays = step
        random = Random(f"{self._config.seed} {number}")
        return [self._batch(share, random) for share in share_out(essays, self._threads)]

    def _batch(self, essays: Sequence[LabelledEssay], random: Random) -> Batch:
        settings = self._config.augmentation
        examples = [augment(make_example(essay, self._config.soft_rating_share), settings, random) for essay in essays]
        orders = [second_order(example, settings, random) for example in examples]
        views = [View(index, order) for index, order in enumerate(orders) if order]
        return self._batcher.batch(examples, views, random.getrandbits(32))


def prepared(work: Callable[[Item], Result], items: Sequence[Item], processes: int) -> Iterable[Result]:
    """The results in order, a few of them ahead of time. With no processes, this one does the work."""
    return DataLoader(cast(Any, items), batch_size=None, num_workers=processes, collate_fn=cast(Any, work))
