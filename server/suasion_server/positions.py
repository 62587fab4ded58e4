"""Converts between offsets in code points and a client's lines and columns. No other module does."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import accumulate

# A form feed, U+0085 and U+2028 end no line in LSP.
_LINE_END = re.compile(r"\r\n|\r|\n")
_WIDE = {"utf-8": re.compile(r"[^\x00-\x7f]"), "utf-16": re.compile("[\U00010000-\U0010ffff]")}


class LineIndex:
    def __init__(self, text: str, encoding: str = "utf-32") -> None:
        self.text = text
        breaks = [found.span() for found in _LINE_END.finditer(text)]
        self._starts = [0, *(end for _, end in breaks)]
        self._ends = [*(start for start, _ in breaks), len(text)]
        pattern = None if text.isascii() else _WIDE.get(encoding)
        # The characters that take more than one unit, and the extra units before each.
        self._wide = [found.start() for found in pattern.finditer(text)] if pattern else []
        extras = (
            len(text[offset].encode("utf-8", "surrogatepass")) - 1 if encoding == "utf-8" else 1
            for offset in self._wide
        )
        self._extra_units = list(accumulate(extras, initial=0))

    def line_of(self, offset: int) -> int:
        return bisect_right(self._starts, offset) - 1

    def place(self, offset: int) -> str:
        return f"line {self.line_of(offset) + 1}"

    def position(self, offset: int) -> tuple[int, int]:
        line = self.line_of(offset)
        start, end = self._starts[line], min(offset, self._ends[line])
        return line, self._units(end) - self._units(start) if self._wide else end - start

    def offset(self, line: int, column: int) -> int:
        """A column past the line's end means that end; one inside a character means that character."""
        if line >= len(self._starts):
            return len(self.text)
        start, end = self._starts[line], self._ends[line]
        return start + bisect_right(range(start, end + 1), self._units(start) + column, key=self._units) - 1

    def by_line(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """The line, first column and last column of each part of a range, without line ends and indents."""
        for line in range(self.line_of(start), self.line_of(end) + 1):
            first, last = max(start, self._starts[line]), min(end, self._ends[line])
            if first > start:
                first = last - len(self.text[first:last].lstrip())
            if first < last:
                margin = self._units(self._starts[line])
                yield line, self._units(first) - margin, self._units(last) - margin

    def _units(self, offset: int) -> int:
        return offset + self._extra_units[bisect_left(self._wide, offset)]
