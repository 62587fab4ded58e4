"""A run's saved state: one file, replaced whole, so that a kill never leaves half of one."""

from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoTokenizer

from suasion_training.config import ConfigError
from suasion_training.network.whole import Network

_FILE_NAME = "checkpoint.pt"


def has_checkpoint(run: Path) -> bool:
    return (run / _FILE_NAME).exists()


def save_checkpoint(run: Path, state: dict[str, Any]) -> None:
    run.mkdir(parents=True, exist_ok=True)
    partial = run / f"{_FILE_NAME}.partial"
    torch.save(state, partial)
    partial.replace(run / _FILE_NAME)


def load_checkpoint(run: Path, *, lazily: bool = False) -> dict[str, Any]:
    """Read `lazily`, the optimiser's state costs nothing; but Windows then cannot replace the file."""
    if not has_checkpoint(run):
        raise ConfigError(f"{run} holds no {_FILE_NAME}")
    state: dict[str, Any] = torch.load(run / _FILE_NAME, map_location="cpu", mmap=lazily)
    return state


def averaged_network(checkpoint: dict[str, Any]) -> Network:
    """The running average of the weights, which is what gets exported."""
    network = Network(checkpoint["config"]["encoder"], checkpoint["config"]["encoder_layers"])
    network.load_state_dict(checkpoint["network"] | checkpoint["average"])
    return network.eval()


def load_tokenizer(encoder_name: str) -> Tokenizer:
    # Words arrive one by one, and RoBERTa knows a word's start by the space before it.
    pretrained = AutoTokenizer.from_pretrained(encoder_name, add_prefix_space=True)
    tokenizer: Tokenizer = pretrained.backend_tokenizer
    tokenizer.model.unk_token = pretrained.unk_token
    return tokenizer
