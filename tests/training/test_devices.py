"""What can be checked of the GPU's path on any machine."""

import subprocess
import sys
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import torch

from suasion.labels import STATE_COUNT
from suasion_training.batches import Batcher, View
from suasion_training.config import RunConfig
from suasion_training.corpora.essay import SoftTags
from suasion_training.corpora.persuade import load_persuade
from suasion_training.examples import make_example
from suasion_training.network.encoder import Packing
from suasion_training.network.whole import Network
from suasion_training.objective import Objective

ON_A_MAC = """
import torch
from suasion_training.descent import make_accelerator

torch.accelerator.current_accelerator = lambda: torch.device("mps")
torch.backends.mps.is_available = torch.backends.mps.is_built = lambda: True
torch.cuda.is_available = lambda: False
print(make_accelerator().device)
"""


def test_a_macs_gpu_is_left_alone():
    # In a process of its own, since accelerate chooses its device only once.
    assert subprocess.check_output([sys.executable, "-c", ON_A_MAC], text=True).strip() == "cpu"


def test_attending_to_all_chunks_at_once_equals_the_loop(encoder):
    layer, lengths = Network(str(encoder)).encoder.layers[0], [5, 17, 1, 9]
    packing = Packing(torch.cat([torch.arange(own) for own in lengths]), torch.tensor([0, *lengths]).cumsum(0), lengths)
    projected = torch.randn(sum(lengths), 3 * layer.width, generator=torch.Generator().manual_seed(0)).requires_grad_()
    results = layer._attend_at_once(projected, packing), torch.cat(list(map(layer._attend, projected.split(lengths))))
    torch.testing.assert_close(*results)
    torch.testing.assert_close(*(torch.autograd.grad(own.square().sum(), projected) for own in results))


def test_a_step_on_another_device_stays_there(corpus, encoder):
    essay, device = load_persuade(corpus)[0], torch.device("meta")
    scores = np.zeros((make_example(essay).word_count, 2, STATE_COUNT))
    taught = replace(essay, soft_tags=SoftTags(scores, np.zeros((STATE_COUNT, STATE_COUNT))))
    batch = Batcher(str(encoder)).batch([make_example(essay), make_example(taught)], [View(0, [0, 1])])
    network = Network(str(encoder)).to(device)
    accelerator = SimpleNamespace(device=device, autocast=nullcontext)
    sum(Objective(network, RunConfig(str(encoder), steps=1), accelerator).losses(batch).values()).backward()
    assert {weight.grad.device for weight in network.parameters() if weight.requires_grad} == {device}
