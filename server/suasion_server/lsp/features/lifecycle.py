"""Starting, configuring and stopping."""

import os
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import psutil
from lsprotocol import types

from suasion_server.lsp.client import Client
from suasion_server.lsp.server import server
from suasion_server.lsp.session import Session
from suasion_server.project import FILE_NAME
from suasion_server.settings import KEYS

_SECTION = "suasion"


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    encoding = types.PositionEncodingKind(server.workspace.position_encoding).value
    given = params.initialization_options
    given = given.get(_SECTION, given) if isinstance(given, dict) else given
    server.session = Session(Client(server.protocol, params.capabilities, encoding), server.workspace, given)
    if params.process_id and params.process_id > 0:
        threading.Thread(target=_exit_with, args=[params.process_id], daemon=True).start()


def _exit_with(editor: int) -> None:
    """An editor that we cannot see, as from inside a container, is known to have gone when its pipe closes."""
    with suppress(psutil.Error):
        psutil.Process(editor).wait()
        os._exit(1)


@server.on(types.INITIALIZED)
def initialized(session: Session, _: types.InitializedParams) -> None:
    if session.client.has_configuration:
        _pull_settings(session)
    else:
        session.configure(None)
    if session.client.watches_files:
        watchers = {"watchers": [{"globPattern": f"**/{FILE_NAME}"}]}
        registration = types.Registration(FILE_NAME, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, watchers)
        server.client_register_capability(types.RegistrationParams([registration]))


@server.on(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
def did_change_configuration(session: Session, params: types.DidChangeConfigurationParams) -> None:
    pushed = params.settings if isinstance(params.settings, dict) else {}
    if _SECTION in pushed:
        session.configure(pushed[_SECTION])
    elif pushed.keys() & KEYS.keys():
        session.configure(pushed)
    elif session.client.has_configuration:
        _pull_settings(session)
    else:
        session.configure(None)


def _pull_settings(session: Session) -> None:
    def answered(answer: Future[Any]) -> None:
        if not answer.cancelled():
            session.configure(None if answer.exception() else next(iter(answer.result() or ()), None))

    request = types.ConfigurationParams([types.ConfigurationItem(section=_SECTION)])
    server.workspace_configuration(request).add_done_callback(answered)


@server.on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
@server.on(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
def project_changed(session: Session, _: object) -> None:
    session.analyse_all()


@server.on(types.SHUTDOWN)
def shutdown(session: Session, _: None) -> None:
    server.exit_code = 0
    for document in session.documents:
        session.scheduler.forget(document)
