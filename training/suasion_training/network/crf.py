"""The conditional random field over spans: at each word, stay in the current span or begin a new one."""

import torch
from torch import Tensor, nn

from suasion.labels import OUTSIDE, STATE_COUNT

_TRANSITION_SCALE = 3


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

    def loss(self, begin: Tensor, stay: Tensor, states: Tensor, begins: Tensor) -> Tensor:
        """The negative log likelihood of one essay's tags."""
        begin, stay = begin.double(), stay.double()
        transitions = self.transitions().double()
        previous = torch.cat([states.new_tensor([OUTSIDE]), states[:-1]])
        words = torch.arange(len(states), device=states.device)
        is_new = begins.bool() & ((states != OUTSIDE) | (previous != OUTSIDE))
        gold = torch.where(is_new, transitions[previous, states] + begin[words, states], stay[words, states]).sum()
        steps = transitions.exp() * begin.exp().unsqueeze(1) + torch.diag_embed(stay.exp())
        return (_log_partition(steps) - gold).float()


def _log_partition(steps: Tensor) -> Tensor:
    """Multiplies the steps as a tree, which PyTorch runs far faster than a loop over words."""
    log_scale = steps.new_zeros(())
    identity = torch.eye(STATE_COUNT, dtype=steps.dtype, device=steps.device).unsqueeze(0)
    while len(steps) > 1:
        if len(steps) % 2:
            steps = torch.cat([steps, identity])
        steps = torch.bmm(*steps.reshape(-1, 2, STATE_COUNT, STATE_COUNT).unbind(1))
        scales = steps.detach().amax((1, 2), keepdim=True)
        steps, log_scale = steps / scales, log_scale + scales.log().sum()
    return steps[0, OUTSIDE].sum().log() + log_scale
