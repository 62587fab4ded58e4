"""The paper's networks. Each takes arguments, and gives one score from 0 to 6 for each of their components."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from suasion_training.studies.alzaidee.arguments import Argument
from suasion_training.studies.config import FineTuning, Head
from suasion_training.studies.encoders import Encoder

_TOP_SCORE = 6
_MAX_COMPONENTS = 128

Vectors = Mapping[tuple[str, ...], Tensor]


class Scorer(nn.Module):
    """Only a TAG model's scores differ within an argument."""

    scores_each_component = False

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.output = nn.Sequential(nn.Dropout(dropout), nn.Linear(width, 1), nn.Sigmoid())

    @abstractmethod
    def states(self, arguments: Sequence[Argument]) -> Tensor:
        """Padded, with one state per component; or else one state per argument."""

    def forward(self, arguments: Sequence[Argument]) -> list[Tensor]:
        scores = _TOP_SCORE * self.output(self.states(arguments)).squeeze(-1)
        if self.scores_each_component:
            return [own[: len(argument)] for own, argument in zip(scores, arguments, strict=True)]
        return [own.expand(len(argument)) for own, argument in zip(scores, arguments, strict=True)]


class Lstm(Scorer):
    def __init__(self, vectors: Vectors, head: Head, *, is_tagging: bool) -> None:
        super().__init__(head.width, head.fitting.dropout)
        self._vectors, self.scores_each_component = vectors, is_tagging
        self.lstm = nn.LSTM(next(iter(vectors.values())).shape[1], head.width, head.layers, batch_first=True)

    def states(self, arguments: Sequence[Argument]) -> Tensor:
        states: Tensor = self.lstm(pad_sequence([self._vectors[a.texts] for a in arguments], batch_first=True))[0]
        return states if self.scores_each_component else states[range(len(arguments)), [len(a) - 1 for a in arguments]]


class Hbm(Scorer):
    """Lu et al.'s hierarchical BERT: a transformer whose tokens are the components' vectors."""

    def __init__(self, vectors: Vectors, head: Head) -> None:
        super().__init__(head.width, head.fitting.dropout)
        self._vectors = vectors
        self.entry = nn.Linear(next(iter(vectors.values())).shape[1], head.width)
        self.places = nn.Parameter(0.02 * torch.randn(_MAX_COMPONENTS, head.width))
        layer = nn.TransformerEncoderLayer(head.width, 1, 4 * head.width, head.fitting.dropout, batch_first=True)
        self.layers = nn.TransformerEncoder(layer, head.layers, enable_nested_tensor=False)
        self.pooler = nn.Sequential(nn.Linear(head.width, head.width), nn.Tanh())

    def states(self, arguments: Sequence[Argument]) -> Tensor:
        inputs = self.entry(pad_sequence([self._vectors[a.texts] for a in arguments], batch_first=True))
        lengths = torch.tensor([[len(argument)] for argument in arguments], device=inputs.device)
        is_padding = torch.arange(inputs.shape[1], device=inputs.device) >= lengths
        states = self.layers(inputs + self.places[: inputs.shape[1]], src_key_padding_mask=is_padding)
        pooled: Tensor = self.pooler(states.masked_fill(is_padding[..., None], 0).sum(1) / lengths)
        return pooled


class FineTuned(Scorer):
    def __init__(self, config: FineTuning) -> None:
        encoder = Encoder(config.encoder)
        super().__init__(encoder.width, config.fitting.dropout)
        self.encoder = encoder

    def states(self, arguments: Sequence[Argument]) -> Tensor:
        first_tokens: Tensor = self.encoder([argument.texts for argument in arguments])[0]
        return first_tokens
