"""Reads unlabelled documents, for the essay gate: folders of files, or JSON Lines with `text` and `syntax`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from suasion.markup import syntax_for
from suasion_training.corpora.essay import CorpusError


class Document(NamedTuple):
    text: str
    syntax: str


def load_documents(paths: Sequence[Path]) -> list[Document]:
    documents: list[Document] = []
    for path in paths:
        try:
            documents += _read(path)
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise CorpusError(f"{path}: {error}") from error
    return list(dict.fromkeys(documents))


def _read(path: Path) -> Iterator[Document]:
    if path.is_dir():
        for file in sorted(filter(Path.is_file, path.rglob("*"))):
            yield Document(file.read_text("utf-8", errors="replace"), syntax_for(file.name) or "text")
    else:
        for row in map(json.loads, path.read_bytes().splitlines()):
            yield Document(row["text"], row["syntax"])
