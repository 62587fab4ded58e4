"""An open document. Only the event loop touches it."""

import asyncio
from dataclasses import dataclass, field
from pathlib import Path

from pygls.uris import to_fs_path, uri_scheme

from suasion.coaching.comparison import Draft
from suasion.markup import syntax_for
from suasion_server.choices.choice import Choice
from suasion_server.lsp.outcome import Outcome
from suasion_server.lsp.view import View
from suasion_server.positions import LineIndex

_SYNTAX_OF_LANGUAGE = {
    **dict.fromkeys(("markdown", "pandoc", "quarto", "rmd"), "markdown"),
    **dict.fromkeys(("latex", "tex", "plaintex"), "latex"),
    "typst": "typst",
}
# Other schemes are copies that the writer cannot edit, such as the old side of a diff.
_EDITABLE_SCHEMES = ("file", "untitled", "vscode-remote", "vscode-vfs")
_COMMIT_LANGUAGES = ("git-commit", "gitcommit", "git-rebase", "gitrebase", "scminput")


def path_of(uri: str) -> Path | None:
    name = to_fs_path(uri) if uri.startswith("file:") else None
    # Neovim's unnamed buffers are all "file://".
    return path if name and (path := Path(name)).name else None


@dataclass(eq=False)
class Document:
    uri: str
    language: str
    text: str
    version: int
    outcome: Outcome | None = None
    # Once taken for an essay, it stays one, so that highlights do not blink.
    is_accepted: bool = False
    # Deleted or renamed on disk, and not edited since.
    is_gone: bool = False
    as_opened: Draft | None = None
    # A document without a path has nothing to store its choices under.
    unsaved_choices: list[Choice] = field(default_factory=list)
    # Set while `outcome` answers everything that has happened to the document.
    settled: asyncio.Event = field(default_factory=asyncio.Event)
    _view: View | None = None

    @property
    def path(self) -> Path | None:
        return path_of(self.uri)

    @property
    def syntax(self) -> str:
        return _SYNTAX_OF_LANGUAGE.get(self.language) or syntax_for(self.uri) or "text"

    @property
    def is_writers_own(self) -> bool:
        return uri_scheme(self.uri) in _EDITABLE_SCHEMES and self.language not in _COMMIT_LANGUAGES

    def view(self, encoding: str) -> View | None:
        outcome = self.outcome
        if outcome is None or outcome.analysis.argument is None:
            self._view = None
        elif self._view is None or self._view.outcome is not outcome or self._view.lines.text is not self.text:
            lines = outcome.lines if outcome.lines.text is self.text else LineIndex(self.text, encoding)
            self._view = View(outcome, outcome.analysis.argument, lines)
        return self._view
