"""A finished analysis, placed in the document's current text, for the requests to draw on."""

from functools import cached_property
from typing import Any

from lsprotocol import types

from suasion.argument import Argument
from suasion.results import Element
from suasion_server.lsp.outcome import Outcome
from suasion_server.lsp.shift import Shift
from suasion_server.positions import LineIndex

# Answers are plain JSON: building lsprotocol's classes for a long essay takes longer than analysing the edit.
Json = dict[str, Any]


def lsp_range(line: int, column: int, end_line: int, end_column: int) -> Json:
    return {"start": {"line": line, "character": column}, "end": {"line": end_line, "character": end_column}}


class View:
    """While a newer analysis runs, the older one answers for the text that the edit left alone."""

    def __init__(self, outcome: Outcome, argument: Argument, lines: LineIndex) -> None:
        self.outcome, self.argument, self.lines = outcome, argument, lines
        self.shift = Shift.between(outcome.lines.text, lines.text)

    def range(self, start: int, end: int) -> Json | None:
        moved = self.shift.forward(start, end)
        return lsp_range(*self.lines.position(moved[0]), *self.lines.position(moved[1])) if moved else None

    def ranges(self, indices: list[int]) -> list[Json]:
        elements = (self.argument.elements[index] for index in indices)
        return [found for element in elements if (found := self.range(element.start, element.end))]

    def place(self, offset: int) -> str:
        return self.lines.place((self.shift.forward(offset, offset + 1) or (self.shift.start,))[0])

    def offset(self, position: types.Position) -> int | None:
        return self.shift.backward(self.lines.offset(position.line, position.character))

    def element_at(self, position: types.Position) -> int | None:
        """A cursor just after an element's last character still means that element."""
        if (offset := self.offset(position)) is None:
            return None
        found = (
            index for index, element in enumerate(self.argument.elements) if element.start <= offset <= element.end
        )
        return max(found, default=None)

    @cached_property
    def highlights(self) -> list[tuple[Element, list[tuple[int, int, int]]]]:
        """Each element's prose, as a line and two columns for every stretch."""
        highlights = []
        for element, stretches in zip(self.argument.elements, self.outcome.prose_ranges, strict=True):
            moved = filter(None, (self.shift.forward(*stretch) for stretch in stretches))
            highlights.append((element, [part for stretch in moved for part in self.lines.by_line(*stretch)]))
        return highlights
