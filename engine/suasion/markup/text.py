"""Plain text: every line is visible, apart from bullets, rules and switches."""

import re

from suasion.markup.lines import BLANK, Comment, Line, Role, Scan
from suasion.markup.shapes import is_finished
from suasion.markup.switches import SWITCH
from suasion.prose import Piece

# Word processors and PDF viewers export the last five as line and paragraph ends.
_LINE = re.compile(r"([^\r\n\v\f\x85\u2028\u2029]*)(\r\n|.|\Z)", re.DOTALL)
_MARKER = re.compile(r"(?:(?P<heading>#{1,6})|[-*+•◦▪‣●–\uf0b7]|\(?\d{1,2}[.)]|\(?[a-h]\))\s+(?=\S)")
_RULE = re.compile(r"[-=_*~#—][-=_*~#— ]{2,}")


def scan(source: str) -> Scan:
    lines: list[Line] = []
    comments: list[Comment] = []
    is_apart = True
    in_list = False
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
        if marker and (is_apart or in_list or lines[-1].text.endswith(":") or _ends_a_thought(lines[-1])):
            role = "heading" if marker["heading"] else "item"
            text = text[marker.end() :]
        elif in_list and role == "below" and not indent and text[0].isupper() and _ends_a_thought(lines[-1]):
            role = "apart"
        in_list = role == "item" or (in_list and role == "below")
        lines.append(Line(text, (Piece(text, end - len(text), end),), role, len(raw), indent))
        is_apart = found[2] == "\u2029"
    return Scan(lines, [], comments)


def indent_of(margin: str) -> int:
    """The columns of a left margin. A single space is a slip, not an indent."""
    columns = len(margin.lstrip("\ufeff").expandtabs(4))
    return columns if columns > 1 else 0


def _ends_a_thought(line: Line) -> bool:
    return line.width < 50 or line.width > 140 or is_finished(line.text)
