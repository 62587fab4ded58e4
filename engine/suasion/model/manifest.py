"""A model folder's manifest: what the model is, what it was trained on, and how its outputs are read."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from cattrs import BaseValidationError, structure, transform_error

from suasion.errors import ModelError
from suasion.labels import ELEMENT_TYPES, RATINGS

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"


@dataclass(frozen=True)
class Calibration:
    """Fitted on dev after training. The defaults leave the network's outputs as they are."""

    span_thresholds: tuple[float, ...] = (0.3,) * len(ELEMENT_TYPES)
    exact_weight: float = 0.5
    confidence_slope: float = 1.0
    confidence_bias: float = 0.0
    rating_temperature: float = 1.0
    rating_biases: tuple[float, ...] = (0.0,) * len(RATINGS)
    weak_threshold: float = 0.5


@dataclass(frozen=True)
class Manifest:
    name: str
    encoder: str
    data: str
    licence: str
    transitions: tuple[tuple[float, ...], ...]
    calibration: Calibration = field(default_factory=Calibration)
    checksums: dict[str, str] = field(default_factory=dict)
    element_types: tuple[str, ...] = ELEMENT_TYPES
    ratings: tuple[str, ...] = RATINGS
    format_version: int = FORMAT_VERSION

    def save(self, folder: Path) -> None:
        (folder / FILE_NAME).write_text(json.dumps(asdict(self), indent=1) + "\n", "utf-8")


def load_manifest(folder: Path) -> Manifest:
    path = folder / FILE_NAME
    try:
        stored = json.loads(path.read_bytes())
        if (version := stored["format_version"]) != FORMAT_VERSION:
            raise ModelError(f"The model in {folder} has format {version}; this Suasion reads format {FORMAT_VERSION}.")
        manifest = structure(stored, Manifest)
    except FileNotFoundError as error:
        raise ModelError(f"There is no model in {folder}: {FILE_NAME} is missing.") from error
    except BaseValidationError as error:
        raise ModelError(f"The model's manifest {path} is damaged: {transform_error(error)[0]}.") from error
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ModelError(f"The model's manifest {path} is damaged: {error}.") from error
    if (manifest.element_types, manifest.ratings) != (ELEMENT_TYPES, RATINGS):
        raise ModelError(f"The model in {folder} uses labels that this Suasion does not know.")
    return manifest
