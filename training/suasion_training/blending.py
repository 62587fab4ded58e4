"""Averages the weights of runs that share an ancestor. The mean overfits less than any one of them."""

from collections.abc import Sequence
from pathlib import Path

import torch

from suasion_training.config import ConfigError
from suasion_training.export.restoring import load_network
from suasion_training.network.whole import Network


def load_blend(folders: Sequence[Path]) -> Network:
    networks = [load_network(folder) for folder in folders]
    states = [network.state_dict() for network in networks]
    if len({tuple((name, weight.shape) for name, weight in state.items()) for state in states}) > 1:
        raise ConfigError("only networks of the same shape can be blended")
    networks[0].load_state_dict({name: torch.stack([state[name] for state in states]).mean(0) for name in states[0]})
    return networks[0]
