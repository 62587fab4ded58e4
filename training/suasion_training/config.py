"""A training run's settings, read from a TOML file."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from cattrs import BaseValidationError, Converter, transform_error

Config = TypeVar("Config")


class ConfigError(ValueError):
    """A run that cannot start as configured; the message says why."""


@dataclass(frozen=True)
class Augmentation:
    """The share of essays that get each change."""

    unfinished: float = 0.05
    slips: float = 0.25
    grammar: float = 0.15
    masking: float = 0.3
    # The tagger reads it a second time, as a draft or lengthened.
    second_view: float = 0.5
    lengthened: float = 0.15


@dataclass(frozen=True)
class LossWeights:
    spans: float = 0.1
    word_types: float = 1.0
    ratings: float = 0.15
    holistic: float = 0.4
    element_holistic: float = 0.2


@dataclass(frozen=True)
class RunConfig:
    encoder: str
    steps: int
    # How many of the encoder's layers to keep, from the bottom; all by default.
    encoder_layers: int | None = None
    # How many of those stay as they are, which makes a run faster.
    frozen_layers: int = 0
    encoder_dropout: float = 0.0
    batch_essays: int = 8
    encoder_rate: float = 2e-4
    head_rate: float = 1e-3
    warmup_steps: int = 60
    weight_decay: float = 0.01
    average_decay: float = 0.995
    rated_repeats: float = 1.5
    counterclaim_repeats: float = 1.3
    marked_repeats: int = 1
    # Added to the logit of "weak" for English learners' essays, in training only.
    learner_offset: float = 0.0
    # How much of each target comes from the teachers and not the raters, where there are lessons.
    soft_tag_share: float = 0.8
    soft_rating_share: float = 0.8
    held_out_prompts: tuple[str, ...] = ()
    checkpoint_steps: int = 100
    seed: int = 1
    augmentation: Augmentation = field(default_factory=Augmentation)
    loss: LossWeights = field(default_factory=LossWeights)


def load_config(path: Path, kind: type[Config]) -> Config:
    try:
        return Converter(forbid_extra_keys=True).structure(tomllib.loads(path.read_text("utf-8")), kind)
    except BaseValidationError as error:
        raise ConfigError(f"{path}: {'; '.join(transform_error(error))}") from error
    except (OSError, ValueError) as error:
        raise ConfigError(f"{path}: {error}") from error
