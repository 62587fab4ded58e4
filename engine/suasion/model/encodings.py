"""Keeps one document's paragraphs encoded from edit to edit, so that an edit costs only the chunk that it changed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from suasion.model.chunks import Chunk
from suasion.model.runtime import ChunkVectors, Model
from suasion.segmentation import Segments, segment


@dataclass(frozen=True)
class SplitParagraph:
    segments: Segments
    chunks: tuple[Chunk, ...]


class Encodings:
    """Holds only what the newest version uses, so memory follows the document and not its history."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._paragraphs: dict[str, SplitParagraph] = {}
        self._vectors: dict[Chunk, ChunkVectors] = {}

    def split(self, texts: Sequence[str]) -> list[SplitParagraph]:
        known = self._paragraphs
        self._paragraphs = current = {text: known.get(text) or self._split(text) for text in dict.fromkeys(texts)}
        cached = self._vectors
        chunks = (chunk for paragraph in current.values() for chunk in paragraph.chunks)
        self._vectors = {chunk: vectors for chunk in chunks if (vectors := cached.get(chunk))}
        return [current[text] for text in texts]

    def vectors(self, chunks: Sequence[Chunk], checkpoint: Callable[[], None]) -> list[ChunkVectors]:
        """Calls `checkpoint` before each run of the encoder. If that raises, the finished chunks stay cached."""
        cached = self._vectors
        for chunk in chunks:
            if chunk not in cached:
                checkpoint()
                cached[chunk] = self._model.encode(chunk)
        return [cached[chunk] for chunk in chunks]

    def _split(self, text: str) -> SplitParagraph:
        segments = segment(text)
        return SplitParagraph(segments, self._model.chunker.split(segments))
