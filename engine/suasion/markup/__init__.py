"""Readers that turn a source into prose.

A format is one module with a `scan` function, which finds the lines that a reader of the printed page would see.
What follows is the same for every format: switches, paragraph breaks, and the matter around the argument.
"""

import re
from importlib import import_module
from pathlib import PurePath

from suasion.markup.bibliography import without_bibliography
from suasion.markup.layout import find_blocks
from suasion.markup.limits import check_source
from suasion.markup.lines import Scan
from suasion.markup.matter import without_matter
from suasion.markup.paragraphs import build_paragraphs
from suasion.markup.switches import apply_switches
from suasion.prose import Prose

_SUFFIXES = {
    "text": (".txt", ".text"),
    "markdown": (".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"),
    "latex": (".tex", ".ltx", ".latex"),
    "typst": (".typ",),
}
SYNTAXES = tuple(_SUFFIXES)
_ADDRESS = re.compile(r"https?://")


def syntax_for(file_name: str) -> str | None:
    """The syntax that a file's suffix announces, if any."""
    suffix = PurePath(file_name).suffix.lower()
    return next((syntax for syntax, suffixes in _SUFFIXES.items() if suffix in suffixes), None)


def read(source: str, syntax: str = "text", *, whole: bool = False) -> Prose:
    """The argument in `source`. With `whole`, also its headings, bibliography and switched-off passages.

    Raises `RefusalError` for a source that is too large, too deeply nested, binary or switched off.
    """
    if syntax not in SYNTAXES:
        raise ValueError(f"unknown syntax {syntax!r}; choose from {', '.join(SYNTAXES)}")
    check_source(source)
    # Imported on first use, so that nobody waits for the parser of a format that they do not write.
    scan: Scan = import_module(f"{__name__}.{syntax}").scan(source)
    if whole:
        blocks = find_blocks(scan.lines)
    else:
        scan = apply_switches(scan)
        blocks = without_matter(find_blocks(without_bibliography(scan.lines)))
    paragraphs = build_paragraphs(blocks, source)
    addresses = [one.source_start(found.start()) for one in paragraphs for found in _ADDRESS.finditer(one.text)]
    return Prose(paragraphs, tuple(sorted({*scan.citations, *addresses})))
