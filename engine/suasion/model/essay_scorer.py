"""Scores a whole essay from 1 to 6, as a weighted sum of its traits."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from suasion.model.posterior import Floats

FILE_NAME = "essay-scorer.json"


class Traits(NamedTuple):
    """`argument` holds measures by name. `wording` is the mean of the words' vectors."""

    argument: dict[str, float]
    wording: Floats


@dataclass(frozen=True)
class EssayScorer:
    argument_weights: dict[str, float]
    wording_weights: Sequence[float]
    bias: float

    @staticmethod
    def load(folder: Path) -> "EssayScorer":
        return EssayScorer(**json.loads((folder / FILE_NAME).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / FILE_NAME).write_text(json.dumps(asdict(self)) + "\n", "utf-8")

    def score(self, traits: Traits) -> float:
        argument = sum(weight * traits.argument[name] for name, weight in self.argument_weights.items())
        return min(max(argument + float(np.dot(traits.wording, self.wording_weights)) + self.bias, 1.0), 6.0)
