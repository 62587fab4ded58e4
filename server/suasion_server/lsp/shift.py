"""Carries offsets between the text that was analysed and the text as it is now."""

from bisect import bisect_left
from dataclasses import dataclass


@dataclass(frozen=True)
class Shift:
    """All edits as one: `old[start:old_end]` became `new[start:new_end]`."""

    start: int
    old_end: int
    new_end: int

    @staticmethod
    def between(old: str, new: str) -> "Shift":
        if old == new:
            return Shift(len(old), len(old), len(old))
        shorter = min(len(old), len(new))
        start = bisect_left(range(1, shorter + 1), True, key=lambda count: old[:count] != new[:count])
        tail = bisect_left(range(1, shorter - start + 1), True, key=lambda count: old[-count:] != new[-count:])
        return Shift(start, len(old) - tail, len(new) - tail)

    def touches(self, start: int, end: int) -> bool:
        return start < self.old_end and self.start < end

    def forward(self, start: int, end: int) -> tuple[int, int] | None:
        """What is left of an old range. An edit inside it stretches it."""
        growth = self.new_end - self.old_end
        first = start if start < self.start else max(start, self.old_end) + growth
        last = end + growth if end > self.old_end else min(end, self.start)
        return (first, last) if first < last else None

    def backward(self, offset: int) -> int | None:
        """The old offset, unless the new one lies in new text."""
        if offset < self.start:
            return offset
        return offset - self.new_end + self.old_end if offset >= self.new_end else None
