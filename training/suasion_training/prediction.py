"""Runs the network on a batch."""

from typing import NamedTuple

import numpy as np
import torch
from accelerate import Accelerator
from torch import Tensor

from suasion_training.batches import Arrays, Batch
from suasion_training.network.encoder import CONTENT_WIDTH, Packing
from suasion_training.network.whole import Network


class Prediction(NamedTuple):
    """The first three are by word of the views, the next two by element, and the last by essay."""

    begin: Tensor
    stay: Tensor
    types: Tensor
    ratings: Tensor
    element_holistic: Tensor
    holistic: Tensor


def to_tensors(arrays: Arrays, device: torch.device) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array).to(device, non_blocking=True) for name, array in arrays.items()}


def predict(network: Network, batch: Batch, accelerator: Accelerator) -> Prediction:
    chunks, views, elements, essays = (
        to_tensors(arrays, accelerator.device) for arrays in (batch.chunks, batch.views, batch.elements, batch.essays)
    )
    words = len(chunks["first_tokens"])
    with accelerator.autocast():
        encoded = network.encoder(
            chunks["token_ids"],
            chunks["first_tokens"],
            chunks["last_tokens"],
            chunks["sentences"][:, 0],
            chunks["sentences"][:, 1] - 1,
            _means(chunks["sentences"], words),
            Packing(chunks["places"], chunks["bounds"], np.diff(batch.chunks["bounds"]).tolist()),
        )
    tagging, content, sentences = (part.float() for part in encoded)
    begin, stay, types = network.context(
        tagging.index_select(0, views.pop("words")), sentences.index_select(0, views.pop("sentences")), **views
    )
    pooled = (_means(elements["scopes"], words) @ content).reshape(-1, 3 * CONTENT_WIDTH)
    ratings, element_holistic = network.element_scorer(pooled, elements["sizes"], elements["states"])
    holistic = network.essay_scorer(_means(essays["words"], words) @ content, essays["size"])
    return Prediction(begin, stay, types, ratings, element_holistic, holistic)


def _means(ranges: Tensor, word_count: int) -> Tensor:
    """The matrix that averages the words in each range."""
    starts, ends = ranges.unsqueeze(2).unbind(1)
    words = torch.arange(word_count, device=ranges.device)
    return ((starts <= words) & (words < ends)) / (ends - starts).clamp(min=1)
