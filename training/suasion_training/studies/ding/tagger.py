"""The paper's baseline: a Longformer that gives each word an IOB tag."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import joblib
import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from suasion_training.descent import make_accelerator
from suasion_training.evaluation.spans import Words, f1_by_type
from suasion_training.studies.config import TaggerConfig
from suasion_training.studies.ding.decoding import TAG_COUNT, to_spans, to_tags
from suasion_training.studies.encoders import Encoder, frozen_vectors
from suasion_training.studies.fitting import fit, predict

# The paper's 10% for validation, of the 90% that is not for testing.
_DEVELOPMENT_EVERY = 9


@dataclass(frozen=True)
class Text:
    """An essay, perhaps masked, and its raters' spans."""

    text: str
    spans: tuple[Words, ...]

    def __len__(self) -> int:
        return len(self.text.split())


class _FineTuned(nn.Module):
    def __init__(self, config: TaggerConfig) -> None:
        super().__init__()
        self.encoder = Encoder(config.encoder)
        self.tags = nn.Sequential(nn.Dropout(config.fitting.dropout), nn.Linear(self.encoder.width, TAG_COUNT))

    def forward(self, texts: Sequence[Text]) -> list[Tensor]:
        return [self.tags(words) for words in self.encoder([text.text.split() for text in texts])[1]]


class _Frozen(nn.Module):
    """A BiLSTM stands in for what fine-tuning would teach the encoder."""

    def __init__(self, config: TaggerConfig, width: int, sample: Text, run: Path) -> None:
        super().__init__()
        self._encoder, self._cached = config.encoder, joblib.Memory(run, verbose=0).cache(frozen_vectors)
        self._vectors: dict[str, Tensor] = {}
        self.entry = nn.Sequential(nn.Linear(self._encode(sample).shape[1], width), nn.LayerNorm(width), nn.GELU())
        self.lstm = nn.LSTM(width + 2, width, batch_first=True, bidirectional=True)
        self.tags = nn.Sequential(nn.Dropout(config.fitting.dropout), nn.Linear(2 * width, TAG_COUNT))

    def _encode(self, text: Text) -> Tensor:
        if text.text not in self._vectors:
            (self._vectors[text.text],) = self._cached(self._encoder, [text.text.split()], 1)
        return self._vectors[text.text]

    def forward(self, texts: Sequence[Text]) -> list[Tensor]:
        inputs = []
        for text in texts:
            words = self.entry(self._encode(text).to(next(self.parameters())))
            # A fine-tuned encoder learns where in the essay a word stands; a frozen one hardly shows it.
            before = torch.arange(len(words)).to(words)[:, None]
            inputs.append(torch.cat([words, (-before / 60).exp(), (-before.flip(0) / 60).exp()], 1))
        tags = self.tags(self.lstm(pad_sequence(inputs, batch_first=True))[0])
        return [own[: len(words)] for own, words in zip(tags, inputs, strict=True)]


def train_and_tag(
    config: TaggerConfig, training: Sequence[Text], tests: Sequence[Sequence[Text]], run: Path
) -> list[list[list[Words]]]:
    """The spans that plain decoding finds in each text of each test set."""
    torch.manual_seed(0)
    width, fitting = config.frozen_width, config.fitting
    network = _Frozen(config, width, training[0], run) if width else _FineTuned(config)
    network.to(make_accelerator().device)
    development = training[::_DEVELOPMENT_EVERY]

    def loss(batch: Sequence[Text]) -> Tensor:
        logits, tags = torch.cat(network(batch)), [tag for text in batch for tag in to_tags(text.spans, len(text))]
        return functional.cross_entropy(logits, torch.tensor(tags, device=logits.device))

    def tag(texts: Sequence[Text]) -> list[list[Words]]:
        # One at a time, so that no essay's tags depend on the padding that its neighbours cause.
        return [to_spans(logits.argmax(1).tolist()) for logits in predict(network, texts, 1)]

    def development_error() -> float:
        return 1 - fmean(f1_by_type(list(zip(tag(development), (t.spans for t in development), strict=True))).values())

    rest = [text for index, text in enumerate(training) if index % _DEVELOPMENT_EVERY]
    checkpoints = None if width else run / "checkpoints" / str(joblib.hash((config, training)))
    fit(network, rest, loss, development_error, fitting, checkpoints)
    return [tag(texts) for texts in tests]
