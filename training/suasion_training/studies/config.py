"""The studies' settings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EncoderConfig:
    name: str
    max_tokens: int
    # How many layers to keep, from the bottom; all by default.
    layers: int | None = None
    # If given, a Longformer with this attention window is built from the named BERT or RoBERTa.
    window: int | None = None


@dataclass(frozen=True)
class Fitting:
    epochs: int
    batch: int
    rate: float
    dropout: float = 0.0


@dataclass(frozen=True)
class Head:
    """A network over frozen vectors."""

    width: int
    fitting: Fitting
    layers: int = 1


@dataclass(frozen=True)
class FineTuning:
    encoder: EncoderConfig
    fitting: Fitting
    splits: int
    folds: int


@dataclass(frozen=True)
class Paraphrasing:
    model: str
    prefix: str
    count: int
    systems: tuple[str, ...]


@dataclass(frozen=True)
class AlzaideeConfig:
    # How many random 80/20 splits of the essays to run.
    splits: int
    roberta: EncoderConfig
    longformer: EncoderConfig
    hbm: Head
    lstm: Head
    fine_tuning: FineTuning
    paraphrasing: Paraphrasing
    folds: int = 5


@dataclass(frozen=True)
class TaggerConfig:
    encoder: EncoderConfig
    fitting: Fitting
    # If given, the encoder is frozen, and a BiLSTM this wide learns on its cached vectors.
    frozen_width: int | None = None


@dataclass(frozen=True)
class DingConfig:
    tagger: TaggerConfig
    related_prompts: tuple[str, ...]
    # The prompts to test on; all by default.
    prompts: tuple[str, ...] = ()
    # How many training essays to take from each prompt; all by default.
    essays_per_prompt: int | None = None
    topic_words: int = 1000
