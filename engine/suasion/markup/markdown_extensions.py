"""Masks what Pandoc, Quarto and Obsidian add to CommonMark, and what CommonMark lets run on when it is half-typed."""

import re

from suasion.markup.builder import CODE, FORMULA, cross_reference
from suasion.markup.lines import Comment
from suasion.markup.lookahead import Lookahead, compile_rules
from suasion.markup.shadow import MaskKind, Shadow
from suasion.markup.shapes import starts_afresh

_IN_BRACKETS = r"(?:[^\[\]\n]++|\n(?![ \t]*+\n))"
_KEY = r"(?:\w++(?:[:./-]\w++)*+|\{[^{}\n]++\})"
_RULES = compile_rules(
    footnote=r"\[(?<![^\n ]\[)\^[^\[\]\s]++\]:",
    note=r"\[\^[^\[\]\s]++\]",
    inline_note=rf"\^\[(?:{_IN_BRACKETS}|\[{_IN_BRACKETS}*+\])*+\]",
    citation=rf"\[(?:[^\[\]@]{{0,80}}\s)?-?@[\w{{]{_IN_BRACKETS}*+\](?!\()",
    contents_entry=r"\[(?<=[-*+.] \[)[^\[\]\n]++\]\(#[^()\s]*+\)(?:\{[^{}\n]*+\})? *+$",
    embed=r"!\[\[[^\[\]\n]++\]\]",
    wikilink=rf"\[\[(?P<target>[^\[\]|\n]++\|)?{_IN_BRACKETS}++\]\]",
    callout=r"\[![\w-]++\](?!\().*",
    span=rf"\[(?!\[){_IN_BRACKETS}*+\](?=\{{)",
    cross_reference=r"@(?<![\w/]@)(?:fig|tbl|sec|eq|lst|thm)[-:][\w-]++",
    author=rf"@(?<![\w/]@)(?!\d){_KEY}(?: \[(?:pp?|ch|chap|sec)\. [^\[\]\n]++\])?",
    tex_author=r"\\(?:textcite|citet)(?:\[[^\[\]\n]*+\]){0,2}\{[^{}\n]*+\}",
    tex_note=r"\\(?:[a-z]{0,5}citep?|footnote)(?:\[[^\[\]\n]*+\]){0,2}\{[^{}]{0,2000}+\}",
    tex_environment=r"\\begin\{(?P<environment>[a-zA-Z]{1,20})\*?\}",
    tex_line=r"\\(?<![^\n]\\)[a-z]{3,}+(?:\{[^{}\n]*+\})*+ *+$",
    line_break=r"\\(?= ?\n)",
    hard_space=r"\\(?= )",
    escape=r"\\[^\w\s]",
    backticks=r"``*+",
    tildes=r"~~~++",
    subscript=r"~(?<!~~)\w{1,9}~(?!~)",
    superscript=r"\^\w{1,9}\^",
    display=r"\$\$",
    dollar=r"\$(?=\S)",
    html_comment=r"<!--",
    autolink=r"<[a-zA-Z][\w+.-]{1,31}[:@][^\s<>]*+>",
    tag=r"</?(?P<element>[a-zA-Z][a-zA-Z0-9-]*+)(?:\s++[\w:-]++=[^<>]{1,1000}+|\s*+/?)>",
    less_than=r"<(?<!\]\(<)",
    comment=r"%%",
    highlight=r"==(?<!===)(?=[^\s=])",
    shortcode=r"\{\{<[^{}\n]*>\}\}",
    attributes=r"\{(?:[#.=][a-zA-Z]|[\w-]++=|-(?=\}))[^{}\n]*+\}",
    block_id=r"\^(?<!\S\^)[a-zA-Z0-9-]++ *+$",
    division=r":(?<![^\n]:)::.*",
    caption=r"\n *+\n(?P<caption_line> {0,3}(?:Table)?: .*)",
    grid_table=r"\+(?<![^\n]\+)[-=:]{3}.*(?:\n[+|].*)*+",
)
_MASKS: dict[str, MaskKind] = {
    "note": "note",
    "inline_note": "note",
    "citation": "note",
    "tex_note": "note",
    "author": "author",
    "tex_author": "author",
    "contents_entry": "gap",
    "embed": "gap",
    "shortcode": "gap",
    "callout": "gap",
    "tex_line": "gap",
    "block_id": "gap",
    "attributes": "markup",
    "line_break": "markup",
    "hard_space": "markup",
    "division": "block",
    "grid_table": "block",
}
_HIDDEN_ELEMENTS: dict[str, MaskKind] = {
    **dict.fromkeys(("script", "style", "pre", "table", "figure", "svg", "summary", "h1", "h2", "h3", "h4"), "block"),
    **dict.fromkeys(("del", "s", "sup"), "gap"),
    "code": "stand-in",
}
_TAGS: dict[str, MaskKind] = {
    **dict.fromkeys(("p", "div", "center", "blockquote", "li", "hr", "details", "section"), "block"),
    "br": "line-break",
    "a": "link",
    "img": "gap",
}

