"""Settings apply without a restart, however the client sends them."""

import pytest
from essays import MIDDLING

OFF = {"rules": {"unsupported-claim": "off"}}
WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 99, "character": 0}}


def severities(client, uri):
    return {note["code"]: note["severity"] for note in client.diagnostics(uri)}


@pytest.mark.parametrize("settings", [{"suasion": OFF}, OFF])
def test_pushed_settings(client, uri, settings):
    client.notify("workspace/didChangeConfiguration", {"settings": settings})
    assert "unsupported-claim" not in severities(client, uri)


def test_pulled_settings(start, uri):
    client = start(capabilities={"workspace": {"configuration": True}})
    client.open(uri, MIDDLING, "markdown")
    assert severities(client, uri)["unsupported-claim"] == 3
    assert client.ask("inlayHint", uri, range=WHOLE) == []
    client.configuration = {"rules": {"unsupported-claim": "warning"}, "typeLabels": True}
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    assert severities(client, uri)["unsupported-claim"] == 2
    assert {"position", "claim"} <= {hint["label"] for hint in client.ask("inlayHint", uri, range=WHOLE)}


def test_a_project_file(client, uri, tmp_path):
    (tmp_path / "suasion.toml").write_text('exclude = ["My *.md"]')
    client.notify(
        "workspace/didChangeWatchedFiles", {"changes": [{"uri": (tmp_path / "suasion.toml").as_uri(), "type": 1}]}
    )
    assert client.diagnostics(uri) == []
    assert client.next("suasion/analysis")["status"] == "excluded"


@pytest.mark.parametrize(
    ("settings", "named"), [([], []), (7, ['"suasion"']), ({"debounceMs": "x", "rules": 3}, ['"debounceMs"'])]
)
def test_bad_settings_give_the_defaults_and_one_message(start, uri, settings, named):
    client = start(settings, {"workspace": {"configuration": True}})
    client.configuration = settings
    client.open(uri, MIDDLING, "markdown")
    assert "unsupported-claim" in severities(client, uri)
    client.ask("documentSymbol", uri)
    messages = [message["message"] for message in client.seen("window/showMessage")]
    assert [name in message for message, name in zip(messages, named, strict=True)] == [True] * len(named)
