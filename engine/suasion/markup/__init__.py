"""Readers that turn a source into prose."""

import re

from suasion.prose import Paragraph, Piece, Prose


def read(source: str, syntax: str = "text") -> Prose:
    return Prose(tuple(Paragraph((Piece(m.group(), m.start(), m.end()),)) for m in re.finditer(r"\S[^\n]*", source)))
