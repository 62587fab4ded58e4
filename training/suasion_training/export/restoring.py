"""Turns a model folder back into a network, so that training can go on from a model whose checkpoint is gone."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor

from suasion.model.devices import INT8_ENCODER
from suasion.model.runtime import CONTEXT_GRAPH, ELEMENT_GRAPH, Model
from suasion_training.checkpoints import averaged_network, has_checkpoint, load_checkpoint
from suasion_training.network.whole import Network

_PARTS = {"encoder": INT8_ENCODER, "context": CONTEXT_GRAPH, "element_scorer": ELEMENT_GRAPH}


def load_network(folder: Path) -> Network:
    """From a run's folder or a model's."""
    return averaged_network(load_checkpoint(folder, lazily=True)) if has_checkpoint(folder) else restore_network(folder)


def restore_network(folder: Path) -> Network:
    manifest = Model(folder, "cpu").manifest
    weights = {
        f"{part}.{name}": weight
        for part, file_name in _PARTS.items()
        for name, weight in _graph_weights(onnx.load(folder / file_name).graph).items()
    }
    network = Network(manifest.encoder, sum(name.endswith(".widen.bias") for name in weights))
    # Word embeddings are frozen, so the pretrained ones are the exact originals.
    weights["encoder.token_embeddings.weight"] = network.encoder.token_embeddings.weight
    weights["crf.learnt_transitions"] = network.crf.learnt_part(torch.tensor(manifest.transitions))
    # Only training uses this head, so it starts afresh.
    weights |= network.essay_scorer.state_dict(prefix="essay_scorer.")
    network.load_state_dict(weights)
    return network


def _graph_weights(graph: onnx.GraphProto) -> dict[str, Tensor]:
    weights = {t.name.removeprefix("part."): torch.tensor(numpy_helper.to_array(t)) for t in graph.initializer}
    for name in [name.removesuffix(".scales") for name in weights if name.endswith(".scales")]:
        scales = weights.pop(f"{name}.scales")
        weights[name] = (weights[name] * scales).T if scales.dim() == 1 else weights[name] * scales
    for node in graph.node:
        if node.op_type == "LSTM":
            inputs, states, biases = (weights.pop(name)[0] for name in node.input[1:4])
            names = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
            for name, gates in zip(names, (inputs, states, *biases.chunk(2)), strict=True):
                entry, output, forget, cell = gates.chunk(4)
                weights[f"reader.{name}_l0"] = torch.cat([entry, forget, cell, output])
    return weights
