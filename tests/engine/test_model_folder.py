import json
import logging
import shutil

import numpy as np
import pytest
from formats import ESSAY

from suasion import ModelError
from suasion.analyzer import Analyzer
from suasion.model import devices
from suasion.model.runtime import BUNDLED_FOLDER, Model, load_model
from suasion.segmentation import segment


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED_FOLDER, tmp_path / "model")


def test_the_bundled_model_is_small_and_names_its_licence():
    assert sum(file.stat().st_size for file in BUNDLED_FOLDER.iterdir()) < 50e6
    assert load_model().manifest.licence == "CC-BY-NC-SA-4.0"
    assert "PERSUADE" in load_model().manifest.data


def test_the_editors_two_threads_give_the_command_lines_result():
    text = "\n\n".join(ESSAY)
    assert Analyzer(Model(threads=2)).analyze(text) == Analyzer(load_model()).analyze(text)


@pytest.mark.parametrize(
    "name", ["manifest.json", "encoder.weights", "context.onnx", "tokenizer.json", "gate.json", "essay-scorer.json"]
)
@pytest.mark.parametrize("damage", [lambda file: file.unlink(), lambda file: file.write_bytes(file.read_bytes()[:-40])])
def test_a_damaged_folder_is_one_clear_error(folder, name, damage):
    damage(folder / name)
    with pytest.raises(ModelError, match=r"damaged|missing"):
        Model(folder)


def test_a_newer_format_is_named(folder):
    (folder / "manifest.json").write_text(json.dumps({"format_version": 2}))
    with pytest.raises(ModelError, match="has format 2"):
        Model(folder)


def test_without_a_gpu_auto_says_why_and_gpu_is_an_error(caplog, monkeypatch):
    monkeypatch.setattr(devices.onnxruntime, "get_available_providers", lambda: [devices.CPU_PROVIDER])
    with caplog.at_level(logging.INFO):
        assert Model(device="auto").provider == devices.CPU_PROVIDER
    assert "no CUDA support" in caplog.text
    with pytest.raises(ModelError, match='set to "gpu"'):
        Model(device="gpu")


def test_with_a_gpu_the_float_graph_is_opened_and_agrees_with_int8(monkeypatch):
    """The processor stands in for CUDA."""
    monkeypatch.setattr(devices, "GPU_PROVIDER", devices.CPU_PROVIDER)
    on_gpu, on_cpu = Model(device="gpu"), Model(device="cpu")
    (chunk,) = on_cpu.chunker.split(segment(ESSAY[1]))
    for exact, rounded in zip(on_gpu.encode(chunk), on_cpu.encode(chunk), strict=True):
        assert 0 < np.linalg.norm(exact - rounded) < 0.15 * np.linalg.norm(exact)
