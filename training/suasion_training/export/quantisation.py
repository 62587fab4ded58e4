"""Stores the encoder's weights once, in int8, under two graphs: an int8 one for processors and a float one for GPUs."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper
from onnx.external_data_helper import set_external_data

from suasion.model.devices import FLOAT_ENCODER, INT8_ENCODER

WEIGHTS_FILE = "encoder.weights"
# Seven bits, not eight: without VNNI, x86 processors overflow when they add two full-range products.
_MATRIX_RANGE = 63
_EMBEDDING_RANGE = 127
_MIN_QUANTISED_SIZE = 100_000
_ALIGNMENT = 4096


def quantise_encoder(folder: Path) -> None:
    """Replaces the float encoder in `folder`."""
    source = onnx.load(folder / INT8_ENCODER)
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in source.graph.initializer}
    stored = {tensor.name: tensor for tensor in source.graph.initializer}
    int8_nodes: list[onnx.NodeProto] = []
    float_nodes: list[onnx.NodeProto] = []
    for node in source.graph.node:
        name = next((name for name in node.input if np.size(weights.get(name, 0)) >= _MIN_QUANTISED_SIZE), None)
        if name and node.op_type in ("Gemm", "Gather"):
            # A linear layer gets a scale per output; an embedding table, per word. Both are rows here.
            limit = _MATRIX_RANGE if node.op_type == "Gemm" else _EMBEDDING_RANGE
            scales = np.maximum(np.abs(weights[name]).max(axis=1), 1e-12) / limit
            rows = np.round(weights[name] / scales[:, None]).astype(np.int8)
            stored[name] = numpy_helper.from_array(rows.T if node.op_type == "Gemm" else rows, name)
            scales = scales if node.op_type == "Gemm" else scales[:, None]
            stored[f"{name}.scales"] = numpy_helper.from_array(scales.astype(np.float32), f"{name}.scales")
            int8_nodes += _int8_linear(node) if node.op_type == "Gemm" else _lookup(node)
            float_nodes += _float_linear(node) if node.op_type == "Gemm" else _lookup(node)
        else:
            int8_nodes.append(node)
            float_nodes.append(node)
    _move_to_file(list(stored.values()), folder / WEIGHTS_FILE)
    for file_name, nodes in ((INT8_ENCODER, int8_nodes), (FLOAT_ENCODER, float_nodes)):
        graph = helper.make_graph(nodes, "encoder", source.graph.input, source.graph.output, list(stored.values()))
        opsets = [*source.opset_import, helper.make_opsetid("com.microsoft", 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=source.ir_version)
        (folder / file_name).write_bytes(model.SerializeToString())


def _int8_linear(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    states, weight, bias = node.input
    inputs = [states, weight, f"{weight}.scales", "", bias]
    return [helper.make_node("DynamicQuantizeMatMul", inputs, node.output, domain="com.microsoft")]


def _float_linear(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    """ONNX Runtime folds the cast and the product when it loads the graph."""
    states, weight, bias = node.input
    return [
        helper.make_node("Cast", [weight], [f"{weight}.cast"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Mul", [f"{weight}.cast", f"{weight}.scales"], [f"{weight}.float"]),
        helper.make_node("Gemm", [states, f"{weight}.float", bias], node.output),
    ]


def _lookup(node: onnx.NodeProto) -> list[onnx.NodeProto]:
    table, ids = node.input
    return [
        helper.make_node("Gather", [table, ids], [f"{table}.rows"]),
        helper.make_node("Gather", [f"{table}.scales", ids], [f"{table}.row_scales"]),
        helper.make_node("Cast", [f"{table}.rows"], [f"{table}.cast"], to=onnx.TensorProto.FLOAT),
        helper.make_node("Mul", [f"{table}.cast", f"{table}.row_scales"], node.output),
    ]


def _move_to_file(tensors: list[onnx.TensorProto], path: Path) -> None:
    with path.open("wb") as file:
        for tensor in tensors:
            if len(tensor.raw_data) >= _ALIGNMENT:
                file.write(bytes(-file.tell() % _ALIGNMENT))
                set_external_data(tensor, path.name, file.tell(), len(tensor.raw_data))
                file.write(tensor.raw_data)
                tensor.ClearField("raw_data")