_FRONT_MATTER = re.compile(r"\s*+(?:---|\+\+\+) *+\n(?:(?:#.*+| *+)\n)*+(?=\"?[\w-]++\"? ?[:=](?:\s|$))")
_FRONT_MATTER_LINES = re.compile(r"(?:(?:[\w\"-]++ ?[:=].*+|(?:[ \t#\[\]]|- ).*+|)\n)*+(?:---|\.\.\.|\+\+\+) *+$", re.M)
_TITLE_BLOCK = re.compile(r" ?(?:%(?!%).*+\n){1,3}")
_INDENTED = re.compile(r"^(?: {0,3}\t| {2})[ \t]*+(?=(\S.*))", re.MULTILINE)
_CODE_SIGNS = re.compile(r"[={}]|\w\(|;\s*$|--\w|^[A-Z]{4,} ")
_LIST_MARKER = re.compile(r"(?:[-*+>]|\d+[.)])\s")
_DASHED_COLUMNS = re.compile(r"^(?:.*+\n)? *+-{3,}+(?: ++-{3,}+)++ *+$(?:\n.*\S.*+)*+", re.MULTILINE)
_FOOTNOTE_END = re.compile(r"\n(?:[ \t]*+\n(?! {4}|\t|[ \t]*+\n)|(?=#))|\Z")
_DISPLAY = re.compile(r"\$\$")
_HIGHLIGHT_END = re.compile(r"==(?<=\S==)")
_COMMENT_MARK = re.compile("%%")
_HTML_COMMENT_MARK = re.compile("-->|<!--")
_ENVIRONMENT_END = re.compile(r"\\end\{(\w+)\*?\}")
_CONTAINER_MARKS = " \t>-*+.0123456789"


def mask_extensions(shadow: Shadow) -> None:
    _Masker(shadow).run()


