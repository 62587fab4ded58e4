"""A model folder, loaded. Everything here is a pure function of its arguments, and safe to share between threads."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from suasion.errors import ModelError
from suasion.model.chunks import Chunk, Chunker
from suasion.model.devices import open_encoder, open_graph
from suasion.model.essay_scorer import EssayScorer
from suasion.model.gate import Gate
from suasion.model.layout import context_inputs
from suasion.model.manifest import load_manifest
from suasion.model.posterior import Floats, Posterior
from suasion.options import Device
from suasion.segmentation import Segments

BUNDLED_FOLDER = Path(__file__).parent.parent / "weights"
CONTEXT_GRAPH = "context.onnx"
ELEMENT_GRAPH = "element-scorer.onnx"
TOKENIZER_FILE = "tokenizer.json"

Vectors = NDArray[np.float32]


class ChunkVectors(NamedTuple):
    """Per word, one vector for the tagger and one for the scorers; and one vector per sentence."""

    tagging: Vectors
    content: Vectors
    sentences: Vectors


class Model:
    def __init__(self, folder: Path = BUNDLED_FOLDER, device: Device = "auto", threads: int = 1) -> None:
        """More `threads` answer one call sooner, with the same result. Many essays go faster side by side."""
        self.folder = folder
        self.manifest = load_manifest(folder)
        try:
            for name, expected in self.manifest.checksums.items():
                if checksum(folder / name) != expected:
                    raise ValueError(f"{name} is not the file that the manifest describes")
            self.chunker = Chunker(Tokenizer.from_file(str(folder / TOKENIZER_FILE)))
            self.encoder = open_encoder(folder, device, threads)
            self._context = open_graph(folder / CONTEXT_GRAPH)
            self._element_scorer = open_graph(folder / ELEMENT_GRAPH)
            self.essay_scorer = EssayScorer.load(folder)
            self.gate = Gate.load(folder)
        except ModelError:
            raise
        except Exception as error:  # The errors of ONNX Runtime and of the tokenizer share no base class.
            raise ModelError(f"The model in {folder} is damaged ({error}). Reinstall or export it again.") from error
        self._transitions = np.array(self.manifest.transitions)

    @property
    def provider(self) -> str:
        return str(self.encoder.get_providers()[0])

    def encode(self, chunk: Chunk) -> ChunkVectors:
        """One chunk per call, always: int8 scales its activations per call, so batching would change the result."""
        return ChunkVectors(*self.encoder.run(None, chunk.encoder_inputs()))

    def tag(self, paragraphs: Sequence[Segments], vectors: Sequence[ChunkVectors]) -> Posterior:
        return Posterior(*self.tag_scores(paragraphs, vectors), self._transitions)

    def tag_scores(self, paragraphs: Sequence[Segments], vectors: Sequence[ChunkVectors]) -> tuple[Vectors, Vectors]:
        """Per word and state: the scores for beginning a span, and for staying in one."""
        inputs = context_inputs(paragraphs)
        inputs["tagging"] = np.concatenate([chunk.tagging for chunk in vectors])
        inputs["sentences"] = np.concatenate([chunk.sentences for chunk in vectors])
        begin, stay = self._context.run(None, inputs)
        return begin, stay

    def confidence(self, match: float) -> float:
        calibration = self.manifest.calibration
        return float(1 / (1 + np.exp(-calibration.confidence_slope * log_odds(match) - calibration.confidence_bias)))

    def rate(self, pooled: Vectors, sizes: Vectors, states: Sequence[int]) -> Floats:
        """One row of probabilities (weak, adequate, strong) per element."""
        inputs = {"pooled": pooled, "sizes": sizes, "states": np.array(states, dtype=np.int64)}
        (logits,) = self._element_scorer.run(None, inputs)
        calibration = self.manifest.calibration
        weights = np.exp(logits.astype(np.float64) / calibration.rating_temperature + calibration.rating_biases)
        probabilities: Floats = weights / weights.sum(axis=1, keepdims=True)
        return probabilities


def log_odds(probability: float) -> float:
    probability = min(max(probability, 1e-3), 1 - 1e-3)
    return float(np.log(probability / (1 - probability)))


def checksum(path: Path) -> str:
    """Damaged weights would still run, and give wrong results without a word."""
    return f"{zlib.crc32(path.read_bytes()):08x}"


@lru_cache(maxsize=1)
def load_model(folder: Path | None = None, device: Device = "auto", threads: int = 1) -> Model:
    return Model(folder or BUNDLED_FOLDER, device, threads)
