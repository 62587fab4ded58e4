"""LaTeX, as a whole document or as a chapter without a preamble."""

import re
from functools import lru_cache

from suasion.errors import RefusalError
from suasion.markup.builder import UNKNOWN, ScanBuilder
from suasion.markup.latex_outline import find_passages
from suasion.markup.latex_parser import Markup, find_markup
from suasion.markup.limits import MAX_LATEX_COMMANDS
from suasion.markup.lines import Scan
from suasion.markup.shadow import MASK, Shadow

# An edit changes one passage, so the others need not be parsed again. Long ones are not kept, to bound the memory.
_remembered_markup = lru_cache(maxsize=512)(find_markup)
_LONGEST_REMEMBERED = 4000

_DEFINITION = re.compile(r"\\(?:(?:re)?newcommand\*?|def)\{?\\([a-zA-Z]+)\}?\{(\w[^\\{}%$~\r\n]{0,80})(?:\\xspace)?\}")
_NO_SENTENCE_FOLLOWS = re.compile(rf" *(?:[\n\\A-Z]|{MASK}|\Z)")


def scan(source: str) -> Scan:
    shadow = Shadow(ScanBuilder(source))
    passages = find_passages(shadow)
    text = shadow.text
    body = passages[0][0], passages[-1][1]
    if sum(text.count(mark, *body) for mark in "\\{[]") > MAX_LATEX_COMMANDS:
        raise RefusalError("too-large", f"The document has more than {MAX_LATEX_COMMANDS:,} commands and brackets.")
    definitions = dict(_DEFINITION.findall(source))
    for offset, end in passages:
        for start, stop, kind, word in _markup_in(text[offset:end]):
            start, stop = offset + start, offset + stop
            if kind:
                shadow.mask(start, stop, kind, word)
            elif word in definitions:
                shadow.mask(start, stop, "stand-in", definitions[word])
            else:
                # Before a line's first word, or alone on the line, a command sets up the page and prints nothing.
                is_silent = shadow.starts_line(start) and _NO_SENTENCE_FOLLOWS.match(text, stop)
                shadow.mask(start, stop, "markup" if is_silent else "stand-in", UNKNOWN)
    shadow.emit(*body)
    return shadow.builder.finish()


def _markup_in(passage: str) -> tuple[Markup, ...]:
    if "\\" not in passage and "{" not in passage:
        return ()
    return _remembered_markup(passage) if len(passage) <= _LONGEST_REMEMBERED else find_markup(passage)
