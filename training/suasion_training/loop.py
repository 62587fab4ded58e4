"""Trains the product's network. It resumes from the run's folder when that holds a checkpoint."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from random import Random
from statistics import fmean

import torch
from tqdm import tqdm

from suasion_training.augmentation import augment
from suasion_training.blending import load_blend
from suasion_training.config import ConfigError, RunConfig
from suasion_training.corpora.essay import LabelledEssay
from suasion_training.descent import Descent, make_accelerator
from suasion_training.examples import make_example
from suasion_training.network.whole import Network
from suasion_training.objective import Objective
from suasion_training.sampling import plan_batches, share_out


class Trainer:
    def __init__(self, config: RunConfig, run: Path, start_from: Sequence[Path] = ()) -> None:
        self._config, self._run = config, run
        torch.manual_seed(config.seed)
        self._accelerator = make_accelerator()
        device = self._accelerator.device
        network = load_blend(start_from) if start_from else Network(config.encoder, config.encoder_layers)
        network.encoder.freeze(config.frozen_layers)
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
        config = self._config
        essays = [essay for essay in essays if essay.spans and essay.prompt not in config.held_out_prompts]
        if not essays:
            raise ConfigError("no labelled essays are left to train on")
        batches = plan_batches(essays, config)[self.step :]
        recent: dict[str, list[float]] = defaultdict(list)
        # Each thread takes whole essays: PyTorch's own threads wait for each other, and crawl when a core is busy.
        torch.set_num_threads(1)
        with ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            progress = tqdm(batches, initial=self.step, total=config.steps, unit="step", mininterval=5, smoothing=0.02)
            for batch in progress:
                for losses in chain.from_iterable(pool.map(self._learn_from, share_out(batch, workers))):
                    for name, loss in losses.items():
                        recent[name].append(loss)
                self._update()
                if self.step % config.checkpoint_steps == 0 or self.step == config.steps:
                    self._descent.save(self._run, asdict(config), average=self._average)
                    means = "  ".join(f"{name} {fmean(values):.3f}" for name, values in sorted(recent.items()))
                    progress.write(f"step {self.step}  {means}")
                    recent.clear()

    def _learn_from(self, essays: Sequence[LabelledEssay]) -> list[dict[str, float]]:
        random = Random(f"{self._config.seed} {self.step} {essays[0].id}")
        examples = [example for example in map(make_example, essays) if example.paragraphs]
        if not examples:
            return []
        losses = self._objective.losses([augment(one, self._config.augmentation, random) for one in examples], random)
        self._accelerator.backward(sum(sum(own.values()) for own in losses) / self._config.batch_essays)
        return [{name: loss.item() for name, loss in own.items()} for own in losses]

    def _update(self) -> None:
        self._descent.update()
        decay = min(self._config.average_decay, self.step / (self.step + 9))
        for name, weight in self._weights.items():
            self._average[name].lerp_(weight.detach(), 1 - decay)
