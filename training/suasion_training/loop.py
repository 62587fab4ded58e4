"""Trains the product's network. It resumes from the run's folder when that holds a checkpoint."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor
from torch.optim.swa_utils import get_ema_multi_avg_fn
from tqdm import tqdm

from suasion_training.batches import Batch
from suasion_training.blending import load_blend
from suasion_training.config import ConfigError, RunConfig
from suasion_training.corpora.essay import LabelledEssay
from suasion_training.descent import Descent, make_accelerator
from suasion_training.feeding import TrainingBatches, prepared
from suasion_training.network.whole import Network
from suasion_training.objective import Objective
from suasion_training.sampling import plan_batches


class Trainer:
    def __init__(self, config: RunConfig, run: Path, start_from: Sequence[Path] = ()) -> None:
        self._config, self._run = config, run
        torch.manual_seed(config.seed)
        self._accelerator = make_accelerator()
        device = self._accelerator.device
        network = load_blend(start_from) if start_from else Network(config.encoder, config.encoder_layers)
        network.encoder.freeze(config.frozen_layers)
        network.encoder.set_dropout(config.encoder_dropout)
        self._network = network.to(device).train()
        self._objective = Objective(self._network, config, self._accelerator)
        self._weights = {name: weight for name, weight in self._network.named_parameters() if weight.requires_grad}
        groups = [
            {"params": [w for name, w in self._weights.items() if Network.is_pretrained(name) == pretrained], "lr": lr}
            for pretrained, lr in ((True, config.encoder_rate), (False, config.head_rate))
        ]
        self._descent = Descent(self._network, groups, config.steps, config.warmup_steps, config.weight_decay)
        average = self._descent.resume(run, asdict(config)).get("average", self._weights)
        self._average = {name: weight.detach().to(device, copy=True) for name, weight in average.items()}

    @property
    def step(self) -> int:
        return self._descent.step

    def train(self, essays: Sequence[LabelledEssay], workers: int = 1) -> None:
        """On a processor, the `workers` are threads that train; with a GPU, processes that prepare its batches."""
        config = self._config
        essays = [essay for essay in essays if essay.is_labelled and essay.prompt not in config.held_out_prompts]
        if not essays:
            raise ConfigError("no labelled essays are left to train on")
        threads, processes = (1, workers) if self._accelerator.device.type == "cuda" else (workers, 0)
        plan = list(enumerate(plan_batches(essays, config)))[self.step :]
        steps = prepared(TrainingBatches(config, threads), plan, processes)
        recent: dict[str, list[Tensor]] = defaultdict(list)
        # Each thread takes whole essays: PyTorch's own threads wait for each other, and crawl when a core is busy.
        torch.set_num_threads(1)
        with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            progress = tqdm(steps, initial=self.step, total=config.steps, unit="step", mininterval=5, smoothing=0.02)
            for batches in progress:
                for losses in pool.map(self._learn_from, batches):
                    for name, loss in losses.items():
                        recent[name].append(loss * len(batches))
                self._update()
                if self.step % config.checkpoint_steps == 0 or self.step == config.steps:
                    self._descent.save(self._run, asdict(config), average=self._average)
                    means = "  ".join(f"{name} {torch.stack(own).mean():.3f}" for name, own in sorted(recent.items()))
                    progress.write(f"step {self.step}  {means}")
                    recent.clear()

    def _learn_from(self, batch: Batch) -> dict[str, Tensor]:
        losses = {name: loss / self._config.batch_essays for name, loss in self._objective.losses(batch).items()}
        self._accelerator.backward(sum(losses.values()))
        return {name: loss.detach() for name, loss in losses.items()}

    @torch.no_grad()
    def _update(self) -> None:
        self._descent.update()
        decay = min(self._config.average_decay, self.step / (self.step + 9))
        move_average = get_ema_multi_avg_fn(decay)
        move_average([self._average[name] for name in self._weights], list(self._weights.values()), None)
