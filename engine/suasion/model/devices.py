"""Opens ONNX graphs on the processor or on a GPU."""

import logging
from pathlib import Path

import onnxruntime

from suasion.errors import ModelError
from suasion.options import Device

logger = logging.getLogger(__name__)

CPU_PROVIDER = "CPUExecutionProvider"
GPU_PROVIDER = "CUDAExecutionProvider"
INT8_ENCODER = "encoder.onnx"
FLOAT_ENCODER = "encoder-float.onnx"

# For Windows, and for a program that imported ONNX Runtime before us.
onnxruntime.disable_telemetry_events()


def describe_runtime() -> str:
    return f"{onnxruntime.__version__} with {', '.join(onnxruntime.get_available_providers())}"


def open_graph(path: Path, provider: str = CPU_PROVIDER, threads: int = 1) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
    # Or an idle pool would spin on a laptop's battery.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(path, options, providers=[provider], enable_fallback=False)


def open_encoder(folder: Path, device: Device, threads: int = 1) -> onnxruntime.InferenceSession:
    """CUDA lacks the dynamic int8 operators, so it gets the float graph, which reads the same stored weights."""
    if device != "cpu":
        try:
            return _open_on_gpu(folder / FLOAT_ENCODER)
        except ModelError as reason:
            if device == "gpu":
                raise ModelError(f'The device is set to "gpu", but {reason}. Set it to "auto" or "cpu".') from reason
            logger.info("Using the processor, because %s.", reason)
    return open_graph(folder / INT8_ENCODER, threads=threads)


def _open_on_gpu(path: Path) -> onnxruntime.InferenceSession:
    if GPU_PROVIDER not in onnxruntime.get_available_providers():
        raise ModelError("this ONNX Runtime has no CUDA support (onnxruntime-gpu has)")
    try:
        session = open_graph(path, GPU_PROVIDER)
    except Exception as error:  # ONNX Runtime's errors share no base class.
        raise ModelError(f"CUDA did not start: {error}") from error
    if GPU_PROVIDER not in session.get_providers():
        raise ModelError("CUDA found no GPU, or not its libraries")
    return session
