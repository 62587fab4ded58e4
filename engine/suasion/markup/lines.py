"""What a format's scanner hands to the steps that all formats share."""

from typing import Literal, NamedTuple

from suasion.prose import Piece

# White space, and the invisible characters that pass for it.
BLANK = " \t\n\v\f\r\x1c\x1d\x1e\x1f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200C))
)

# How a line stands to the one before it. Only for "below" is it open whether a new paragraph begins.
Role = Literal["below", "apart", "item", "quote", "heading"]


class Line(NamedTuple):
    """A line of visible text, without white space at its ends. `width` and `indent` are columns of the source."""

    text: str
    pieces: tuple[Piece, ...]
    role: Role
    width: int = 0
    indent: int = 0


class Comment(NamedTuple):
    start: int
    text: str


class Scan(NamedTuple):
    lines: list[Line]
    citations: list[int]
    comments: list[Comment]


class Block(NamedTuple):
    """Lines that belong together: a paragraph, a list item or a heading."""

    text: str
    lines: list[Line]

    @property
    def role(self) -> Role:
        return self.lines[0].role


def indent_of(margin: str) -> int:
    """The columns of a left margin. A single space is a slip, not an indent."""
    columns = len(margin.lstrip("\ufeff").expandtabs(4))
    return columns if columns > 1 else 0
