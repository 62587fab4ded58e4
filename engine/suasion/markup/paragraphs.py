"""Joins blocks into paragraphs, and their lines into one run of pieces."""

from suasion.markup.lines import Block, Line
from suasion.markup.shapes import is_finished
from suasion.prose import Paragraph, Piece

# A longer list item, in characters, is a numbered paragraph.
_LONGEST_ITEM = 400


def build_paragraphs(blocks: list[Block], source: str) -> tuple[Paragraph, ...]:
    groups: list[list[Line]] = []
    above = None
    for block in blocks:
        if block.text and above and _belongs_to(above, block):
            groups[-1] += block.lines
        elif block.text:
            groups.append(list(block.lines))
        above = block if block.text and block.role != "heading" else None
    return tuple(Paragraph(_join(lines, source)) for lines in groups)


def _belongs_to(above: Block, block: Block) -> bool:
    """A list or a quotation reads as part of the paragraph that introduces it, and so does the rest of a sentence."""
    if block.role == "heading":
        return False
    if block.role == "item":
        return len(block.text) <= _LONGEST_ITEM
    first = block.text[0]
    if above.text.endswith((":", ",")) and (block.role == "quote" or first in '"“'):
        return True
    return first in ",.;)" or (first.islower() and above.role != "item" and not is_finished(above.text))


def _join(lines: list[Line], source: str) -> tuple[Piece, ...]:
    if len(lines) == 1:
        return lines[0].pieces
    pieces: list[Piece] = []
    # The verbatim stretch that is still growing is cut from the source once, when it ends.
    start, end = -1, -1
    for line in lines:
        for index, piece in enumerate(line.pieces):
            is_line_start = index == 0 and end >= 0
            if start >= 0 and is_line_start and piece.kind == "verbatim" and source[end : piece.start].isspace():
                end = piece.end
                continue
            if start >= 0:
                pieces.append(Piece(source[start:end], start, end))
            if is_line_start:
                pieces.append(Piece(" ", end, end, "stand-in"))
            if piece.kind == "verbatim":
                start, end = piece.start, piece.end
            else:
                pieces.append(piece)
                start, end = -1, piece.end
    if start >= 0:
        pieces.append(Piece(source[start:end], start, end))
    return tuple(pieces)
