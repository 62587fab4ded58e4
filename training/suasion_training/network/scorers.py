"""The heads that rate an element and guess the holistic score, from pooled word vectors."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from suasion.labels import ELEMENT_TYPES, RATINGS
from suasion_training.network.encoder import CONTENT_WIDTH

_HIDDEN = 192
_MEAN_HOLISTIC = 3.3


class ElementScorer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.scopes = nn.Linear(3 * CONTENT_WIDTH, _HIDDEN)
        self.sizes = nn.Linear(2, _HIDDEN)
        self.types = nn.Embedding(len(ELEMENT_TYPES), _HIDDEN)
        nn.init.normal_(self.types.weight, std=0.3)
        self.output = nn.Linear(_HIDDEN, len(RATINGS) + 1)
        self.dropout = nn.Dropout(0.1)

    def forward(self, pooled: Tensor, sizes: Tensor, states: Tensor) -> tuple[Tensor, Tensor]:
        """Rating logits, and a guess at the essay's holistic score, which lets unrated essays teach quality."""
        hidden = functional.gelu(self.scopes(self.dropout(pooled)) + self.sizes(sizes) + self.types(states))
        logits, holistic = self.output(hidden).split([len(RATINGS), 1], 1)
        return logits, holistic.squeeze(1) + _MEAN_HOLISTIC


class HolisticHead(nn.Module):
    """Not exported: it is there to teach the word vectors what a good essay reads like."""

    def __init__(self) -> None:
        super().__init__()
        self.hidden = nn.Linear(CONTENT_WIDTH + 1, 64)
        self.output = nn.Linear(64, 1)

    def forward(self, pooled: Tensor, size: Tensor) -> Tensor:
        # A typical essay's vocabulary size is 1.6, and its slope against the holistic score about 2.
        size = 2 * (size - 1.6)
        score: Tensor = self.output(functional.gelu(self.hidden(torch.cat([pooled, size], 1)))) + size
        return score.squeeze(1) + _MEAN_HOLISTIC
