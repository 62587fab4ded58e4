"""Writes the network's parts as ONNX graphs."""

import warnings
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from suasion.model.chunks import Chunker
from suasion.model.devices import INT8_ENCODER
from suasion.model.layout import context_inputs
from suasion.model.runtime import CONTEXT_GRAPH, ELEMENT_GRAPH
from suasion.segmentation import segment
from suasion_training.network.encoder import CONTENT_WIDTH, Encoded
from suasion_training.network.whole import Network

_TRACED_TEXT = "Buses should be free. They cut traffic, and everybody gains from cleaner air."


class _FirstOutputs(nn.Module):
    """Leaves out the outputs that only training uses."""

    def __init__(self, part: nn.Module, count: int) -> None:
        super().__init__()
        self.part, self.count = part, count

    def forward(self, *inputs: Tensor) -> Any:
        return self.part(*inputs)[: self.count]


def write_graphs(network: Network, chunker: Chunker, folder: Path) -> None:
    """All in float; the encoder is quantised afterwards."""
    segments = segment(_TRACED_TEXT)
    chunk = _tensors(chunker.split(segments)[0].encoder_inputs())
    _export(network.encoder, chunk, list(Encoded._fields), folder / INT8_ENCODER, {"sentence_means"})
    with torch.no_grad():
        encoded = network.encoder(**chunk)
    context = {"tagging": encoded.tagging, "sentences": encoded.sentences} | _tensors(context_inputs([segments]))
    _export(_FirstOutputs(network.context, 2), context, ["begin", "stay"], folder / CONTEXT_GRAPH, {"opening_mask"})
    element = {"pooled": torch.zeros(2, 3 * CONTENT_WIDTH), "sizes": torch.zeros(2, 2), "states": torch.arange(2)}
    _export(_FirstOutputs(network.element_scorer, 1), element, ["logits"], folder / ELEMENT_GRAPH, set())


def _tensors(arrays: dict[str, Any]) -> dict[str, Tensor]:
    return {name: torch.as_tensor(array) for name, array in arrays.items()}


def _export(part: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path, matrices: set[str]) -> None:
    """The first axis of every input may vary, and both axes of those in `matrices`."""
    axes = {name: {0: f"{name}_rows"} for name in (*inputs, *outputs)}
    for name in matrices:
        axes[name][1] = f"{name}_columns"
    # The tracing exporter keeps the LSTM as one operator and writes no paths of this machine into the graph.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            part.eval(),
            tuple(inputs.values()),
            path,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=20,
            dynamo=False,
        )
