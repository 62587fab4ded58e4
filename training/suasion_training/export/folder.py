"""Writes a model folder from a run's checkpoint."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from suasion.model.chunks import Chunker
from suasion.model.essay_scorer import EssayScorer
from suasion.model.gate import Gate
from suasion.model.manifest import Manifest
from suasion.model.runtime import TOKENIZER_FILE, checksum
from suasion.traits import ELEMENT_SCORE
from suasion_training.blending import load_blend
from suasion_training.checkpoints import load_checkpoint, load_tokenizer
from suasion_training.config import ConfigError
from suasion_training.export.graphs import write_graphs
from suasion_training.export.quantisation import quantise_encoder
from suasion_training.network.encoder import CONTENT_WIDTH, SENTENCE_WIDTH, TAGGING_WIDTH

_DATA = (
    "PERSUADE 2.0: Crossley, Baffour, Tian, Franklin, Benner and Boser, "
    '"A large-scale corpus for assessing written argumentation: PERSUADE 2.0", Assessing Writing 61, 2024'
)


def export_run(run: Path, folder: Path, *, quantise: bool = True, blend: Sequence[Path] = ()) -> None:
    """The result runs as it is. Its outputs are not calibrated yet, and its gate lets every English text in."""
    if folder.exists() and any(folder.iterdir()):
        raise ConfigError(f"{folder} is not empty; export into a new folder")
    step = load_checkpoint(run, lazily=True)["step"]
    network = load_blend([run, *blend]).eval()
    tokenizer = load_tokenizer(network.encoder_name)
    folder.mkdir(parents=True, exist_ok=True)
    write_graphs(network, Chunker(tokenizer), folder)
    if quantise:
        quantise_encoder(folder)
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)
    Gate([], [0.0] * (TAGGING_WIDTH + CONTENT_WIDTH + SENTENCE_WIDTH), 1.0).save(folder)
    EssayScorer({ELEMENT_SCORE: 1.0}, [0.0] * CONTENT_WIDTH, 0.0).save(folder)
    manifest = Manifest(
        name=f"{run.resolve().name}-{step}",
        encoder=network.encoder_name,
        data=_DATA,
        licence="CC-BY-NC-SA-4.0",
        transitions=tuple(map(tuple, network.crf.transitions().tolist())),
    )
    seal(manifest, folder)


def seal(manifest: Manifest, folder: Path) -> None:
    """Saves the manifest with the checksums of the folder's binary files; git may rewrite the others' line ends."""
    files = sorted(path for path in folder.iterdir() if path.suffix in (".onnx", ".weights"))
    replace(manifest, checksums={path.name: checksum(path) for path in files}).save(folder)
