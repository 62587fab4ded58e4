"""A copy of the source for a parser to read: the same offsets, ASCII only, and some markup masked."""

import re
from typing import Literal, NamedTuple

from suasion.markup.builder import ScanBuilder
from suasion.markup.lines import indent_of

# Parsers take this character for part of a word.
MASK = "\x7f"

MaskKind = Literal[
    "markup",  # Stands around visible words.
    "link",  # The same, and the words point to a source.
    "gap",  # Holds something that is not prose.
    "block",  # The same, and a new paragraph follows.
    "heading",
    "item",
    "quote",
    "line-break",
    "indent",
    "note",
    "author",
    "citation",
    "escape",
    "stand-in",
]

_UNUSUAL = re.compile(r"[^\t\n -~]")


class _Mask(NamedTuple):
    end: int
    kind: MaskKind
    word: str


def to_ascii(source: str) -> str:
    """One character for each of the source's, of the same class. Every line ends in a line feed."""
    return _UNUSUAL.sub(_likeness, source.replace("\r\n", " \n"))


def _likeness(found: re.Match[str]) -> str:
    character = found[0]
    if character.isspace() or character == "\ufeff":
        return "\n" if character == "\r" else " "
    return "x" if character.isalnum() else ","


class Shadow:
    """With it, a parser's byte offsets are code points, and half-typed markup is defused before it can run on."""

    def __init__(self, builder: ScanBuilder) -> None:
        self.builder = builder
        self.plain = to_ascii(builder.source)
        self._masked = bytearray(self.plain, "ascii")
        self._masks: dict[int, _Mask] = {}

    @property
    def text(self) -> str:
        return self._masked.decode("ascii")

    def mask(self, start: int, end: int, kind: MaskKind = "markup", word: str = "") -> int:
        """Hides a range from the parser, and returns its end."""
        if start < end:
            self._masked[start:end] = MASK.encode() * (end - start)
            self._masks[start] = _Mask(end, kind, word)
        return end

    def defuse(self, start: int, end: int) -> int:
        """Has the parser take a range for ordinary punctuation, and returns its end."""
        self._masked[start:end] = b"," * (end - start)
        return end

    def starts_line(self, offset: int, margin: str = " \t") -> bool:
        """Whether only characters of `margin` stand before `offset` on its line."""
        return self.plain[max(offset - 40, 0) : offset].rstrip(margin)[-1:] in ("", "\n")

    def rest_of_line(self, offset: int) -> str:
        """A short look ahead, which stays cheap on a very long line."""
        return self.plain[offset : offset + 200].partition("\n")[0].rstrip()

    def emit(self, start: int, end: int) -> None:
        """Hands the builder a range that the parser took for prose."""
        while (masked := self._masked.find(ord(MASK), start, end)) >= 0:
            self.builder.flow(start, masked)
            start = masked + 1
            if mask := self._masks.get(masked):
                self._emit_mask(masked, mask)
                start = mask.end
        if start < end:
            self.builder.flow(start, end)

    def _emit_mask(self, start: int, mask: _Mask) -> None:
        builder = self.builder
        match mask.kind:
            case "link":
                builder.link(start)
            case "gap":
                builder.omit()
            case "block":
                builder.begin("apart")
            case "heading" | "item" | "quote":
                builder.begin(mask.kind)
            case "line-break":
                builder.end_line(start)
            case "indent":
                builder.indent = indent_of(builder.source[start : mask.end])
            case "note":
                builder.note(start)
            case "author":
                builder.author(start, mask.end)
            case "citation":
                builder.citation(start, mask.end)
            case "escape":
                builder.escape(mask.word, start, mask.end)
            case "stand-in":
                builder.stand_in(mask.word, start, mask.end)
