"""Decides which line breaks end a paragraph.

Writers put a paragraph on each line, or a sentence on each line, or wrap their lines at a fixed width. The habit
shows in the document as a whole; each break is then judged by it.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from suasion.markup.lines import Block, Line
from suasion.markup.shapes import is_finished, is_greeting, is_label, is_sign_off, is_title_case, starts_afresh

_WRAP_WIDTHS = range(30, 141)
# Beyond these lengths, in characters, text is taken for more than one sentence and more than one paragraph.
_LONG_SENTENCE = 350
_LONG_PARAGRAPH = 1800
_INNER_STOP = re.compile(r"[.!?](?<!\b[A-Z].)(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)(?<!Prof\.)[\"'”’)]*\s+[\"“]?[A-ZÀ-ÖØ-Þ]")


@dataclass(frozen=True)
class _Habit:
    wrap_width: int | None
    paragraph_per_line: bool


def find_blocks(lines: list[Line]) -> list[Block]:
    runs = _find_runs(lines)
    habit = _find_habit([run for run in runs if len(run) > 1])
    total_length = sum(len(line.text) for line in lines)
    return [
        Block(" ".join([line.text for line in group]), group)
        for run in runs
        for group in (_split(run, habit, total_length) if len(run) > 1 else [run])
    ]


def _find_runs(lines: list[Line]) -> list[list[Line]]:
    """Groups lines that stand directly below one another."""
    runs: list[list[Line]] = []
    for line in lines:
        if line.role == "below" and runs and runs[-1][0].role != "heading":
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _find_habit(runs: list[list[Line]]) -> _Habit:
    broken = [line for run in runs for line in run[:-1] if line.width >= _WRAP_WIDTHS.start]
    widths = sorted(line.width for line in broken if line.width in _WRAP_WIDTHS and not is_finished(line.text))
    if 2 * sum(widths) > sum(line.width for line in broken):
        # A few lines overshoot the margin: edited after wrapping, or with accents that count as characters.
        widths = [width for width in widths if width <= widths[len(widths) // 2] + 12]
        return _Habit(widths[(len(widths) - 1) * 9 // 10], paragraph_per_line=False)
    texts = [line.text for run in runs for line in run]
    in_paragraphs = sum(len(text) for text in texts if len(text) > _LONG_SENTENCE or _INNER_STOP.search(text))
    is_parted = sum(any(len(line.text) > 60 for line in run) for run in runs) > 1
    # Where blank lines part the text too, it takes more to believe that single line breaks do the same.
    return _Habit(None, in_paragraphs > (0.75 if is_parted else 0.5) * sum(map(len, texts)))


def _split(run: list[Line], habit: _Habit, total_length: int) -> list[list[Line]]:
    if run[0].role == "quote":
        return [run]
    length = sum(len(line.text) for line in run)
    has_indents = any(line.indent > above.indent for above, line in pairwise(run))
    may_hold_several = not has_indents and (length > _LONG_PARAGRAPH or 2 * length > total_length)
    groups = [[run[0]]]
    for index, (above, line) in enumerate(pairwise(run), start=2):
        group = groups[-1]
        follows_one_liner = has_indents and len(group) == 1 and line.indent == above.indent > 0
        if (line.indent > above.indent or follows_one_liner) and group[0].role != "item":
            breaks = is_finished(above.text) or starts_afresh(line.text)
        elif not _has_room(above, line, habit) or (group[0].role == "item" and _carries_on(above, line)):
            breaks = False
        elif len(group) == 1 and _stands_alone(above, line):
            breaks = True
        elif habit.wrap_width:
            breaks = may_hold_several and (is_finished(above.text) or starts_afresh(line.text))
        else:
            breaks = habit.paragraph_per_line or (line.indent == above.indent > 0 and is_finished(above.text))
        if breaks or _is_set_off(above, line, run[index] if index < len(run) else None, habit):
            groups.append([line])
        else:
            group.append(line)
    return groups


def _has_room(line: Line, below: Line, habit: _Habit) -> bool:
    """Whether the writer ended the line, rather than the margin: the next word would have fitted on it."""
    if habit.wrap_width is None:
        return True
    # In the source, that word may carry the line's markup with it.
    markup = below.width - len(below.text) if len(below.pieces) > 1 else 0
    return line.width + 1 + len(below.text.partition(" ")[0]) + max(markup, 0) <= habit.wrap_width


def _carries_on(line: Line, below: Line) -> bool:
    return below.text[0].islower() and not is_finished(line.text)


def _stands_alone(line: Line, below: Line) -> bool:
    if is_greeting(line.text) or is_sign_off(line.text):
        return True
    return starts_afresh(below.text) and is_label(line.text, longest=8)


def _is_set_off(above: Line, line: Line, below: Line | None, habit: _Habit) -> bool:
    """Whether the line is a heading or a sign-off with no blank line above it."""
    if len(line.text) > 60 or (below and not _has_room(line, below, habit)):
        return False
    if is_sign_off(line.text):
        return is_finished(above.text) or line.text[0].isupper()
    if below is None or not is_finished(above.text):
        return False
    return is_title_case(line.text) and _stands_alone(line, below)
