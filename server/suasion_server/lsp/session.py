"""The server's state: the open documents, the user's settings, and the way from an edit to its outcome."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from lsprotocol import types
from pygls.workspace import Workspace

from suasion.analyzer import Analysis
from suasion_server.checking import Source
from suasion_server.choices.choice import Choices
from suasion_server.choices.store import Store
from suasion_server.lsp.client import Client
from suasion_server.lsp.document import Document, path_of
from suasion_server.lsp.outcome import Outcome, Snapshot, Worker
from suasion_server.lsp.publishing import publish
from suasion_server.lsp.scheduler import Scheduler
from suasion_server.lsp.view import View
from suasion_server.positions import LineIndex
from suasion_server.review_sections import draft_of
from suasion_server.settings import Settings, overlay

# Less text than this is too little to hold the gate to its first verdict.
_ACCEPTED_WORDS = 40


class Session:
    def __init__(self, client: Client, workspace: Workspace, initial_settings: Any) -> None:
        self.client, self._workspace = client, workspace
        self.store = Store()
        self.scheduler = Scheduler(Worker(self.store), self._snapshot, self._deliver)
        self.is_paused = False
        self._documents: dict[str, Document] = {}
        self._initial, self._initial_problems = overlay(Settings(), initial_settings)
        self.settings = self._initial
        self._told: set[str] = set()

    @property
    def documents(self) -> list[Document]:
        return list(self._documents.values())

    def document(self, uri: str) -> Document | None:
        return self._documents.get(unquote(uri))

    def view(self, uri: str) -> View | None:
        document = self.document(uri)
        return document.view(self.client.encoding) if document else None

    async def settled_view(self, uri: str) -> View | None:
        """Waits for the analysis of the newest text."""
        while (document := self.document(uri)) and not document.settled.is_set():
            self.scheduler.hurry(document)
            await document.settled.wait()
        return self.view(uri)

    async def first_view(self, uri: str) -> View | None:
        """Waits only if the document has never been analysed."""
        document = self.document(uri)
        return await self.settled_view(uri) if document and not document.outcome else self.view(uri)

    def open(self, document: Document) -> None:
        self.close(document.uri)
        self._documents[unquote(document.uri)] = document
        self.analyse(document)

    def close(self, uri: str) -> None:
        if document := self._documents.pop(unquote(uri), None):
            self.scheduler.forget(document)
            document.settled.set()
            self.client.protocol.notify(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, {"uri": uri, "diagnostics": []})

    def analyse(self, document: Document, *, after_pause: bool = False) -> None:
        if silence := self._reason_for_silence(document):
            self.scheduler.forget(document)
            self._deliver(document, Outcome(document.version, LineIndex(""), silence, self.settings))
        else:
            delay = (document.outcome.settings if document.outcome else self.settings).debounce_ms
            self.scheduler.request(document, delay if after_pause else 0)

    def analyse_all(self) -> None:
        for document in self.documents:
            self.analyse(document)

    def configure(self, given: Any) -> None:
        """`given` goes on top of the settings that the client started with."""
        settings, problems = overlay(self._initial, given)
        self.tell(self._initial_problems + problems)
        if settings != self.settings:
            self.settings = settings
            self.analyse_all()
        self.scheduler.preload(settings)

    def tell(self, problems: Iterable[str]) -> None:
        """Each problem is told once, and those found together share one message."""
        if new := [problem for problem in dict.fromkeys(problems) if problem not in self._told]:
            self._told.update(new)
            self.client.show("Suasion: " + " ".join(new), types.MessageType.Warning)

    def _reason_for_silence(self, document: Document) -> Analysis | None:
        if self.is_paused:
            return Analysis("paused", "Suasion is paused.")
        if document.is_gone:
            return Analysis("gone", "This file was deleted or renamed.")
        if not document.is_writers_own:
            return Analysis("skipped", "Suasion leaves commit messages and read-only copies alone.")
        return None

    def _snapshot(self, document: Document) -> Snapshot:
        folders = [folder.uri for folder in self._workspace.folders.values()] or [self._workspace.root_uri or ""]
        roots: tuple[Path, ...] = tuple(filter(None, map(path_of, folders)))
        return Snapshot(
            source=Source(document.text, document.syntax, document.path),
            version=document.version,
            encoding=self.client.encoding,
            settings=self.settings,
            roots=roots,
            unsaved_choices=Choices(tuple(document.unsaved_choices)),
            is_accepted=document.is_accepted,
            uri=document.uri,
        )

    def _deliver(self, document: Document, outcome: Outcome) -> None:
        previous, document.outcome = document.outcome, outcome
        document.settled.set()
        publish(self.client, document, outcome, previous)
        self.tell(outcome.problems)
        argument = outcome.analysis.argument
        if argument and len(argument.essay.words) >= _ACCEPTED_WORDS and outcome.choices.file_switch != "on":
            document.is_accepted = True
        elif outcome.analysis.status == "empty":
            document.is_accepted = False
        document.as_opened = document.as_opened or draft_of(outcome.analysis)
