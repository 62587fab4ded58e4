"""Ways to look at what a reader yields, shared by the tests and the fuzzer."""

from suasion.markup import read
from suasion.prose import Prose
from suasion.segmentation import segment

BEFORE = "Our town has too many cars. They fill every street."
AFTER = "We should close the centre to them. It would be worth it."

# What the formats' markup is made of.
FRAGMENTS = (
    *"\\{}[]()<>$%#@*_`~^=|&!:;\"'-+/.,\t\n\r\f\x00\x7f\x85\xa0\u200b\u2028\u2060\u2063\ufeff\u0301\ud800é²👩",
    *("\n\n", "\r\n", "    ", " ", " and ", "Cars ", "pollute. ", "1. ", "- ", "> ", "# ", "= ", "---", "...", "$5"),
    *("```", "~~~", "~~", "**", "==", "%%", "$$", "[[", "]]", "](", "![", "[^1]", "[^1]: ", "^[", "[@a]", "@a", ":::"),
    *(
        "<!--",
        "-->",
        "<div>",
        "<pre>",
        "</pre>",
        "<br>",
        "&amp;",
        "&#10;",
        "{.a}",
        "| a |\n|---|\n",
        "[!note]",
        "[a]: ",
    ),
    *("\\emph{", "\\footnote{", "\\cite[", "\\section", "\\item", "\\city ", "\\'", "\\ss", "\\def", "\\verb|", "\\["),
    *("\\begin{quote}", "\\end{quote}", "\\begin{figure}", "\\end{figure}", "\\begin{document}", "\\iffalse", "\\fi"),
    *("\\url{a}", "\\enquote{", "\\textcolor{a}", "\\\\", "\\(", "\\)", "\\begin", "\\newcommand{\\city}{Paris }"),
    *("#footnote[", "#emph(", "#quote[", "#let a = ", "#if a ", " else ", "#{", "#(", "#a", "//", "/*", "*/", "<a>"),
    *('#link("a")', "#list([a],", "\\u{20}", "-?", "https://a", "suasion: off", "suasion: on", "References", "Dear "),
)


def words_of(paragraphs: list[str]) -> list[tuple[str, ...]]:
    return [segment(paragraph).words for paragraph in paragraphs]


def texts(source: str, syntax: str) -> list[str]:
    return [" ".join(paragraph.text.split()) for paragraph in read(source, syntax).paragraphs]


def words(source: str, syntax: str) -> list[tuple[str, ...]]:
    return words_of(texts(source, syntax))


def in_essay(snippet: str) -> str:
    return f"{BEFORE}\n\n{snippet}\n\n{AFTER}\n"


def middle(snippet: str, syntax: str) -> str:
    """The prose of a snippet that stands between two paragraphs, both of which must be read too."""
    whole = " ¶ ".join(texts(in_essay(snippet), syntax))
    assert texts(in_essay(snippet).replace("\n", "\r\n"), syntax) == texts(in_essay(snippet), syntax)
    assert whole.startswith(BEFORE) and whole.endswith(AFTER), whole
    return whole[len(BEFORE) : -len(AFTER)].strip(" ¶")


def highlighted(source: str, syntax: str) -> list[str]:
    paragraphs = read(source, syntax).paragraphs
    return [source[start:end] for one in paragraphs for start, end in one.source_ranges(0, len(one.text))]


def check_source_map(source: str, prose: Prose) -> None:
    """Pieces are in order and apart, verbatim ones are the source's own text, and offsets lead back to them."""
    reached = 0
    for paragraph in prose.paragraphs:
        assert paragraph.text.strip()
        offset = 0
        for piece in paragraph.pieces:
            assert piece.text and reached <= piece.start <= piece.end <= len(source), piece
            after = offset + len(piece.text)
            assert (paragraph.source_start(offset), paragraph.source_end(after)) == (piece.start, piece.end)
            ranges = [] if piece.kind == "stand-in" else [(piece.start, piece.end)]
            assert paragraph.source_ranges(offset, after) == ranges
            if piece.kind == "verbatim":
                assert source[piece.start : piece.end] == piece.text
                assert paragraph.source_ranges(after - 1, after) == [(piece.end - 1, piece.end)]
            reached, offset = piece.end, after
    assert all(0 <= offset <= len(source) for offset in prose.citations)
