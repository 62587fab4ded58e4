"""The losses of a batch."""

import torch
from accelerate import Accelerator
from torch import Tensor
from torch.nn import functional

from suasion.labels import RATINGS
from suasion_training.batches import Batch
from suasion_training.config import RunConfig
from suasion_training.network.crf import Moves, count_moves, expect_moves, score_moves
from suasion_training.network.whole import Network
from suasion_training.prediction import Prediction, predict, to_tensors

# Dividing by a typical essay's length, not each one's own, keeps every word equally important.
_TYPICAL_WORDS = 420


class Objective:
    def __init__(self, network: Network, config: RunConfig, accelerator: Accelerator) -> None:
        self._network, self._config, self._accelerator = network, config, accelerator

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """The weighted losses by name, each summed over the essays that have its labels."""
        predicted = predict(self._network, batch, self._accelerator)
        losses = self._tagging_losses(batch, predicted) | self._rating_losses(batch, predicted)
        return {name: getattr(self._config.loss, name) * loss for name, loss in losses.items()}

    def _tagging_losses(self, batch: Batch, predicted: Prediction) -> dict[str, Tensor]:
        tags = to_tensors(batch.tags, self._accelerator.device)
        target = count_moves(tags["states"], tags["begins"], tags["openings"])
        if self._config.soft_tag_share and batch.tags["is_taught"].any():
            target = self._softened(target, tags)
        types = (target.begin.sum(1) + target.stay).float()
        return {
            "spans": self._network.crf.loss(predicted.begin, predicted.stay, tags["openings"], target),
            "word_types": functional.cross_entropy(predicted.types, types, reduction="sum") / _TYPICAL_WORDS,
        }

    def _softened(self, given: Moves, tags: dict[str, Tensor]) -> Moves:
        """The teachers' share keeps one rater's boundaries from being learnt by heart."""
        begin, stay = tags["soft_scores"].unbind(1)
        transitions = tags["soft_transitions"][tags["openings"].cumsum(0) - 1]
        taught = expect_moves(score_moves(begin, stay, transitions), tags["openings"])
        shares = self._config.soft_tag_share * tags["is_taught"].double().unsqueeze(1)
        return Moves(given.begin.lerp(taught.begin, shares.unsqueeze(2)), given.stay.lerp(taught.stay, shares))

    def _rating_losses(self, batch: Batch, predicted: Prediction) -> dict[str, Tensor]:
        elements, essays = (to_tensors(arrays, self._accelerator.device) for arrays in (batch.elements, batch.essays))
        losses = {}
        if batch.elements["ratings"].any():
            # The offset takes up what raters hold against a learner's English, so the weights need not learn it.
            offsets = torch.zeros_like(predicted.ratings)
            offsets[:, RATINGS.index("weak")] = self._config.learner_offset * elements["is_learner"]
            logits = predicted.ratings + offsets
            losses["ratings"] = functional.cross_entropy(logits, elements["ratings"], reduction="sum")
        if batch.essays["share"].any():
            losses["holistic"] = _squared_error(predicted.holistic, essays)
            losses["element_holistic"] = _squared_error(predicted.element_holistic, elements)
        return losses


def _squared_error(guesses: Tensor, labels: dict[str, Tensor]) -> Tensor:
    return labels["share"] @ (guesses - labels["holistic"]).square()
