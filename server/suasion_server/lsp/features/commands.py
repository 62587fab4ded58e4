"""The commands through which the writer overrules Suasion, and takes that back."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from suasion.coaching.verdicts import counted
from suasion_server.choices.choice import Choice
from suasion_server.choices.store import StoreError
from suasion_server.lsp.document import Document
from suasion_server.lsp.server import server
from suasion_server.lsp.session import Session

CHOOSE = "suasion.action.choose"
REVOKE = "suasion.action.revoke"


@server.on_command(CHOOSE)
def choose(session: Session, uri: str, kind: str, value: str, anchor: str = "null") -> None:
    try:
        choice = Choice.from_row(kind, value, anchor)
    except (ValueError, LookupError, TypeError) as error:
        raise JsonRpcInvalidParams("That is not a choice that Suasion offers.") from error

    def add(document: Document) -> None:
        if document.path:
            session.store.add(document.path, choice)
        else:
            number = max((other.id for other in document.unsaved_choices), default=0) + 1
            document.unsaved_choices.append(replace(choice, id=number))

    _change(session, uri, add)


@server.on_command("suasion.action.setFile")
def set_file(session: Session, uri: str, switch: str) -> None:
    choose(session, uri, "file", switch)


@server.on_command(REVOKE)
def revoke(session: Session, uri: str, number: int) -> None:
    _remove(session, uri, lambda history: [choice for choice in history if choice.id == number])


@server.on_command("suasion.action.undo")
def undo(session: Session, uri: str) -> None:
    _remove(session, uri, lambda history: history[-1:])


@server.on_command("suasion.action.reset")
def reset(session: Session, uri: str) -> None:
    _remove(session, uri, lambda history: history)


@server.on_command("suasion.action.pause")
def pause(session: Session, is_paused: bool | None = None) -> None:
    session.is_paused = not session.is_paused if is_paused is None else bool(is_paused)
    session.analyse_all()


def _remove(session: Session, uri: str, pick: Callable[[Sequence[Choice]], Sequence[Choice]]) -> None:
    def remove(document: Document) -> None:
        picked = pick(session.store.load(document.path).history if document.path else document.unsaved_choices)
        if not picked:
            session.client.show("There is nothing to undo in this file.")
            return
        if document.path:
            session.store.remove(document.path, [choice.id for choice in picked])
        document.unsaved_choices = [choice for choice in document.unsaved_choices if choice not in picked]
        session.client.show(f"Undone: {picked[0].describe() if len(picked) == 1 else counted(len(picked), 'choice')}.")

    _change(session, uri, remove)


def _change(session: Session, uri: str, change: Callable[[Document], None]) -> None:
    if (document := session.document(uri)) is None:
        raise JsonRpcInvalidParams("That document is not open.")
    try:
        change(document)
    except StoreError as error:
        session.client.show(f"That was not saved. {error}", types.MessageType.Error)
    session.analyse(document)
