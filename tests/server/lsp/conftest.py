import sys
from pathlib import Path

import pytest
from essays import MIDDLING
from lsp_client import SERVE, LspClient

OURS = {"experimental": {"suasion": True}}


@pytest.fixture
def start(data_folder):
    """Starts a server process. `prelude` is Python to run in it first."""
    clients = []

    def start_server(settings=None, capabilities=None, prelude="", **params):
        command = (sys.executable, "-c", f"{prelude}\nimport suasion_server.__main__", "serve") if prelude else SERVE
        client = LspClient(data_folder, command)
        clients.append(client)
        settings = {"debounceMs": 0} if settings is None else settings
        client.capabilities = client.start(settings, OURS | (capabilities or {}), **params)["capabilities"]
        return client

    yield start_server
    for client in clients:
        client.stop()


@pytest.fixture
def uri(tmp_path: Path):
    return (tmp_path / "My Essay.md").as_uri()


@pytest.fixture
def client(start, uri):
    """A server that has analysed the middling example."""
    client = start()
    client.open(uri, MIDDLING, "markdown")
    client.notes = client.diagnostics(uri)
    client.status = client.next("suasion/analysis")
    return client
