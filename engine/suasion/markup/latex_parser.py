"""Parses the commands and groups of one LaTeX passage, and says which ranges are markup."""

import re
import unicodedata
from functools import cache
from typing import Any, NamedTuple

from pylatexenc.latex2text import get_default_latex_context_db  # type: ignore[import-untyped]
from pylatexenc.latexwalker import LatexCharsNode, LatexGroupNode, LatexMacroNode, LatexToken, LatexWalker  # type: ignore[import-untyped]
from pylatexenc.macrospec import LatexContextDb, MacroSpec, MacroStandardArgsParser  # type: ignore[import-untyped]

from suasion.markup.latex_commands import ACCENTS, COMMANDS
from suasion.markup.limits import check_depth
from suasion.markup.shadow import MaskKind

# pylatexenc has no type information.
Node = Any

_PLAIN_RUN = re.compile(r"[^\\{}\[\]]+")
_ARGUMENT_START = re.compile(r"[^\s\\]|\\(?!\Z)")
_ACCENTED = re.compile(r"\s*\{?\\?([a-zA-Z])\s*\}?")


class Markup(NamedTuple):
    """A range of the passage. Without a kind, it is a command that the writer defined, and `word` is its name."""

    start: int
    end: int
    kind: MaskKind | None = "markup"
    word: str = ""


def find_markup(passage: str) -> tuple[Markup, ...]:
    found: list[Markup] = []
    _walk(_Walker(passage).get_latex_nodes()[0], passage, found)
    return tuple(found)


@cache
def _context() -> LatexContextDb:
    arguments = {name: command.arguments for name, command in COMMANDS.items()} | dict.fromkeys(ACCENTS, "{")
    context = LatexContextDb()
    macros = [
        MacroSpec(name, MacroStandardArgsParser(spec, optional_arg_no_space=True)) for name, spec in arguments.items()
    ]
    context.add_context_category("essay", macros=macros)
    context.set_unknown_macro_spec(MacroSpec("", MacroStandardArgsParser("[", optional_arg_no_space=True)))
    return context


class _Walker(LatexWalker):  # type: ignore[misc]
    def __init__(self, passage: str) -> None:
        super().__init__(passage, latex_context=_context())
        self._depth = 0

    def get_token(self, pos: int, **options: Any) -> LatexToken:
        # The library would make a token of each character, which is a hundred times slower.
        if run := _PLAIN_RUN.match(self.s, pos):
            return LatexToken("char", run[0], pos, len(run[0]), "")
        # Whole environments are masked by now: any `\begin` that is left is half-typed.
        return super().get_token(pos, **{**options, "environments": False})

    def get_latex_expression(self, pos: int, **options: Any) -> Any:
        """A required argument: a group, a command, or else one character."""
        # One that is missing must not raise: the library would parse the arguments before it again, at every level.
        found = _ARGUMENT_START.search(self.s, pos)
        start, text = (found.start(), found[0]) if found else (len(self.s), "")
        if text in ("{", "}", "\\"):
            return super().get_latex_expression(start, **options)
        return LatexCharsNode(text, pos=start, len=len(text)), start, len(text)

    def get_latex_nodes(self, *arguments: Any, **options: Any) -> Any:
        check_depth(self._depth)
        self._depth += 1
        try:
            return super().get_latex_nodes(*arguments, **options)
        finally:
            self._depth -= 1


def _walk(nodes: list[Node], passage: str, found: list[Markup]) -> None:
    index = 0
    while index < len(nodes):
        node = nodes[index]
        index += 1
        if isinstance(node, LatexGroupNode):
            _wrap(Markup(node.pos, node.pos), node, "markup", passage, found)
        elif isinstance(node, LatexMacroNode) and (node.macroname in COMMANDS or node.macroname in ACCENTS):
            _known_command(node, passage, found)
        elif isinstance(node, LatexMacroNode):
            first = index
            if node.macroname == "def":
                # Its name and its parameters come before its body.
                index += sum(not isinstance(part, LatexGroupNode) for part in nodes[index : index + 2])
            while index < len(nodes) and isinstance(nodes[index], LatexGroupNode):
                index += 1
            _other_command(node, nodes[first:index], passage, found)


def _known_command(node: Node, passage: str, found: list[Markup]) -> None:
    start, end = node.pos, node.pos + node.len
    last = node.nodeargd.argnlist[-1] if node.nodeargd and node.nodeargd.argnlist else None
    if node.macroname in ACCENTS:
        letter = _ACCENTED.fullmatch(passage, start + 2, end)
        text = unicodedata.normalize("NFC", letter[1] + ACCENTS[node.macroname]) if letter else ""
        found.append(Markup(start, end, "escape", text))
        return
    command = COMMANDS[node.macroname]
    if command.closing and isinstance(last, LatexGroupNode):
        _wrap(Markup(start, start, command.kind, command.word), last, command.closing, passage, found)
    elif command.arguments.endswith("{") and not isinstance(last, LatexGroupNode):
        # The argument is still to be typed, and the next letter is not it.
        found.append(Markup(start, last.pos if last and last.len == 1 else end))
    else:
        found.append(Markup(start, end, command.kind, command.word))


def _other_command(node: Node, arguments: list[Node], passage: str, found: list[Markup]) -> None:
    start, name = node.pos, node.macroname
    end = (arguments[-1].pos + arguments[-1].len) if arguments else start + node.len
    if name in ("def", "begin", "end") or not name.isalpha():
        found.append(Markup(start, end))
    elif symbol := _symbol(name):
        found.append(Markup(start, start + node.len, "escape", symbol))
        _walk(arguments, passage, found)
    elif arguments and arguments[-1].nodelist:
        # A command of the writer's own is taken to print its last argument.
        _wrap(Markup(start, start), arguments[-1], "markup", passage, found)
    else:
        # TeX would swallow the space after the name; a writer who leaves one means it.
        found.append(Markup(start, start + len(passage[start:end].rstrip()), None, name))


def _wrap(opening: Markup, group: Node, closing: MaskKind, passage: str, found: list[Markup]) -> None:
    """Masks up to the group's opening brace, and its closing one."""
    end = group.pos + group.len
    found.append(opening._replace(end=group.pos + 1))
    _walk(group.nodelist, passage, found)
    if passage[end - 1] == "}":
        found.append(Markup(end - 1, end, closing, opening.word))


def _symbol(name: str) -> str:
    """What a command such as `\\ss` or `\\textemdash` prints."""
    text = getattr(_symbols().get_macro_spec(name), "simplify_repl", None)
    return text if isinstance(text, str) and len(text) == 1 else ""


_symbols = cache(get_default_latex_context_db)
