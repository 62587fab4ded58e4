"""Markdown: CommonMark, with the habits of Pandoc, Quarto and Obsidian."""

from collections.abc import Iterable
from typing import Any

from pyromark import Markdown, Options

from suasion.markup.builder import ScanBuilder
from suasion.markup.limits import check_depth
from suasion.markup.lines import Role, Scan
from suasion.markup.markdown_extensions import mask_extensions
from suasion.markup.shadow import Shadow
from suasion.markup.shapes import is_label

_PARSER = Markdown(options=Options.ENABLE_TABLES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_TASKLISTS)
_HIDDEN_BLOCKS = frozenset({"CodeBlock", "HtmlBlock", "Table"})
_BLOCKS = _HIDDEN_BLOCKS | {"Paragraph", "Heading", "BlockQuote", "List", "Item"}


def scan(source: str) -> Scan:
    shadow = Shadow(ScanBuilder(source))
    mask_extensions(shadow)
    _Walker(shadow).walk()
    return shadow.builder.finish()


class _Walker:
    def __init__(self, shadow: Shadow) -> None:
        self.shadow, self.builder, self.text = shadow, shadow.builder, shadow.text
        self.open_tags: list[str] = []
        # How many tags were open outside the one whose content is not prose.
        self.hidden_from: int | None = None
        self.item_is_empty = False

    def walk(self) -> None:
        events: Iterable[tuple[Any, Any]] = _PARSER.events_with_range(self.text)
        # The parser cuts text at every bracket and star; adjoining parts are handed on as one.
        run_start = run_end = 0
        for event, span in events:
            start, end = span["start"], span["end"]
            kind, value = (event, "") if isinstance(event, str) else next(iter(event.items()))
            is_verbatim = kind == "Text" and self.hidden_from is None and value == self.text[start:end]
            if is_verbatim and start == run_end:
                run_end = end
                continue
            if run_start < run_end:
                self.shadow.emit(run_start, run_end)
                self.item_is_empty = False
            run_start, run_end = start if is_verbatim else end, end
            if kind == "Start":
                self._open(value, start, end)
            elif kind == "End":
                self._close()
            elif self.hidden_from is not None or is_verbatim:
                continue
            elif kind in ("SoftBreak", "HardBreak"):
                self.builder.end_line(start)
            elif kind == "Text" and self.text[start] == "&":
                self.builder.escape(value, start, end)

    def _open(self, tag: str | dict[str, Any], start: int, end: int) -> None:
        name = tag if isinstance(tag, str) else next(iter(tag))
        check_depth(len(self.open_tags))
        if self.hidden_from is None:
            is_struck_out = name == "Strikethrough" and self.text.startswith("~~", start)
            if name in _HIDDEN_BLOCKS or name == "Image" or is_struck_out:
                self.hidden_from = len(self.open_tags)
                self.builder.omit()
            elif name == "Link" and isinstance(tag, dict) and not tag[name]["dest_url"].startswith("#"):
                self.builder.link(start + 1)  # Past the bracket, where its words start.
            if name in _BLOCKS:
                self.item_is_empty = name == "Item" or (self.item_is_empty and name == "Paragraph")
                self.builder.begin(self._role(name, start, end))
        self.open_tags.append(name)

    def _close(self) -> None:
        name = self.open_tags.pop()
        if self.hidden_from == len(self.open_tags):
            self.hidden_from = None
        if name in _BLOCKS:
            self.item_is_empty = False
            self.builder.begin("apart")

    def _role(self, name: str, start: int, end: int) -> Role:
        if name == "Heading":
            # Dashes below a sentence are a rule, or a list that is being begun.
            title = self.text[start:end].rstrip().rpartition("\n")[0].strip()
            if not title or is_label(title, longest=12):
                return "heading"
        if self.item_is_empty:
            return "item"
        return "quote" if "BlockQuote" in self.open_tags else "apart"
