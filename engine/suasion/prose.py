"""What a markup reader yields: paragraphs of prose that remember their place in the source."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

PieceKind = Literal["verbatim", "escape", "stand-in"]


class Piece(NamedTuple):
    """Prose for `source[start:end]`. Unless it is verbatim, the text stands for the range as a whole.

    An escape is the writer's own text in the format's spelling (`&amp;`). A stand-in is text of ours in the place
    of markup: a word for a formula, or a space, with an empty range, between two lines.
    """

    text: str
    start: int
    end: int
    kind: PieceKind = "verbatim"

    @property
    def is_verbatim(self) -> bool:
        return self.kind == "verbatim" and len(self.text) == self.end - self.start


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

    def source_ranges(self, start: int, end: int) -> list[tuple[int, int]]:
        """The source ranges to highlight for `text[start:end]`: in order, merged, and free of markup."""
        ranges: list[tuple[int, int]] = []
        if start >= end:
            return ranges
        for index in range(max(bisect_right(self._offsets, start) - 1, 0), bisect_left(self._offsets, end)):
            piece, offset = self.pieces[index], self._offsets[index]
            if piece.kind == "stand-in" or offset + len(piece.text) <= start:
                continue
            first, last = piece.start, piece.end
            if piece.is_verbatim:
                first, last = first + max(start - offset, 0), min(first + end - offset, last)
            if ranges and ranges[-1][1] == first:
                first = ranges.pop()[0]
            ranges.append((first, last))
        return ranges


@dataclass(frozen=True)
class Prose:
    """A document's argument, and where in the source it cites something (a citation key, a link or a footnote)."""

    paragraphs: tuple[Paragraph, ...]
    citations: tuple[int, ...] = ()
