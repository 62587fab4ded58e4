"""The report: one HTML page with no script, which fetches nothing."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape
from importlib.resources import files

from suasion.analyzer import Analysis
from suasion.argument import Argument
from suasion.coaching.comparison import Draft
from suasion.coaching.review import Remark
from suasion.coaching.verdicts import meter
from suasion.results import Diagnostic
from suasion_server.escaping import printable
from suasion_server.report.argument_map import draw_map
from suasion_server.report.palette import HUES
from suasion_server.review_sections import CAVEAT, Section, review_sections, score_line

GENERATOR = '<meta name="generator" content="Suasion">'


def render_report(name: str, analysis: Analysis, argument: Argument, earlier: Draft | None, earlier_name: str) -> str:
    style = files(__package__).joinpath("style.css").read_text("utf-8")
    hues = "".join(f".{kind}{{--hue:{hue}}}" for kind, hue in HUES.items())
    sections = review_sections(analysis, earlier, f"Since {earlier_name}")
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
{GENERATOR}
<title>Review of {_text(name)}</title>
<style>{style}{hues}</style>
</head>
<body>
<main>
<h1>Review of {_text(name)}</h1>
<p class="score"><strong>{score_line(analysis)}</strong> <small>{CAVEAT}</small></p>
{"".join(map(_section, sections))}
<h2>The essay</h2>
<p><small>Each part has its type and rating in front: ●○○ weak, ●●○ adequate, ●●● strong.</small></p>
<article>{"".join(_paragraphs(argument, analysis.diagnostics))}</article>
<h2>Argument map</h2>
<p><small>Each part stands under the one that it supports or answers.</small></p>
<figure>{"".join(draw_map(argument))}</figure>
</main>
</body>
</html>
"""


def _text(text: str) -> str:
    return escape(printable(text))


def _section(section: Section) -> str:
    tag = "ol" if section.is_ranked else "ul"
    return f"<h2>{_text(section.heading)}</h2>\n<{tag}>{''.join(map(_remark, section.remarks))}</{tag}>\n"


def _remark(remark: Remark) -> str:
    return f"<li>{_text(remark.text)}" + (f" <q>{_text(remark.excerpt)}</q>" if remark.excerpt else "") + "</li>\n"


def _paragraphs(argument: Argument, notes: tuple[Diagnostic, ...]) -> Iterator[str]:
    essay = argument.essay
    owners = {word: element for element in argument.elements for word in element.words}
    notes_under = defaultdict(list)
    for number, note in enumerate(notes, start=1):
        notes_under[essay.paragraph_of(note.words.start)].append((number, note))
    for paragraph in range(len(essay.paragraphs)):
        words = essay.paragraph_words(paragraph)
        marks = {word: "" for word in words if word == words.start or owners.get(word) is not owners.get(word - 1)}
        for number, note in notes_under[paragraph]:
            marks[note.words.start] = marks.get(note.words.start, "") + f'<b class="note">{number}</b>'
        starts = sorted(marks)
        parts = []
        for start, end in zip(starts, [*starts[1:], words.stop], strict=True):
            text, element = _text(essay.text(range(start, end))), owners.get(start)
            if element is None:
                parts.append(marks[start] + text)
                continue
            label = f'<span class="label" title="{element.rating}">{element.type} {meter(element.rating)}</span> '
            opening = label if start == element.words.start else ""
            parts.append(f'{marks[start]}<span class="part {element.type}">{opening}{text}</span>')
        yield f"<p>{' '.join(parts)}</p>\n"
        for number, note in notes_under[paragraph]:
            yield f'<aside><b class="note">{number}</b>{_text(note.message)}</aside>\n'
