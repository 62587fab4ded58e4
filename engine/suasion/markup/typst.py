"""Typst: a recursive parser for its markup, and for as much of its code as it takes to find where that ends."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from suasion.markup.builder import CODE, FORMULA, UNKNOWN, ScanBuilder, cross_reference
from suasion.markup.limits import check_depth
from suasion.markup.lines import Comment, Scan
from suasion.markup.lookahead import Lookahead, compile_rules
from suasion.markup.shadow import MaskKind, Shadow

_NAME = r"[a-zA-Z_](?:[\w-]*\w)?"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_EITHER_MODE = {"line_comment": r"//.*", "block_comment": r"/\*", "raw": r"``*+", "math": r"\$", "opening": r"\["}
_MARKUP = compile_rules(
    newline=r"\n(?P<blank>(?:[ \t]*+\n)++)?",
    url=r":(?:(?<=http:)|(?<=https:))//[^\s<>\[\]]*+",
    **_EITHER_MODE,
    closing=r"\]",
    code=r"#(?=[\w(\[{\"])",
    code_point=r"\\u\{(?P<hex>[0-9a-fA-F]{1,5})\}",
    line_break=r"\\(?!\S)",
    escape=r"\\.",
    strong=r"\*(?:(?<![a-zA-Z0-9]\*)|(?![a-zA-Z0-9]))",
    emphasis=r"_(?:(?<![a-zA-Z0-9]_)|(?![a-zA-Z0-9]))",
    label=r"<[\w:.-]++>",
    reference=r"@(?<![a-zA-Z0-9]@)(?P<key>\w[\w-]*+(?:[:.][\w-]++)*+)(?:\[[^\[\]\n]*+\])?",
    tie=r"~",
    dash=r"-(?:--?|\?)",
)
_CODE = compile_rules(
    **_EITHER_MODE,
    string=_STRING,
    quote=r'"[^\n]*+',
    parenthesis=r"\(",
    brace=r"\{",
    closing=r"\]",
    closing_parenthesis=r"\)",
    closing_brace=r"\}",
    semicolon=";",
    newline=r"\n",
)
_SHORTHANDS = {"~": "\u00a0", "--": "–", "---": "—", "-?": ""}
_LINE_START = re.compile(r"([ \t]*+)(?:(?P<heading>=++)(?=\s|\Z)|(?P<item>[-+]|\d++\.|/)(?=[ \t]))?")
_HEAD = re.compile(rf"(?:context +)?(?:(?P<name>{_NAME}(?:\.{_NAME})*)|(?P<string>{_STRING}))?")
_METHOD = re.compile(rf"\.{_NAME}(?=\()")
_ELSE = re.compile(r" *else\b")
# Code inside brackets is indented, so this is the essay going on below a bracket that is not closed yet.
_PROSE_RESUMES = re.compile(r"\n(?:[ \t]*+\n[^\s)\]}/]|\n?[ \t]*+[A-Z][a-z']*+,? \w)")
_DEFINITION = re.compile(rf'#let ({_NAME}) *= *["\[](\w[^"\[\]#\\*_$\r\n]{{0,80}})["\]]')
_LABEL = re.compile(r"<(?<![(,]<)(?<!, <)([\w:.-]++)>")
_COMMENT_MARK = re.compile(r"/\*|\*/")
_RAW_FENCE = re.compile(r"```++(\w?)")

_STATEMENTS = frozenset({"let", "set", "show", "import", "include"})
_CONTROL_FLOW = frozenset({"if", "for", "while"})
_WITHOUT_PROSE: dict[str, MaskKind] = {
    **dict.fromkeys(("figure", "table", "grid", "bibliography", "outline", "title", "line"), "block"),
    **dict.fromkeys(("pagebreak", "colbreak", "parbreak", "v"), "block"),
    **dict.fromkeys(("image", "strike", "hide", "place", "metadata", "todo", "super", "counter", "lorem"), "gap"),
    **dict.fromkeys(("linebreak", "h"), "line-break"),
    "footnote": "note",
}
# How the markup before and after a function's content is masked. These take it as a plain argument too.
_AROUND_PROSE: dict[str, tuple[MaskKind, MaskKind]] = {
    **dict.fromkeys(("emph", "strong", "text", "underline", "highlight", "smallcaps", "box"), ("markup", "markup")),
    **dict.fromkeys(("align", "block", "par", "pad", "rect", "columns", "page"), ("block", "block")),
    **dict.fromkeys(("list", "enum"), ("item", "block")),
    "heading": ("heading", "block"),
    "quote": ("stand-in", "stand-in"),
}

Range = tuple[int, int]


@dataclass
class _Call:
    """`contents` are the blocks after the parentheses; `arguments` are the unnamed contents and strings inside."""

    name: str
    start: int
    end: int
    contents: list[Range] = field(default_factory=list)
    arguments: list[Range] = field(default_factory=list)


def scan(source: str) -> Scan:
    shadow = Shadow(ScanBuilder(source))
    _Parser(shadow).markup(0, depth=0)
    shadow.emit(0, len(source))
    return shadow.builder.finish()


class _Parser:
    """Never goes back: what is hidden is masked once it closes, so half-typed markup hides nothing after it."""

    def __init__(self, shadow: Shadow) -> None:
        self.shadow, self.text = shadow, shadow.plain
        self.ahead = Lookahead(self.text)

    def markup(self, position: int, depth: int) -> int:
        """Reads to the bracket that closes a content block, and returns its offset, or that of the end."""
        check_depth(depth)
        position, line_kind = self._start_line(position)
        open_brackets = 0
        while found := _MARKUP.search(self.text, position):
            start, position = found.span()
            match found.lastgroup:
                case "newline":
                    ends_item = line_kind == "item" and self.text[position : position + 1] not in " \t"
                    if found["blank"] or line_kind == "heading" or ends_item:
                        self.shadow.mask(start, position, "block")
                        line_kind, open_brackets = None, 0
                    position, opened = self._start_line(position)
                    line_kind = opened or line_kind
                case "opening":
                    open_brackets += 1
                case "closing" if depth and not open_brackets:
                    return start
                case "closing":
                    open_brackets = max(open_brackets - 1, 0)
                case "code":
                    position = self._expression(start, depth)
                case _:
                    position = self._inline(found)
        return len(self.text)

    def _start_line(self, position: int) -> tuple[int, MaskKind | None]:
        found = _LINE_START.match(self.text, position)
        if not found or found.lastgroup is None:
            return position, None
        kind: MaskKind = "heading" if found["heading"] else "item"
        return self.shadow.mask(position, found.end(), kind), kind

    def _inline(self, found: re.Match[str]) -> int:
        """Masks markup that holds no other, and returns where to go on."""
        shadow, (start, end) = self.shadow, found.span()
        match found.lastgroup:
            case "line_comment":
                return self._comment(start, end, end)
            case "block_comment":
                closer = self._comment_ends.get(start)
                return self._comment(start, closer - 2, closer) if closer else shadow.mask(start, end)
            case "raw":
                return self._raw(start, end)
            case "math":
                if formula_end := self.ahead.formula_end(start):
                    is_display = self.text[end].isspace() and self.text[formula_end - 2].isspace()
                    return shadow.mask(start, formula_end, "gap" if is_display else "stand-in", FORMULA)
            case "code_point":
                shadow.mask(start, end, "escape", chr(int(found["hex"], 16)))
            case "line_break":
                shadow.mask(start, end, "line-break")
            case "escape":
                shadow.mask(start, start + 1)
            case "strong" | "emphasis":
                shadow.mask(start, end)
            case "label":
                shadow.mask(start, end, "gap")
            case "reference" if found["key"] in self._labels or found["key"].startswith(
                ("fig:", "tab:", "sec:", "eq:")
            ):
                shadow.mask(start, end, "stand-in", cross_reference(found["key"]))
            case "reference":
                shadow.mask(start, end, "citation")
            case "tie" | "dash":
                shadow.mask(start, end, "escape", _SHORTHANDS[found[0]])
        return end

    def _comment(self, start: int, text_end: int, end: int) -> int:
        self.shadow.builder.comments.append(Comment(start, self.text[start + 2 : text_end]))
        return self.shadow.mask(start, end, "gap")

    def _raw(self, start: int, end: int) -> int:
        if end - start >= 3:
            closer = self.ahead.find(_RAW_FENCE, end)
            # A fence that names a language opens the next block: this one is still being typed.
            if closer and not closer[1]:
                is_block = self.text.find("\n", end, closer.start()) >= 0
                return self.shadow.mask(start, closer.end(), "block" if is_block else "stand-in", CODE)
        elif end - start == 1 and (code_end := self.ahead.code_end(start, end)):
            return self.shadow.mask(start, code_end, "stand-in", CODE)
        return self.shadow.mask(start, end)

    def _expression(self, start: int, depth: int) -> int:
        """Reads the code after the `#` at `start`."""
        head = _HEAD.match(self.text, start + 1)
        assert head, "every part of the pattern is optional"
        call = _Call(head["name"] or "", start, head.end())
        if call.name in _STATEMENTS or call.name in _CONTROL_FLOW:
            return self._code(call, depth + 1, is_statement=True, hide=True)
        if head["string"]:
            call.contents.append((head.start("string") + 1, head.end() - 1))
        elif not call.name and self.text.startswith("{", call.end):
            call.end += 1
            return self._code(call, depth + 1, hide=True)
        while True:
            if self.text.startswith("(", call.end):
                call.end += 1
                call.end = self._code(call, depth + 1)
            elif self.text.startswith("[", call.end):
                end = self.markup(call.end + 1, depth + 1)
                call.contents.append((call.end + 1, end))
                call.end = end + 1
            elif method := _METHOD.match(self.text, call.end):
                call.end = method.end()
            else:
                break
        call.end += self.text.startswith(";", call.end)
        if call.end > len(self.text):
            self.shadow.mask(start, call.contents[-1][0] if call.contents else start + 1)
            return len(self.text)
        self._mask_call(call)
        return call.end

    def _code(self, call: _Call, depth: int, *, is_statement: bool = False, hide: bool = False) -> int:
        """Reads from `call.end` past the closing bracket, or to the end of a statement, and returns that offset."""
        position, level = call.end, 0 if is_statement else 1
        while found := _CODE.search(self.text, position):
            start, position = found.span()
            closes_block = False
            match found.lastgroup:
                case "opening":
                    end = self.markup(position, depth + level)
                    if end == len(self.text):
                        # The block is still open: the rest was prose, and only what came before it is hidden.
                        self.shadow.mask(call.start, position)
                        call.contents.append((position, end))
                        return end if hide else end + 1
                    self._note_argument(call, level, position, end)
                    position, closes_block = end + 1, True
                case "string":
                    self._note_argument(call, level, start + 1, position - 1)
                case "parenthesis" | "brace":
                    level += 1
                    check_depth(depth + level)
                case "closing_parenthesis" | "closing_brace":
                    level, closes_block = max(level - 1, 0), found[0] == "}"
                case "closing":
                    position = start
                    break
                case "newline" if not level or _PROSE_RESUMES.match(self.text, start):
                    position = start
                    break
                case "semicolon" if not level:
                    break
                case "line_comment" | "block_comment" | "raw" | "math":
                    position = self._inline(found)
            is_complete = closes_block and call.name in _CONTROL_FLOW and not _ELSE.match(self.text, position)
            if not level and (is_complete or not is_statement):
                break
        else:
            position = len(self.text)
        return self.shadow.mask(call.start, position, "gap") if hide else position

    def _note_argument(self, call: _Call, level: int, start: int, end: int) -> None:
        if level == 1 and not self.text[max(start - 20, 0) : start - 1].rstrip().endswith(":"):
            call.arguments.append((start, end))

    def _mask_call(self, call: _Call) -> None:
        shadow, name = self.shadow, call.name
        # Named arguments come first, so a short look suffices.
        code = self.text[call.start : min(call.end, call.start + 200)].replace(" ", "")
        visible = call.contents or (call.arguments if name in _AROUND_PROSE or name == "link" else [])
        if kind := _WITHOUT_PROSE.get(name):
            shadow.mask(call.start, call.end, kind)
        elif name == "cite":
            shadow.mask(call.start, call.end, "author" if 'form:"prose"' in code or '"author"' in code else "citation")
        elif visible:
            before, after = _AROUND_PROSE.get(name, ("link" if name == "link" else "markup", "markup"))
            if name == "quote" and "block:true" in code:
                before, after = "quote", "block"
            start = call.start
            for first, last in visible[-1:] if name == "link" else visible:
                shadow.mask(start, first, before, '"')
                start = last
            shadow.mask(start, call.end, after, '"')
        elif call.end == call.start + 1:
            return  # "#1" is not code that anybody means.
        elif code.endswith(")") and name and self._is_alone(call):
            shadow.mask(call.start, call.end, "gap")
        else:
            word = {"raw": CODE, "ref": cross_reference("")}.get(name) or self._definitions.get(name, UNKNOWN)
            shadow.mask(call.start, call.end, "stand-in", word)

    def _is_alone(self, call: _Call) -> bool:
        return self.shadow.starts_line(call.start) and not self.shadow.rest_of_line(call.end)

    @cached_property
    def _definitions(self) -> dict[str, str]:
        return dict(_DEFINITION.findall(self.shadow.builder.source))

    @cached_property
    def _labels(self) -> frozenset[str]:
        return frozenset(_LABEL.findall(self.text))

    @cached_property
    def _comment_ends(self) -> dict[int, int]:
        """Block comments nest."""
        ends, starts = {}, []
        for mark in _COMMENT_MARK.finditer(self.text):
            if mark[0] == "/*":
                starts.append(mark.start())
            elif starts:
                ends[starts.pop()] = mark.end()
        return ends
