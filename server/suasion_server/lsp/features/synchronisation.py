"""Follows the documents as they are opened, edited, closed, renamed and deleted."""

from pathlib import Path

from lsprotocol import types

from suasion_server.choices.store import StoreError
from suasion_server.lsp.document import Document, path_of
from suasion_server.lsp.server import server
from suasion_server.lsp.session import Session
from suasion_server.positions import LineIndex

_ANY_FILE = types.FileOperationRegistrationOptions(
    [types.FileOperationFilter(types.FileOperationPattern("**"), "file")]
)


@server.on(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    session.open(Document(item.uri, item.language_id, item.text, item.version))


@server.on(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    if not (document := session.document(params.text_document.uri)):
        return
    for change in params.content_changes:
        start, end = 0, len(document.text)
        if isinstance(change, types.TextDocumentContentChangePartial):
            lines = LineIndex(document.text, session.client.encoding)
            start, end = (lines.offset(at.line, at.character) for at in (change.range.start, change.range.end))
        document.text = document.text[:start] + change.text + document.text[end:]
    document.version, document.is_gone = params.text_document.version, False
    session.analyse(document, after_pause=True)


@server.on(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(session: Session, params: types.DidCloseTextDocumentParams) -> None:
    session.close(params.text_document.uri)


@server.on(types.WORKSPACE_DID_DELETE_FILES, _ANY_FILE)
def did_delete(session: Session, params: types.DeleteFilesParams) -> None:
    # The file's choices are kept: it may come back from the bin.
    for path in filter(None, (path_of(file.uri) for file in params.files)):
        _set_gone(session, path, True)


@server.on(types.WORKSPACE_DID_RENAME_FILES, _ANY_FILE)
def did_rename(session: Session, params: types.RenameFilesParams) -> None:
    for file in params.files:
        if (old := path_of(file.old_uri)) and (new := path_of(file.new_uri)):
            try:
                session.store.move(old, new)
            except StoreError as error:
                session.tell([str(error)])
            _set_gone(session, old, True)
            _set_gone(session, new, False)


def _set_gone(session: Session, file_or_folder: Path, is_gone: bool) -> None:
    for document in session.documents:
        if document.path and document.path.is_relative_to(file_or_folder):
            document.is_gone = is_gone
            session.analyse(document)
