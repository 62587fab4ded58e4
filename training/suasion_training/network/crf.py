"""The conditional random field over spans: at each word, stay in the current span or begin a new one."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from suasion.labels import OUTSIDE, STATE_COUNT

_TRANSITION_SCALE = 3


class Moves(NamedTuple):
    """Scores or counts: per word and state, of beginning and of staying; per pair of states, of one after the other."""

    begin: Tensor
    stay: Tensor
    transitions: Tensor


class SpanCrf(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.learnt_transitions = nn.Parameter(torch.zeros(STATE_COUNT, STATE_COUNT))

    def transitions(self) -> Tensor:
        """The score for beginning a span (column) after another (row). An essay starts in the outside state."""
        return self._prior() + _TRANSITION_SCALE * self.learnt_transitions

    def learnt_part(self, transitions: Tensor) -> Tensor:
        return (transitions - self._prior()) / _TRANSITION_SCALE

    def _prior(self) -> Tensor:
        # About one word in forty begins a span; and one gap cannot follow another.
        prior = torch.full_like(self.learnt_transitions, -5.5)
        prior[OUTSIDE, OUTSIDE] = -30
        return prior

    def loss(self, begin: Tensor, stay: Tensor, target: Moves) -> Tensor:
        """The negative log likelihood of one essay's tags; of soft tags, its expectation."""
        scores = Moves(begin.double(), stay.double(), self.transitions().double())
        earned = sum((score * count).sum() for score, count in zip(scores, target, strict=True))
        return (_log_partition(scores) - earned).float()


def count_moves(states: Tensor, begins: Tensor) -> Moves:
    previous = torch.cat([states.new_tensor([OUTSIDE]), states[:-1]])
    is_new = (begins.bool() & ((states != OUTSIDE) | (previous != OUTSIDE))).unsqueeze(1)
    now, before = (functional.one_hot(own, STATE_COUNT).double() for own in (states, previous))
    return Moves(now * is_new, now * ~is_new, before.T @ (now * is_new))


@torch.enable_grad()
def expect_moves(scores: Moves) -> Moves:
    """How often a field with these scores makes each move: the gradient of its log partition."""
    scores = Moves(*(score.double().detach().requires_grad_() for score in scores))
    return Moves(*torch.autograd.grad(_log_partition(scores), scores))


def _log_partition(scores: Moves) -> Tensor:
    """Multiplies the steps as a tree, which PyTorch runs far faster than a loop over words."""
    steps = scores.transitions.exp() * scores.begin.exp().unsqueeze(1) + torch.diag_embed(scores.stay.exp())
    log_scale = steps.new_zeros(())
    identity = torch.eye(STATE_COUNT, dtype=steps.dtype, device=steps.device).unsqueeze(0)
    while len(steps) > 1:
        if len(steps) % 2:
            steps = torch.cat([steps, identity])
        steps = torch.bmm(*steps.reshape(-1, 2, STATE_COUNT, STATE_COUNT).unbind(1))
        scales = steps.detach().amax((1, 2), keepdim=True)
        steps, log_scale = steps / scales, log_scale + scales.log().sum()
    return steps[0, OUTSIDE].sum().log() + log_scale
