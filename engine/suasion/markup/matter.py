"""Leaves out what surrounds an argument: the heading block, the title, headings, a greeting and a sign-off."""

import re

from suasion.markup.lines import Block
from suasion.markup.shapes import is_finished, is_greeting, is_label, is_sign_off, is_title_case, starts_afresh

_LONGEST_HEADING_BLOCK = 16
_LONGEST_SIGNATURE = 4
_FIELD = re.compile(
    r"(?:name|student|course|class|teacher|instructor|professor|date|period|title|subject|re|to|from|word count) ?:",
    re.IGNORECASE,
)
_WORD_COUNT = re.compile(r"[(\[]?(?:word count:? ?[\d,]+(?: words)?|[\d,]+ words)[)\]]?", re.IGNORECASE)


def without_matter(blocks: list[Block]) -> list[Block]:
    """A heading stays as a block without text, so that the blocks around it are not joined."""
    blocks = blocks[_body_start(blocks) :]
    blocks = blocks[: _body_end(blocks)]
    return [Block("", block.lines) if _is_heading(blocks, index) else block for index, block in enumerate(blocks)]


def _body_start(blocks: list[Block]) -> int:
    start = 0
    # The last block is never matter by its looks alone: it may be a sentence that is being typed.
    for index, block in enumerate(blocks[: min(_LONGEST_HEADING_BLOCK, len(blocks) - 1)]):
        text, following = block.text, blocks[index + 1]
        if block.role == "heading" or is_greeting(text) or (len(text) < 80 and _FIELD.match(text)):
            start = index + 1
        elif block.role == "item" or len(text) > 130 or (following.role == "item" and text.endswith(":")):
            break
        elif is_label(text, longest=12):
            # Unless the next block carries its sentence on, this is a name, a date or a title.
            if starts_afresh(following.text) or is_title_case(text):
                start = index + 1
        elif not is_title_case(text) or len(text.split()) > 8:
            break
        elif text.endswith(","):
            start = index + 1
        # Anything else, such as "12 Elm St.", goes only if more of the heading block follows it.
    return start


def _body_end(blocks: list[Block]) -> int:
    end = len(blocks)
    if end > 1 and _WORD_COUNT.fullmatch(blocks[-1].text):
        end -= 1
    for index in range(end - 1, max(end - 2 - _LONGEST_SIGNATURE, 0), -1):
        text = blocks[index].text
        if is_sign_off(text):
            end = index
        elif len(text) > 80 or (len(text.split()) > 6 and is_finished(text) and not is_title_case(text)):
            break
    return end


def _is_heading(blocks: list[Block], index: int) -> bool:
    block = blocks[index]
    if block.role == "heading":
        return True
    if index + 1 == len(blocks) or block.role == "quote" or not is_label(block.text, longest=6):
        return False
    above, below = blocks[index - 1] if index else None, blocks[index + 1]
    if block.role == "item":
        # "2. Costs" is a heading if it is no neighbour of other items.
        if below.role == "item" or (above and (above.role == "item" or above.text.endswith(":"))):
            return False
    elif block.text.endswith(":") and (below.role in ("item", "quote") or not is_title_case(block.text)):
        return False
    if above and above.role not in ("heading", "item") and not (is_finished(above.text) or is_label(above.text, 6)):
        return False
    return starts_afresh(block.text) and starts_afresh(below.text)
