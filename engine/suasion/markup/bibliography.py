"""Leaves out the list of works cited."""

import re

from suasion.markup.lines import Line
from suasion.markup.shapes import is_finished, is_title_case

_HEADING = re.compile(
    r"(?:\d+\.? )?(?:(?:works?|sources?|references|literature) (?:cited|consulted|used)(?: page)?|reference list"
    r"|(?:annotated |selected )?bibliography|(?P<everyday>references|sources|citations|endnotes|footnotes)) ?:?",
    re.IGNORECASE,
)
_NEXT_PART = re.compile(r"(?:appendix|chapter|part) \w+\b.{0,60}", re.IGNORECASE)


def without_bibliography(lines: list[Line]) -> list[Line]:
    """A bibliography runs from its heading to the next heading, or to the end."""
    kept: list[Line] = []
    inside = False
    # Before the first sentence, "References" is an entry in a table of contents.
    has_begun = False
    for index, line in enumerate(lines):
        if has_begun and len(line.text) < 40 and _opens_bibliography(lines, index):
            inside = True
        elif inside and (line.role == "heading" or (_NEXT_PART.fullmatch(line.text) and not is_finished(line.text))):
            inside = False
        if not inside:
            kept.append(line)
            has_begun = has_begun or _is_running_text(line.text)
    return kept


def _is_running_text(text: str) -> bool:
    is_wrapped = len(text) > 50 and text[0].islower()
    return len(text) > 130 or is_wrapped or (is_finished(text) and not is_title_case(text))


def _opens_bibliography(lines: list[Line], index: int) -> bool:
    line = lines[index]
    found = _HEADING.fullmatch(line.text)
    if not found or line.role in ("item", "quote"):
        return False
    if line.role == "heading":
        return True
    if found["everyday"] and index == len(lines) - 1:
        return False  # It may be the first word of a sentence that is being typed.
    return line.role == "apart" or line.text[0].isupper() or is_finished(lines[index - 1].text)
