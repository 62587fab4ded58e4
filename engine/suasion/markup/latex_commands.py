"""What the LaTeX commands that essays use put on the page."""

from typing import NamedTuple

from suasion.markup.builder import CODE, NUMBER, UNKNOWN
from suasion.markup.shadow import MaskKind


class Command(NamedTuple):
    """`arguments` has `*` for a star, `[` for an optional argument and `{` for a required one.

    The command is masked as `kind`, with `word` for a stand-in. If `closing` is set, its last argument is prose
    and the brace after that is masked as `closing`.
    """

    arguments: str
    kind: MaskKind = "gap"
    word: str = ""
    closing: MaskKind | None = None


_NAMES = {
    Command("", "markup"): """
        noindent indent centering raggedright raggedleft protect relax xspace sloppy fi else hfill vfill
        em it bf sc sl tt rm sf itshape bfseries scshape slshape upshape mdseries ttfamily rmfamily sffamily normalfont
        tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge selectfont nobreak allowbreak
        singlespacing onehalfspacing doublespacing frenchspacing makeatletter makeatother phantomsection""",
    Command("[", "block"): """
        par maketitle tableofcontents listoffigures listoftables printbibliography printendnotes theendnotes
        newpage clearpage cleardoublepage pagebreak smallskip medskip bigskip hrule hrulefill today
        appendix frontmatter mainmatter backmatter""",
    Command("*[", "line-break"): "\\ newline linebreak",
    Command("", "escape", " "): "quad qquad enspace thinspace space",
    Command("", "escape", "..."): "dots ldots textellipsis",
    Command("", "escape", "TeX"): "TeX",
    Command("", "escape", "LaTeX"): "LaTeX",
    Command("*{", "line-break"): "hspace vspace",
    Command("*[{"): """
        documentclass usepackage input include includeonly subfile includegraphics includepdf lstinputlisting
        label index nocite bibliography bibliographystyle addbibresource graphicspath caption todo marginpar sout st
        title subtitle author date thanks affiliation address signature opening closing keywords
        pagestyle thispagestyle pagenumbering geometry hypersetup linespread setstretch color pagecolor phantom
        lhead chead rhead lfoot cfoot rfoot fancyhf fancyhead fancyfoot selectlanguage setmainfont footnotetext""",
    Command("[{{"): "setlength addtolength setcounter addtocounter fontsize rule markboth epigraph",
    Command("[{{{"): "addcontentsline definecolor",
    Command("*{[[{"): "newcommand renewcommand providecommand",
    Command("*{[[{{"): "newenvironment renewenvironment",
    Command("*[{", "heading", closing="block"): "part chapter section subsection subsubsection paragraph subparagraph",
    Command("{", "markup", closing="markup"): """
        emph textit textbf textsc textsl textsf textrm textup textnormal texttt underline uline ul hl mbox text""",
    Command("[{{", "markup", closing="markup"): "textcolor colorbox foreignlanguage parbox",
    Command("[{", "markup", closing="markup"): "hyperref",
    Command("*[[{", "stand-in", '"', closing="stand-in"): "enquote textquote say",
    Command("[[{", "quote", closing="block"): "blockquote",
    Command("[", "note"): "footnotemark",
    Command("[{", "note"): "footnote endnote sidenote",
    Command("*[[{", "note"): "citep parencite Parencite autocite Autocite footcite footfullcite smartcite supercite",
    Command("*[[{", "author"): "textcite Textcite citet Citet citeauthor Citeauthor citetitle fullcite citeA",
    Command("*[[{", "citation"): "cite Cite citealt citealp",
    Command("*{", "stand-in", NUMBER): "ref pageref eqref citeyear citeyearpar",
    Command("*{", "stand-in", f"Section {NUMBER}"): "autoref cref Cref nameref",
    Command("{", "stand-in", CODE): "lstinline path",
    Command("{", "stand-in", UNKNOWN): "ensuremath gls Gls glspl ac acrshort acrlong si",
    Command("[{{", "stand-in", NUMBER): "SI qty",
}
COMMANDS = {name: command for command, names in _NAMES.items() for name in names.split()}

_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328\u0331"
ACCENTS = dict(zip("`'^~=u.\"rHvdckb", _COMBINING, strict=True))
