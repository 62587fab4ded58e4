"""Small fitted parts of a model, each kept in its folder as one JSON file."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import ClassVar, Self


@dataclass(frozen=True)
class StoredPart:
    FILE_NAME: ClassVar[str]

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(**json.loads((folder / cls.FILE_NAME).read_bytes()))

    def save(self, folder: Path) -> None:
        (folder / self.FILE_NAME).write_text(json.dumps(asdict(self)) + "\n", "utf-8")
