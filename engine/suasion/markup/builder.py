"""Collects the visible lines of a format that has markup."""

import re

from suasion.markup.lines import BLANK, Comment, Line, Role, Scan, indent_of
from suasion.markup.shapes import is_finished
from suasion.prose import Piece

# Stand-ins: ordinary words that keep a sentence whole where the page shows something else.
AUTHOR, CODE, FORMULA, NUMBER, UNKNOWN = "Smith", "code", "formula", "1", "something"

_LABELS = {"fig": "Figure", "tbl": "Table", "tab": "Table", "eq": "Equation", "lst": "Listing", "thm": "Theorem"}

_LINE_END = re.compile(r"\r\n?|\n")
_CLOSING_MARKS = tuple(".,;:!?)")
_LOWER_CASE_WORD = re.compile(r"\s{1,80}[a-z]")
# After one of these words, a sentence needs the citation as its subject or object.
_BEFORE_A_NAME = re.compile(
    r"as|in|by|to|see|of|from|with|and|but|or|that|what|which|while|whereas|although|though|because|since|when"
    r"|like|unlike|yet|indeed|even|following|per",
    re.IGNORECASE,
)


def cross_reference(label: str) -> str:
    """The stand-in for a reference that prints what it points to, which a label such as "fig:cars" gives away."""
    return f"{_LABELS.get(re.split('[-:]', label, maxsplit=1)[0], 'Section')} {NUMBER}"


class ScanBuilder:
    """Takes a source's prose in order, and minds the white space around what is left out."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.comments: list[Comment] = []
        self.indent = 0
        self._lines: list[Line] = []
        self._citations: list[int] = []
        self._pieces: list[Piece] = []
        self._role: Role = "apart"
        self._line_floor = self._last_margin = 0
        self._follows_gap = False
        self._has_stand_ins = False

    def begin(self, role: Role) -> None:
        """Starts a block. A heading lasts until the next block, however many lines it takes."""
        if self._pieces:
            self.end_line(self._pieces[-1].end)
        self._role = role

    def verbatim(self, start: int, end: int) -> None:
        """Prose within one line."""
        self._add(Piece(self.source[start:end], start, end))

    def flow(self, start: int, end: int) -> None:
        """Prose that may run over line ends."""
        for found in _LINE_END.finditer(self.source, start, end):
            self.verbatim(start, found.start())
            self.end_line(found.start())
            start = found.end()
        self.verbatim(start, end)

    def escape(self, text: str, start: int, end: int) -> None:
        self._add(Piece(text, start, end, "escape"))

    def stand_in(self, word: str, start: int, end: int) -> None:
        self._has_stand_ins = True
        if word.islower() and self.opens_sentence():
            word = word.capitalize()
        self._add(Piece(word, start, end, "stand-in"))

    def omit(self) -> None:
        """Something is left out here. If punctuation follows, it closes up to the word before."""
        self._follows_gap = True

    def link(self, start: int) -> None:
        self._citations.append(start)

    def note(self, start: int) -> None:
        """A footnote or a citation in brackets. It counts for the word that it follows."""
        self._citations.append(self._last_word()[1] or start)
        self.omit()

    def author(self, start: int, end: int) -> None:
        """A citation that is part of its sentence."""
        self.link(start)
        self.stand_in(AUTHOR, start, end)

    def citation(self, start: int, end: int) -> None:
        """A citation that writers use both as a name and as a note: its neighbours tell which."""
        word = self._last_word()[0]
        opens_clause = not word or word[-1] in ".,;:!?"
        if _BEFORE_A_NAME.fullmatch(word) or (opens_clause and _LOWER_CASE_WORD.match(self.source, end)):
            self.author(start, end)
        else:
            self.note(start)

    def opens_sentence(self) -> bool:
        word = self._last_word()[0]
        return not word or is_finished(word)

    def end_line(self, end: int) -> None:
        """`end` is where the line ends in the source, after any markup."""
        self._trim()
        pieces, source = self._pieces, self.source
        if not pieces:
            return
        floor = self._line_floor
        end -= source.startswith("\r\n", end - 1)
        start = max(source.rfind("\n", floor, end) + 1, source.rfind("\r", floor, end) + 1, floor)
        text = pieces[0].text if len(pieces) == 1 else "".join([piece.text for piece in pieces])
        raw = source[start:end].rstrip()
        margin = indent_of(raw[: len(raw) - len(raw.lstrip(BLANK))])
        # Markup is often indented for tidiness. Only a step in from the left edge may be a paragraph's first line.
        indent = self.indent or (margin if margin >= 4 and not self._last_margin else 0)
        self._lines.append(Line(text, tuple(pieces), self._role, len(raw), indent))
        self._last_margin = margin
        self._pieces, self._line_floor, self.indent = [], end, 0
        if self._role != "heading":
            self._role = "below"

    def finish(self) -> Scan:
        self.begin("apart")
        lines = _without_bare_stand_ins(self._lines) if self._has_stand_ins else self._lines
        return Scan(lines, self._citations, sorted(self.comments))

    def _add(self, piece: Piece) -> None:
        if not self._pieces:
            text = piece.text.lstrip(BLANK)
            if text and len(text) < len(piece.text):
                start = piece.end - len(text) if piece.kind == "verbatim" else piece.start
                piece = Piece(text, start, piece.end, piece.kind)
            elif not text:
                return
        elif not piece.text:
            return
        if self._follows_gap and not piece.text.isspace():
            self._follows_gap = False
            if piece.text.startswith(_CLOSING_MARKS):
                self._close_up()
        self._pieces.append(piece)

    def _close_up(self) -> None:
        self._trim()
        # Wrapping may have put the gap at the start of a line. Only a short line is reopened, to keep this linear.
        if not self._pieces and self._role == "below" and len(self._lines[-1].pieces) < 64:
            line = self._lines.pop()
            self._pieces, self._role, self.indent = list(line.pieces), line.role, line.indent

    def _trim(self) -> None:
        pieces = self._pieces
        while pieces and pieces[-1].text[-1] in BLANK:
            last = pieces.pop()
            if text := last.text.rstrip(BLANK):
                end = last.start + len(text) if last.kind == "verbatim" else last.end
                pieces.append(Piece(text, last.start, end, last.kind))

    def _last_word(self) -> tuple[str, int]:
        """The end of the block's last word so far, and where that is in the source."""
        above = self._lines[-1].pieces[-1:] if self._role == "below" else ()
        for piece in reversed([*above, *self._pieces[-8:]]):
            tail = piece.text[-40:]
            if text := tail.rstrip(BLANK):
                return text.split()[-1], piece.end - (len(tail) - len(text) if piece.kind == "verbatim" else 0)
        return "", 0


def _without_bare_stand_ins(lines: list[Line]) -> list[Line]:
    """A block that is nothing but a formula or a command is not prose."""
    kept: list[Line] = []
    start, has_words = 0, False
    for line in lines:
        if line.role != "below":
            if not has_words:
                del kept[start:]
            start, has_words = len(kept), False
        kept.append(line)
        has_words = has_words or any(piece.kind != "stand-in" and piece.text.strip(" .,") for piece in line.pieces)
    return kept if has_words else kept[:start]
