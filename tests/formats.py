"""Writes one essay in each format and layout that students use. All of the sample text is model-written."""

import io
import re
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from xml.sax.saxutils import escape as escape_xml
from zipfile import ZIP_DEFLATED, ZipFile

LAYOUTS = ("blank-lines", "line-per-paragraph", "tab-indented", "wrapped", "wrapped-indented", "sentence-per-line")
SUFFIXES = {"text": ".txt", "markdown": ".md", "latex": ".tex", "typst": ".typ"}

ESSAY = [
    "Every morning, four thousand cars squeeze into a town centre that was built for carts. The air by the school "
    "gate is the worst in the county. Our council should close the High Street to private cars.",
    "First, fewer cars would make the street safer. Police recorded 31 crashes there last year, and 40% of them hurt "
    'someone on foot. One shopkeeper told me, "I hear brakes all day." Nobody should have to shop like that.',
    "Some people say that the café and the bakery would lose their trade. That fear isn't foolish, since parking "
    "costs only $2 or $3 now. But towns that tried it found that walkers stop more often & spend more.",
    "A street is for the people who live on it. Closing ours to cars would give us cleaner air, safer crossings and "
    "busier shops. Why should we wait another year?",
]

_TITLE = "A Street for People"
_HEADING_BLOCK = ("Jordan Lee", "Ms. Alvarez", "English 101", "4 March 2026")
_WORKS = (
    'Lee, Ana. "Quiet Streets." Town Review, vol. 4, 2020, pp. 11-19.',
    "Okafor, Ben. Walking to the Shops. Harbour Press, 2018.",
)
_SENTENCE_BREAK = re.compile(r"(?:(?<=[a-z][.!?])|(?<=[a-z][.!?][\"”])) (?=[A-ZÀ-Þ])")
_PLAIN_WORD = re.compile(r"[a-z]{3,}[.,]?")
_LATEX_SPELLINGS = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
}


@dataclass(frozen=True)
class _Format:
    """`decorations` hold a word at `@@`. `line_start` matches where a line would be taken for a list or a heading."""

    escape: Callable[[str], str]
    front: str
    back: str
    decorations: tuple[str, ...] = ("@@",)
    line_start: str | None = None


_FORMATS = {
    "text": _Format(
        escape=lambda text: text,
        front="\n".join(_HEADING_BLOCK) + f"\n\n{_TITLE}\n\n",
        back="\nWorks Cited\n\n" + "\n".join(_WORKS) + "\n",
    ),
    "markdown": _Format(
        escape=lambda text: re.sub(r"[\\`*_\[\]<>&$@~#|{}=%^]", r"\\\g<0>", text),
        front=f"---\ntitle: {_TITLE}\n---\n\n" + "  \n".join(_HEADING_BLOCK) + f"\n\n# {_TITLE}\n\n",
        back="\n## References\n\n" + "".join(f"- {work}\n" for work in _WORKS) + "\n[^1]: Council minutes.\n",
        decorations=("*@@*", "@@ [@lee20, p. 4]", "[@@](https://example.org)", "@@[^1]", "**@@**", "[[notes|@@]]"),
        line_start=r"^[ \t]*(?:\d+(?=[.)](?:\s|$))|(?=[-+:]))",
    ),
    "latex": _Format(
        escape=lambda text: re.sub(r"[\\~^`%$&#_{}]", lambda one: _LATEX_SPELLINGS.get(one[0], "\\" + one[0]), text),
        front=f"\\documentclass{{article}}\n\\title{{{_TITLE}}}\n\\begin{{document}}\n\\maketitle\n\n\\noindent "
        + "\\\\\n".join(_HEADING_BLOCK)
        + "\n\n\\section{Introduction}\n",
        back="\n\\begin{thebibliography}{9}\n"
        + "".join(f"\\bibitem{{work{index}}} {work}\n" for index, work in enumerate(_WORKS))
        + "\\end{thebibliography}\n\\end{document}\n",
        decorations=("\\emph{@@}", "@@~\\citep[p.~4]{lee20}", "@@\\footnote{Council minutes.}", "{\\bfseries @@}"),
    ),
    "typst": _Format(
        escape=lambda text: re.sub(r"[\\`*_\[\]<>$@~#/=]", r"\\\g<0>", text),
        front='#set page(paper: "a4")\n#set text(\n  size: 12pt,\n)\n\n'
        + " \\\n".join(_HEADING_BLOCK)
        + f"\n\n= {_TITLE}\n",
        back='\n#bibliography("works.bib")\n',
        decorations=("_@@_", "@@#footnote[Council minutes.];", '#link("https://example.org")[@@];', "*@@*"),
        line_start=r"^[ \t]*(?:\d+(?=\.\s)|(?=[-+]\s))",
    ),
}