class _Masker:
    def __init__(self, shadow: Shadow) -> None:
        self.shadow, self.text = shadow, shadow.plain
        self.ahead = Lookahead(self.text)

    def run(self) -> None:
        self._mask_indents()
        if "--- " in self.text:
            for table in _DASHED_COLUMNS.finditer(self.text):
                self.shadow.mask(*table.span(), "block")
        position = self.shadow.mask(0, self._front_matter_end(), "block")
        while found := _RULES.search(self.text, position):
            position = self._mask(found)

    def _front_matter_end(self) -> int:
        """Two rules with prose between them are not front matter."""
        if opening := _FRONT_MATTER.match(self.text):
            closed = _FRONT_MATTER_LINES.match(self.text, opening.end())
            return closed.end() if closed else self.ahead.paragraph_end(opening.end())
        title = _TITLE_BLOCK.match(self.text)
        return title.end() - 1 if title else 0

    def _mask_indents(self) -> None:
        """CommonMark takes an indented paragraph for code; a student means a paragraph."""
        if "\t" not in self.text and "  " not in self.text:
            return
        for found in _INDENTED.finditer(self.text):
            line = self.shadow.builder.source[found.end() : found.end(1)]
            signs = len(_CODE_SIGNS.findall(line))
            is_prose = (starts_afresh(line) and not signs) or len(line.split()) > 8 + 8 * signs
            is_first_line = "\t" in found[0] or len(found[0]) > 3
            if is_prose and is_first_line and not _LIST_MARKER.match(line):
                self.shadow.mask(*found.span(), "indent")

    def _mask(self, found: re.Match[str]) -> int:
        """Returns where to go on."""
        shadow, (start, end) = self.shadow, found.span()
        match found.lastgroup:
            case "escape" | "autolink":
                return end
            case "less_than":
                return shadow.defuse(start, end)
            case "footnote" if self.shadow.starts_line(start, _CONTAINER_MARKS):
                closer = self.ahead.find(_FOOTNOTE_END, end)
                return shadow.mask(start, closer.start() if closer else end, "block")
            case "footnote":
                return shadow.mask(start, end - 1, "note")
            case "caption":
                return shadow.mask(found.start("caption_line"), end, "block")
            case "wikilink":
                shadow.mask(end - 2, end)
                return shadow.mask(start, max(found.end("target"), start + 2), "link")
            case "subscript" | "superscript":
                shadow.mask(start, start + 1)
                return shadow.mask(end - 1, end)
            case "span":
                shadow.mask(end - 1, end)
                return shadow.mask(start, start + 1)
            case "cross_reference":
                return shadow.mask(start, end, "stand-in", cross_reference(found[0][1:]))
            case "backticks" | "tildes":
                return self._mask_code(start, end)
            case "display":
                closer = self.ahead.find_in_paragraph(_DISPLAY, end)
                return shadow.mask(start, closer.end() if closer else end, "gap")
            case "dollar":
                formula_end = self.ahead.formula_end(start)
                if formula_end is None or self.text[formula_end - 2].isspace():
                    return end
                return shadow.mask(start, formula_end, "stand-in", FORMULA)
            case "tex_environment":
                closer = self.ahead.find_in_paragraph(_ENVIRONMENT_END, end)
                return shadow.mask(start, closer.end() if closer else end, "gap")
            case "highlight":
                if closer := self.ahead.find_in_paragraph(_HIGHLIGHT_END, end):
                    shadow.mask(*closer.span())
                    shadow.mask(start, end)
                return end
            case "html_comment":
                closer = self.ahead.find(_HTML_COMMENT_MARK, end)
                return self._mask_comment(found, closer if closer and closer[0] == "-->" else None)
            case "comment":
                closer = self.ahead.find_in_paragraph(_COMMENT_MARK, end)
                if not closer and self.shadow.starts_line(start, _CONTAINER_MARKS):
                    closer = self.ahead.find(_COMMENT_MARK, end)
                    closer = closer if closer and not self.shadow.rest_of_line(closer.end()) else None
                return self._mask_comment(found, closer)
            case "tag":
                return self._mask_element(found)
            case rule:
                return shadow.mask(start, end, _MASKS[str(rule)])

    def _mask_comment(self, opener: re.Match[str], closer: re.Match[str] | None) -> int:
        if closer:
            self.shadow.builder.comments.append(Comment(opener.start(), self.text[opener.end() : closer.start()]))
        return self.shadow.mask(opener.start(), (closer or opener).end(), "gap")

    def _mask_element(self, tag: re.Match[str]) -> int:
        name, is_opening = tag["element"].lower(), tag[0][1] != "/"
        if is_opening and name in _HIDDEN_ELEMENTS:
            kind = _HIDDEN_ELEMENTS[name]
            find = self.ahead.find if kind == "block" else self.ahead.find_in_paragraph
            closer = find(re.compile(f"<(/?){name}\\b[^<>]{{0,200}}>", re.IGNORECASE), tag.end())
            if closer and closer[1]:
                return self.shadow.mask(tag.start(), closer.end(), kind, CODE)
        kind = _TAGS.get(name, "markup")
        return self.shadow.mask(*tag.span(), kind if is_opening or kind == "block" else "markup")

    def _mask_code(self, start: int, end: int) -> int:
        mark, length = self.text[start], min(end - start, 8)
        if (
            length >= 3
            and self.shadow.starts_line(start, _CONTAINER_MARKS)
            and mark not in (info := self.shadow.rest_of_line(end))
        ):
            fence = re.compile(rf"\n[ \t>]*+{mark}{{{length},}}+(.*)")
            closer = self.ahead.find(fence, end)
            # A fence that names a language opens the next block: this one is still being typed.
            if closer and not closer[1].strip():
                return self.shadow.mask(start, closer.end(), "block")
            return self.shadow.mask(start, end + (len(info) if " " not in info else 0), "block")
        # In the middle of a word, a backtick is somebody's apostrophe.
        if mark == "`" and not self.text[start - 1 : start].isalpha() and (code_end := self.ahead.code_end(start, end)):
            return self.shadow.mask(start, code_end, "stand-in", CODE)
        return self.shadow.defuse(start, end)
