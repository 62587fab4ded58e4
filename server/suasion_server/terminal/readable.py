"""The default output of `suasion check`: each note with its place and its passage."""

from collections import Counter
from collections.abc import Iterable
from textwrap import wrap

from rich.text import Text

from suasion.argument import Argument
from suasion.coaching.verdicts import counted
from suasion.labels import RATINGS
from suasion.results import Diagnostic
from suasion_server.checking import FAILURES, OVERRULABLE
from suasion_server.escaping import printable
from suasion_server.positions import LineIndex
from suasion_server.terminal.console import output
from suasion_server.terminal.file_checker import CheckedFile

_COLOURS = {"hint": "bold", "information": "bold blue", "warning": "bold yellow", "error": "bold red"}
_EXCERPT_WORDS = 30
_MAX_WIDTH = 100


def write_readable(files: Iterable[CheckedFile]) -> None:
    for checked in files:
        analysis, name = checked.analysis, printable(checked.name)
        if analysis.argument:
            lines = LineIndex(checked.text)
            for note in analysis.diagnostics:
                output.print(_note(name, note, analysis.argument, lines))
            output.print(Text.assemble((name, "bold"), ": ", _summary(checked)))
        elif analysis.status not in FAILURES:
            advice = " Use --force to check it anyway." if analysis.status in OVERRULABLE else ""
            output.print(Text.assemble((name, "bold"), (f": skipped. {analysis.message}{advice}", "dim")))


def _note(name: str, note: Diagnostic, argument: Argument, lines: LineIndex) -> Text:
    line, column = lines.position(note.start)
    colour, width = _COLOURS[note.severity], max(min(output.width, _MAX_WIDTH) - 4, 20)
    text = Text.assemble((f"{name}:{line + 1}:{column + 1}: ", "bold"), (f"{note.severity}[{note.code}]\n", colour))
    for part in wrap(printable(argument.essay.excerpt(note.words, _EXCERPT_WORDS)), width):
        text.append("  │ ", colour).append(f"{part}\n", "italic")
    for part in wrap(note.message, width):
        text.append(f"  {part}\n")
    for related in note.related:
        text.append(f"  → {related.message}: {lines.place(related.start)}\n", "dim")
    return text


def _summary(checked: CheckedFile) -> str:
    elements, notes = checked.analysis.elements, checked.analysis.diagnostics
    ratings = Counter(element.rating for element in elements)
    spread = ", ".join(f"{ratings[rating]} {rating}" for rating in reversed(RATINGS) if ratings[rating])
    found = f"{counted(len(elements), 'element')} ({spread})" if elements else "no elements"
    return f"{counted(len(notes), 'note') if notes else 'no notes'}; {found}; score {checked.analysis.score:.1f} of 6"
