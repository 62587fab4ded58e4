"""The writer stays in charge."""

import json

import pytest
from essays import MANUAL, MIDDLING, SPANISH, WEAK

from suasion_server.cli import main

CLAIM_LINE = 6


def actions(client, uri, line, **context):
    at = {"line": line, "character": 3}
    return client.ask("codeAction", uri, range={"start": at, "end": at}, context={"diagnostics": [], **context})


def act(client, uri, line, title):
    """Runs the action, and returns the codes of the notes that are left."""
    command = next(action for action in actions(client, uri, line) if action["title"].startswith(title))["command"]
    client.execute(command["command"], *command["arguments"])
    return codes(client, uri)


def codes(client, uri):
    return [note["code"] for note in client.diagnostics(uri)]


DISMISS = "Dismiss this note (unsupported-claim)"


def test_a_dismissal_survives_edits_a_typo_and_a_restart_in_that_document_only(start, uri, data_folder):
    first = start()
    first.open(uri, MIDDLING.replace("more customers", "more custmers"), "markdown")
    first.diagnostics(uri)
    assert "unsupported-claim" not in act(first, uri, CLAIM_LINE, DISMISS)
    first.process.kill()
    second, text = start(), MIDDLING.replace("Every Saturday", "Our town is loud. Every Saturday")
    for address, is_noted in ((uri, False), (uri.replace("My", "Other"), True)):
        second.open(address, text, "markdown")
        assert ("unsupported-claim" in codes(second, address)) == is_noted
    assert b"shops" not in (data_folder / "choices.sqlite").read_bytes()


def test_the_command_line_honours_a_dismissal(client, uri, tmp_path, capsys):
    act(client, uri, CLAIM_LINE, DISMISS)
    (tmp_path / "My Essay.md").write_text(MIDDLING)
    main(["check", "--format", "json", str(tmp_path / "My Essay.md")])
    notes = json.loads(capsys.readouterr().out)["documents"][0]["diagnostics"]
    assert notes
    assert "unsupported-claim" not in {note["code"] for note in notes}


@pytest.mark.parametrize(
    "title", [DISMISS, "Switch off unsupported-claim", "This is my position", "Switch Suasion off"]
)
@pytest.mark.parametrize("is_saved", [True, False])
def test_each_choice_can_be_undone(start, uri, title, is_saved, data_folder):
    client, uri = start(), uri if is_saved else "untitled:Untitled-1"
    client.open(uri, MIDDLING, "markdown")
    before = codes(client, uri)
    assert "unsupported-claim" not in act(client, uri, CLAIM_LINE, title)
    assert act(client, uri, CLAIM_LINE, "Undo") == before
    assert any(data_folder.iterdir()) == is_saved


def test_a_corrected_label_shows_in_the_hover_until_a_reset(client, uri):
    def title():
        return client.ask("hover", uri, position={"line": CLAIM_LINE, "character": 3})["contents"]["value"].split()[0]

    act(client, uri, CLAIM_LINE, "This is a rebuttal")
    assert title() == "**Rebuttal"
    client.execute("suasion.action.reset", uri)
    client.diagnostics(uri)
    assert title() == "**Claim"


def test_two_editors_keep_each_others_choices(start, client, uri):
    other = start()
    other.open(uri, MIDDLING, "markdown")
    other.diagnostics(uri)
    act(client, uri, CLAIM_LINE, DISMISS)
    left = act(other, uri, 10, "Dismiss this note (unanswered-counterclaim)")
    assert not {"unsupported-claim", "unanswered-counterclaim"} & set(left)


def test_choices_follow_a_rename(client, uri):
    act(client, uri, CLAIM_LINE, DISMISS)
    renamed = uri.replace("My", "Final")
    client.notify("workspace/didRenameFiles", {"files": [{"oldUri": uri, "newUri": renamed}]})
    client.open(renamed, MIDDLING, "markdown")
    left = codes(client, renamed)
    assert left
    assert "unsupported-claim" not in left


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [("README.md", WEAK, "not-an-essay"), ("setup.md", MANUAL, "not-an-essay"), ("ensayo.md", SPANISH, "not-english")],
    ids=["name", "manual", "spanish"],
)
def test_a_skipped_file_says_why_and_one_action_overrules_it(start, tmp_path, name, text, status):
    client, uri = start(), (tmp_path / name).as_uri()
    client.open(uri, text, "markdown")
    assert client.diagnostics(uri) == []
    said = client.next("suasion/analysis")
    assert (said["status"], said["overrulable"], said["elements"]) == (status, True, [])
    act(client, uri, 0, "Analyse this file anyway")
    assert client.next("suasion/analysis")["status"] == "ok"


def test_no_light_bulb_where_there_is_no_note(client, uri):
    assert actions(client, uri, 1, triggerKind=2) == []
    assert {action["kind"] for action in actions(client, uri, CLAIM_LINE, only=["refactor"])} == {"refactor"}


def test_pausing_clears_the_notes_until_resumed(client, uri):
    for is_paused, expected in ((True, []), (False, client.notes)):
        client.send(
            {
                "id": "pause",
                "method": "workspace/executeCommand",
                "params": {"command": "suasion.action.pause", "arguments": [is_paused]},
            }
        )
        assert client.diagnostics(uri) == expected


def test_a_damaged_database_costs_one_message_and_no_analysis(start, uri, data_folder):
    (data_folder / "choices.sqlite").write_bytes(b"not a database, " * 20)
    client = start()
    client.open(uri, MIDDLING, "markdown")
    client.diagnostics(uri)
    client.change(uri, MIDDLING + "\n")
    assert "unsupported-claim" in codes(client, uri)
    client.ask("documentSymbol", uri)
    assert len(client.seen("window/showMessage")) == 1
