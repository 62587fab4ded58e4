"""What a trained network makes of whole essays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from suasion.labels import RATINGS
from suasion_training.batches import Batch, Batcher
from suasion_training.corpora.essay import LabelledEssay
from suasion_training.descent import make_accelerator
from suasion_training.examples import make_example
from suasion_training.feeding import prepared
from suasion_training.network.whole import Network
from suasion_training.prediction import predict

_BATCH_ESSAYS = 32


class Reading(NamedTuple):
    """Rating logits for the raters' spans, and the tagger's scores for each word."""

    ratings: NDArray[np.float32]
    tags: NDArray[np.float16]


@dataclass(frozen=True)
class _PlainBatches:
    batcher: Batcher

    def __call__(self, essays: Sequence[LabelledEssay]) -> tuple[Batch, list[list[int]]]:
        examples = [make_example(essay) for essay in essays]
        return self.batcher.batch(examples), [list(example.spans()) for example in examples]


@torch.no_grad()
def read_essays(network: Network, essays: Sequence[LabelledEssay], workers: int) -> list[Reading]:
    accelerator = make_accelerator()
    network.to(accelerator.device).eval()
    groups = [essays[at : at + _BATCH_ESSAYS] for at in range(0, len(essays), _BATCH_ESSAYS)]
    processes = workers if accelerator.device.type == "cuda" else 0
    batches = prepared(_PlainBatches(Batcher(network.encoder_name)), groups, processes)
    readings = []
    for group, (batch, kept) in zip(tqdm(groups, unit="batch", leave=False, disable=None), batches, strict=True):
        predicted = predict(network, batch, accelerator)
        tags = torch.stack([predicted.begin, predicted.stay], 1).half().cpu().numpy()
        ratings = predicted.ratings.cpu().split([len(own) for own in kept])
        for essay, spans, own, (start, end) in zip(group, kept, ratings, batch.essays["words"], strict=True):
            # A span too short to hold a word gets even chances.
            rows = np.zeros((len(essay.spans), len(RATINGS)), np.float32)
            rows[spans] = own.numpy()
            readings.append(Reading(rows, tags[start:end]))
    return readings
