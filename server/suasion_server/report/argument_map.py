"""Draws the argument tree as SVG: a box for each element, indented under the one that it supports."""

from collections.abc import Iterator
from html import escape
from textwrap import wrap

from suasion.argument import Argument
from suasion.coaching.verdicts import meter
from suasion_server.escaping import printable
from suasion_server.report.palette import HUES

_WIDTH = 560
_INDENT = 26
_LINE = 17
_GAP = 8
# An estimate on the wide side, since the reader's font is unknown.
_LETTER_WIDTH = 7.2


def draw_map(argument: Argument) -> list[str]:
    """One drawing per element, so that a printed page can break between them. They stack without a gap."""
    rows = list(_walk(argument, [i for i, element in enumerate(argument.elements) if element.parent is None], 0))
    last_child = {argument.elements[index].parent: row for row, (index, _) in enumerate(rows)}
    drawings = []
    ancestors: list[int] = []
    for row, (index, depth) in enumerate(rows):
        ancestors[depth:] = [index]
        # An ancestor's line runs on past this box while that ancestor has children to come.
        passing = [level for level, ancestor in enumerate(ancestors[:-1]) if last_child[ancestor] > row]
        drawings.append(_row(argument, index, depth, passing))
    return drawings


def _walk(argument: Argument, indices: list[int], depth: int) -> Iterator[tuple[int, int]]:
    for index in indices:
        yield index, depth
        yield from _walk(argument, argument.children[index], depth + 1)


def _row(argument: Argument, index: int, depth: int, passing: list[int]) -> str:
    element = argument.elements[index]
    left, hue = 1 + depth * _INDENT, HUES[element.type]
    words = printable(argument.essay.excerpt(element.words, 40))
    lines = wrap(words, int((_WIDTH - left - 22) / _LETTER_WIDTH), max_lines=2, placeholder="…")
    box = 27 + _LINE * len(lines)
    height = _GAP + box + 1
    path = "".join(f"M{level * _INDENT + 13} 0V{height}" for level in passing)
    if depth:
        path += f"M{left - 14} 0V{_GAP + 14}H{left}"
    name = element.type.capitalize() + (" (previewed)" if index in argument.previews else "")
    texts = "".join(
        f'<text x="{left + 13}" y="{_GAP + 35 + _LINE * number}">{escape(line)}</text>'
        for number, line in enumerate(lines)
    )
    return (
        f'<svg viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" height="{height}" display="block" font-size="13" '
        f'fill="currentColor"><path d="{path}" fill="none" stroke="currentColor" stroke-opacity=".55"/>'
        f'<g data-element="{index}" tabindex="0">'
        f'<rect x="{left}" y="{_GAP}" width="{_WIDTH - left - 1}" height="{box}" rx="4" fill="{hue}" '
        f'fill-opacity=".14" stroke="{hue}"/>'
        f'<text x="{left + 13}" y="{_GAP + 18}" font-weight="bold">{name}</text>'
        f'<text x="{_WIDTH - 10}" y="{_GAP + 18}" text-anchor="end">{element.rating} {meter(element.rating)}</text>'
        f"{texts}</g></svg>"
    )
