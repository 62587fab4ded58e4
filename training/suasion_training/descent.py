"""Gradient descent for the product and the studies: AdamW, a warm-up and linear decay, clipping, checkpoints."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from torch import nn

from suasion_training.checkpoints import has_checkpoint, load_checkpoint, save_checkpoint
from suasion_training.config import ConfigError


def make_accelerator() -> Accelerator:
    """CUDA or the processor: left to itself, accelerate would take a Mac's GPU, which lacks the CRF's float64."""
    has_cuda = torch.cuda.is_available()
    if has_cuda:
        has_fast_bf16 = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_fast_bf16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return Accelerator(cpu=not has_cuda, mixed_precision="bf16" if has_fast_bf16 else "no")


class Descent:
    """`groups` are the optimiser's: weights and their rate. The network must be on its device already."""

    def __init__(
        self, network: nn.Module, groups: Sequence[dict[str, Any]], steps: int, warmup_steps: int, weight_decay: float
    ) -> None:
        self._network = network
        self._optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=weight_decay, fused=True)
        self._schedule = torch.optim.lr_scheduler.LambdaLR(
            self._optimizer, lambda step: min((step + 1) / warmup_steps, 1 - step / steps)
        )
        self.step = 0

    def update(self) -> None:
        """Takes one step along the gradients gathered so far."""
        nn.utils.clip_grad_norm_(self._network.parameters(), 1.0)
        self._optimizer.step()
        self._optimizer.zero_grad()
        self._schedule.step()
        self.step += 1

    def save(self, run: Path, config: dict[str, Any], **more: Any) -> None:
        state = {
            "config": config,
            "step": self.step,
            "network": self._network.state_dict(),
            "optimizer": self._optimizer.state_dict(),
            "schedule": self._schedule.state_dict(),
        }
        save_checkpoint(run, state | more)

    def resume(self, run: Path, config: dict[str, Any]) -> dict[str, Any]:
        """Returns all that was saved; nothing if `run` holds no checkpoint."""
        if not has_checkpoint(run):
            return {}
        state = load_checkpoint(run)
        if state["config"] != config:
            raise ConfigError(f"{run} holds a run with other settings; give this one a folder of its own")
        self.step = state["step"]
        self._network.load_state_dict(state["network"])
        self._optimizer.load_state_dict(state["optimizer"])
        self._schedule.load_state_dict(state["schedule"])
        return state
