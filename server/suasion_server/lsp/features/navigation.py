"""Moves through the argument tree: up to what an element supports, and down to what supports it."""

from collections.abc import Callable

from lsprotocol import types

from suasion.argument import Argument
from suasion_server.lsp.server import server
from suasion_server.lsp.session import Session
from suasion_server.lsp.view import Json

Params = types.DefinitionParams | types.ReferenceParams | types.DocumentHighlightParams


def _above(argument: Argument, index: int) -> list[int]:
    parent = argument.elements[index].parent
    return [] if parent is None else [parent]


def _below(argument: Argument, index: int) -> list[int]:
    return sorted(argument.children[index] + argument.developments(index))


def _family(argument: Argument, index: int) -> list[int]:
    preview = argument.elements[index].preview
    return sorted({index, *_above(argument, index), *_below(argument, index), index if preview is None else preview})


def _relatives(session: Session, params: Params, find: Callable[[Argument, int], list[int]]) -> list[Json]:
    view = session.view(params.text_document.uri)
    if view is None or (index := view.element_at(params.position)) is None:
        return []
    return view.ranges(find(view.argument, index))


@server.on(types.TEXT_DOCUMENT_DEFINITION)
def definition(session: Session, params: types.DefinitionParams) -> list[Json]:
    return [{"uri": params.text_document.uri, "range": found} for found in _relatives(session, params, _above)]


@server.on(types.TEXT_DOCUMENT_REFERENCES)
def references(session: Session, params: types.ReferenceParams) -> list[Json]:
    return [{"uri": params.text_document.uri, "range": found} for found in _relatives(session, params, _below)]


@server.on(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
def family(session: Session, params: types.DocumentHighlightParams) -> list[Json]:
    return [{"range": found} for found in _relatives(session, params, _family)]
