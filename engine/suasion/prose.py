"""What a markup reader yields: paragraphs of prose that remember their place in the source."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple


class Piece(NamedTuple):
    """Prose for `source[start:end]`. Text of another length than its range stands for the range as a whole."""

    text: str
    start: int
    end: int

    @property
    def is_verbatim(self) -> bool:
        return len(self.text) == self.end - self.start


@dataclass(frozen=True)
class Paragraph:
    """Pieces in source order. Line breaks inside the text are plain white space."""

    pieces: tuple[Piece, ...]

    @cached_property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @cached_property
    def _offsets(self) -> list[int]:
        return list(accumulate((len(piece.text) for piece in self.pieces[:-1]), initial=0))

    def source_start(self, offset: int) -> int:
        """Where the character at `offset` of the text starts in the source."""
        index = bisect_right(self._offsets, offset) - 1
        piece = self.pieces[index]
        return piece.start + offset - self._offsets[index] if piece.is_verbatim else piece.start

    def source_end(self, offset: int) -> int:
        """Where the character before `offset` of the text ends in the source."""
        index = max(bisect_left(self._offsets, offset) - 1, 0)
        piece = self.pieces[index]
        return piece.start + offset - self._offsets[index] if piece.is_verbatim else piece.end


@dataclass(frozen=True)
class Prose:
    """A document's argument, and where in the source it cites something (a citation key, a link or a footnote)."""

    paragraphs: tuple[Paragraph, ...]
    citations: tuple[int, ...] = ()
