"""Plain text: every line is visible, apart from bullets, rules, quotation marks in the margin and switches."""

import re

from suasion.markup.lines import BLANK, Comment, Line, Role, Scan, indent_of
from suasion.markup.shapes import is_finished
from suasion.markup.switches import SWITCH
from suasion.prose import Piece

# Both are invisible. With them, text taken from a word processor shows where it has a footnote or a link, and keeps a
# line's first character from being read as a marker.
SOURCE_MARK = "\u2063"
LITERAL_MARK = "\u2060"
NOTE_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_SOURCE_MARKS = re.compile(f"({SOURCE_MARK}[{NOTE_DIGITS}]*)")
# Word processors and PDF viewers export the last five as line and paragraph ends.
_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(\r\n|.|\Z)", re.DOTALL)
_MARKER = re.compile(r"(?:(?P<heading>#{1,6})|(?P<quote>>)|[-*+•◦▪‣●–\uf0b7]|\(?\d{1,2}[.)]|\(?[a-h]\))\s+(?=\S)")
_RULE = re.compile(r"[-=_*~#—][-=_*~#— ]{2,}")


def scan(source: str) -> Scan:
    lines: list[Line] = []
    comments: list[Comment] = []
    citations: list[int] = []
    is_apart = True
    in_list = in_quote = False
    for found in _LINE.finditer(source):
        raw = found[1].rstrip(BLANK)
        text = raw.lstrip(BLANK)
        if not text or _RULE.fullmatch(text):
            is_apart = True
            continue
        end = found.start() + len(raw)
        if SWITCH.fullmatch(text):
            comments.append(Comment(end - len(text), text))
            continue
        indent = indent_of(raw[: len(raw) - len(text)])
        role: Role = "apart" if is_apart else "below"
        marker = _MARKER.match(text)
        # Wrapping can bring a dash or a number to the start of a line, in the middle of a sentence.
        if marker and marker["quote"] and in_quote and not is_apart:
            text = text[marker.end() :]
        elif marker and (is_apart or in_list or lines[-1].text.endswith(":") or _ends_a_thought(lines[-1])):
            role = "heading" if marker["heading"] else "quote" if marker["quote"] else "item"
            text = text[marker.end() :]
        elif in_list and role == "below" and not indent and text[0].isupper() and _ends_a_thought(lines[-1]):
            role = "apart"
        in_list = role == "item" or (in_list and role == "below")
        in_quote = role == "quote" or (in_quote and role == "below")
        pieces: tuple[Piece, ...] = (Piece(text, end - len(text), end),)
        if SOURCE_MARK in text:
            pieces = _around_source_marks(text, end - len(text), citations)
            if not (text := "".join(piece.text for piece in pieces).strip(BLANK)):
                in_list = in_quote = False
                continue
        lines.append(Line(text, pieces, role, len(raw), indent))
        is_apart = found[2] == "\u2029"
    return Scan(lines, citations, comments)


def _around_source_marks(text: str, start: int, citations: list[int]) -> tuple[Piece, ...]:
    pieces = []
    for index, part in enumerate(_SOURCE_MARKS.split(text)):
        if index % 2:
            citations.append(start)
        elif part:
            pieces.append(Piece(part, start, start + len(part)))
        start += len(part)
    return tuple(pieces)


def _ends_a_thought(line: Line) -> bool:
    return line.width < 50 or line.width > 140 or is_finished(line.text)
