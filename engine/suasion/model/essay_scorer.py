"""Scores a whole essay from 1 to 6, as a weighted sum of its traits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from suasion.model.posterior import Floats
from suasion.model.stored import StoredPart


class Traits(NamedTuple):
    """`argument` holds measures by name. `wording` is the mean of the words' vectors."""

    argument: dict[str, float]
    wording: Floats


@dataclass(frozen=True)
class EssayScorer(StoredPart):
    FILE_NAME = "essay-scorer.json"

    argument_weights: dict[str, float]
    wording_weights: Sequence[float]
    bias: float

    def score(self, traits: Traits) -> float:
        argument = sum(weight * traits.argument[name] for name, weight in self.argument_weights.items())
        return min(max(argument + float(np.dot(traits.wording, self.wording_weights)) + self.bias, 1.0), 6.0)
