"""Masks all of a LaTeX source but its commands and groups, and cuts it into passages that parse on their own.

A parser that met an unclosed `$`, `{` or environment would read on to the end of the file.
"""

import re
from itertools import pairwise

from suasion.markup.builder import CODE, FORMULA
from suasion.markup.lines import Comment
from suasion.markup.lookahead import Lookahead, compile_rules
from suasion.markup.shadow import MaskKind, Shadow

_RULES = compile_rules(
    blank_line=r"\n(?:[ \t]*+\n)++",
    comment=r"%.*",
    opening=r"\{",
    closing=r"\}",
    bracket=r"\[",
    begin=r"\\begin ?\{(?P<begun>[a-zA-Z]++)\*?\}(?:\[[^\[\]\n]*+\]|\{[^{}\n]*+\})*+",
    end=r"\\end ?\{(?P<ended>[a-zA-Z]++)\*?\}",
    item=r"\\item(?![a-zA-Z])(?: ?\[[^\[\]\n]*+\])?",
    verb=r"\\(?:verb\*?|lstinline)(?P<fence>[^a-zA-Z\s{\[]).{0,200}?(?P=fence)",
    url=r"\\(?:url|nolinkurl)\{[^{}\s]++\}",
    href=r"\\href\{[^{}\s]*+\}",
    if_false=r"\\iffalse(?![a-zA-Z])",
    inline_math=r"\\\(",
    display_math=r"\\\[",
    double_dollar=r"\$\$",
    dollar=r"\$",
    symbol=r"\\[%$&#_{} ,;:\t]",
    forced_space=r"\\(?=\n|\Z)",
    invisible=r"\\[-/@!)\]]",
    other_command=r"\\[^a-zA-Z]",
    tie=r"~",
    dash=r"---?",
    opening_quote=r"``?",
    closing_quote=r"''",
)
_LIGATURES = {"~": "\u00a0", "--": "–", "---": "—", "`": "‘", "``": "“", "''": "”"}
_MATH_CLOSERS = {"\\(": re.compile(r"\\\)"), "\\[": re.compile(r"\\\]"), "$$": re.compile(r"\$\$")}
_FORMULAS = re.compile("equation|align(?:at)?|flalign|gather|multline|eqnarray|(?:display)?math")
_NOT_PROSE = re.compile(
    "(?:wrap|sideways)?(?:figure|table)|longtable|tabular[xy]?|tabbing|[vV]erbatim|lstlisting|listing|minted|alltt"
    "|(?:tikz)?picture|algorithm(?:ic)?|comment|filecontents|titlepage|thebibliography|workscited|Shaded"
)
_QUOTATIONS = frozenset({"quote", "quotation", "verse", "displayquote", "blockquote"})
_BEGIN_DOCUMENT = re.compile(r"^[^%\n]*?\\begin\{document\}", re.MULTILINE)
_COMMENT = re.compile(r"%(?<!\\%)(.*)")
_NEXT_LINE = re.compile(r"\n[ \t]*+(?=\S)")
_CLOSING_BRACKET = re.compile(r"\]")
_FI = re.compile(r"\\(?:fi|else)(?![a-zA-Z])")


def find_passages(shadow: Shadow) -> list[tuple[int, int]]:
    """The ranges of the document's body between blank lines. Within each, braces are balanced."""
    return _Outliner(shadow).run()


class _Outliner:
    def __init__(self, shadow: Shadow) -> None:
        self.shadow, self.text = shadow, shadow.plain
        self.ahead = Lookahead(self.text)
        self.cuts: list[int] = []
        # For each open brace, its offset and the number of cuts before it.
        self.braces: list[tuple[int, int]] = []
        self.quote_depth = 0

    def run(self) -> list[tuple[int, int]]:
        position = start = self._skip_preamble()
        end = len(self.text)
        while found := _RULES.search(self.text, position):
            if found["ended"] == "document":
                end = found.start()
                break
            position = self._mask(found)
        for offset, _ in self.braces:
            self.shadow.mask(offset, offset + 1)
        return list(pairwise([start, *self.cuts, end]))

    def _skip_preamble(self) -> int:
        found = _BEGIN_DOCUMENT.search(self.text) if "\\begin{document}" in self.text else None
        end = found.end() if found else 0
        self.shadow.builder.comments += [Comment(one.start(), one[1]) for one in _COMMENT.finditer(self.text, 0, end)]
        return end

    def _mask(self, found: re.Match[str]) -> int:
        """Returns where to go on."""
        shadow, (start, end) = self.shadow, found.span()
        match found.lastgroup:
            case "blank_line":
                self.cuts.append(start)
                shadow.mask(start, end, self._paragraph_kind())
            case "comment":
                shadow.builder.comments.append(Comment(start, found[0].lstrip("%")))
                # Directly after a word, a comment takes the line end with it.
                joined = self.text[start - 1 : start].strip() and _NEXT_LINE.match(self.text, end)
                return shadow.mask(start, joined.end() if joined else end)
            case "opening":
                self.braces.append((start, len(self.cuts)))
            case "closing" if self.braces:
                del self.cuts[self.braces.pop()[1] :]
            case "closing" | "forced_space" | "invisible":
                shadow.mask(start, end)
            case "bracket" if not self.ahead.find_in_paragraph(_CLOSING_BRACKET, end):
                shadow.defuse(start, end)
            case "begin":
                return self._begin(found)
            case "end":
                self.quote_depth -= found["ended"] in _QUOTATIONS and self.quote_depth > 0
                shadow.mask(start, end, self._paragraph_kind())
            case "item":
                shadow.mask(start, end, "item")
            case "verb":
                shadow.mask(start, end, "stand-in", CODE)
            case "url":
                address = self.text.index("{", start) + 1
                shadow.mask(start, address)
                shadow.defuse(address, end - 1)
                shadow.mask(end - 1, end)
            case "href":
                shadow.mask(start, end, "link")
            case "if_false":
                closer = self.ahead.find(_FI, end)
                return shadow.mask(start, closer.end() if closer else end, "gap")
            case "inline_math" | "display_math" | "double_dollar":
                if closer := self.ahead.find_in_paragraph(_MATH_CLOSERS[found[0]], end):
                    return shadow.mask(start, closer.end(), "stand-in" if found[0] == "\\(" else "gap", FORMULA)
                shadow.mask(start, end)
            case "dollar":
                if formula_end := self.ahead.formula_end(start):
                    return shadow.mask(start, formula_end, "stand-in", FORMULA)
                shadow.defuse(start, end)
            case "symbol":
                shadow.mask(start, end, "escape", " " if found[0][1] in ",;:\t" else found[0][1])
            case "tie" | "dash" | "opening_quote" | "closing_quote":
                shadow.mask(start, end, "escape", _LIGATURES[found[0]])
        return end

    def _begin(self, found: re.Match[str]) -> int:
        name, (start, end) = found["begun"], found.span()
        is_formula = _FORMULAS.fullmatch(name)
        if is_formula or _NOT_PROSE.fullmatch(name):
            closer = self.ahead.find(re.compile(rf"\\(begin|end) ?\{{{name}\*?\}}"), end)
            end = closer.end() if closer and closer[1] == "end" else self.ahead.paragraph_end(end)
        self.quote_depth += name in _QUOTATIONS
        return self.shadow.mask(start, end, "gap" if is_formula else self._paragraph_kind())

    def _paragraph_kind(self) -> MaskKind:
        return "quote" if self.quote_depth else "block"