def render(
    paragraphs: list[str], syntax: str, layout: str = "blank-lines", *, matter: bool = False, markup: bool = False
) -> str:
    """A source whose argument is `paragraphs`, word for word.

    `matter` adds a heading block, a title and a bibliography. `markup` gives about one word in 25 emphasis, a link,
    a footnote or a citation.
    """
    form = _FORMATS[syntax]
    texts = [" ".join(form.escape(paragraph).split()) for paragraph in paragraphs]
    body = _lay_out([_decorate(text, form.decorations) for text in texts] if markup else texts, layout)
    if form.line_start:
        body = re.sub(form.line_start, r"\g<0>\\", body, flags=re.MULTILINE)
    return form.front + body + form.back if matter else body


def _decorate(text: str, decorations: tuple[str, ...]) -> str:
    words = text.split(" ")
    for turn, index in enumerate(range(3, len(words), 20), start=len(words)):
        if _PLAIN_WORD.fullmatch(words[index]):
            word = words[index].rstrip(".,")
            words[index] = decorations[turn % len(decorations)].replace("@@", word) + words[index][len(word) :]
    return " ".join(words)


def _lay_out(texts: list[str], layout: str) -> str:
    def wrap(indent: str) -> list[str]:
        wrapper = textwrap.TextWrapper(72, initial_indent=indent, break_long_words=False, break_on_hyphens=False)
        return [wrapper.fill(text) for text in texts]

    match layout:
        case "blank-lines":
            return "\n\n".join(texts) + "\n"
        case "line-per-paragraph":
            return "\n".join(texts) + "\n"
        case "tab-indented":
            return "".join(f"\t{text}\n" for text in texts)
        case "wrapped":
            return "\n\n".join(wrap("")) + "\n"
        case "wrapped-indented":
            return "\n".join(wrap("    ")) + "\n"
        case "sentence-per-line":
            return "\n\n".join(_SENTENCE_BREAK.sub("\n", text) for text in texts) + "\n"
    raise ValueError(f"unknown layout {layout!r}")


def render_docx(paragraphs: list[str], *, matter: bool = False) -> bytes:
    """A Word document whose argument is `paragraphs`."""
    body = "".join(map(docx_paragraph, paragraphs))
    if matter:
        front = "".join(map(docx_paragraph, _HEADING_BLOCK)) + docx_paragraph(_TITLE, "Title")
        body = front + body + docx_paragraph("Works Cited", "Heading1") + "".join(map(docx_paragraph, _WORKS))
    return pack_docx(body)


def docx_run(text: str) -> str:
    return f'<w:r><w:t xml:space="preserve">{escape_xml(text)}</w:t></w:r>'


def docx_paragraph(text: str, style: str = "Normal") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{docx_run(text)}</w:p>'


def docx_part(root: str, content: str) -> str:
    return f'<w:{root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">{content}</w:{root}>'


def pack_docx(body: str = "", parts: Mapping[str, str | bytes] = {}) -> bytes:
    """An archive around the XML of a document's body. `parts` are added, or take the place of the usual ones."""
    package = "http://schemas.openxmlformats.org/package/2006"
    usual = {
        "[Content_Types].xml": f'<Types xmlns="{package}/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml'
        '.document.main+xml"/></Types>',
        "_rels/.rels": f'<Relationships xmlns="{package}/relationships"><Relationship Id="rId1" '
        'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" '
        'Target="word/document.xml"/></Relationships>',
        "word/document.xml": docx_part("document", f"<w:body>{body}</w:body>"),
    }
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in {**usual, **parts}.items():
            archive.writestr(name, content)
    return buffer.getvalue()
