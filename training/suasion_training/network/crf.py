"""The conditional random field over spans: at each word, stay in the current span or begin a new one.

Essays are laid end to end in one chain. `openings` marks their first words, before which the state is outside.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from suasion.labels import OUTSIDE, STATE_COUNT

_TRANSITION_SCALE = 3


class Moves(NamedTuple):
    """Scores or counts per word: of beginning a span (column) after another (row), and of staying in one."""

    begin: Tensor
    stay: Tensor


class SpanCrf(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.learnt_transitions = nn.Parameter(torch.zeros(STATE_COUNT, STATE_COUNT))

    def transitions(self) -> Tensor:
        """The score for beginning a span (column) after another (row)."""
        return self._prior() + _TRANSITION_SCALE * self.learnt_transitions

    def learnt_part(self, transitions: Tensor) -> Tensor:
        return (transitions - self._prior()) / _TRANSITION_SCALE

    def _prior(self) -> Tensor:
        # About one word in forty begins a span; and one gap cannot follow another.
        prior = torch.full_like(self.learnt_transitions, -5.5)
        prior[OUTSIDE, OUTSIDE].fill_(-30)
        return prior

    def loss(self, begin: Tensor, stay: Tensor, openings: Tensor, target: Moves) -> Tensor:
        """The negative log likelihood of the essays' tags; of soft tags, its expectation."""
        scores = score_moves(begin, stay, self.transitions())
        earned = sum((score * count).sum() for score, count in zip(scores, target, strict=True))
        return (_log_partition(scores, openings) - earned).float()


def score_moves(begin: Tensor, stay: Tensor, transitions: Tensor) -> Moves:
    return Moves(transitions.double() + begin.double().unsqueeze(1), stay.double())


def count_moves(states: Tensor, begins: Tensor, openings: Tensor) -> Moves:
    previous = states.roll(1).masked_fill(openings, OUTSIDE)
    is_new = (begins.bool() & ((states != OUTSIDE) | (previous != OUTSIDE))).unsqueeze(1)
    now, before = (functional.one_hot(own, STATE_COUNT).double() for own in (states, previous))
    return Moves(before.unsqueeze(2) * (now * is_new).unsqueeze(1), now * ~is_new)


@torch.enable_grad()
def expect_moves(scores: Moves, openings: Tensor) -> Moves:
    """How often a field with these scores makes each move: the gradient of its log partition."""
    scores = Moves(*(score.detach().requires_grad_() for score in scores))
    return Moves(*torch.autograd.grad(_log_partition(scores, openings), scores))


def _log_partition(scores: Moves, openings: Tensor) -> Tensor:
    """Multiplies the steps as a tree, which PyTorch runs far faster than a loop over words."""
    steps = scores.begin.exp() + torch.diag_embed(scores.stay.exp())
    steps = torch.where(openings[:, None, None], steps[:, OUTSIDE, None], steps)
    depth = (len(steps) - 1).bit_length()
    identity = torch.eye(STATE_COUNT, dtype=steps.dtype, device=steps.device)
    steps = torch.cat([steps, identity.expand(2**depth - len(steps), -1, -1)])
    scales = [steps.new_ones(1, 1, 1)]
    for _ in range(depth):
        steps = torch.bmm(*steps.reshape(-1, 2, STATE_COUNT, STATE_COUNT).unbind(1))
        scales.append(steps.detach().amax((1, 2), keepdim=True))
        steps = steps / scales[-1]
    return steps[0, OUTSIDE].sum().log() + torch.cat(scales).log().sum()
