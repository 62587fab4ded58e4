"""What clients and models do wrong, against the real process."""

import subprocess
import sys

import psutil
import pytest
from essays import MIDDLING, STRONG, WEAK
from lsp_client import PATIENCE_S, ResponseError

PUBLISH = "textDocument/publishDiagnostics"
AT_CLAIM = {"line": 6, "character": 3}
# Every paragraph differs, so that none is answered from the cache.
THESIS = "\n\n".join(f"{part} Point {number}." for number in range(18) for part in STRONG.split("\n\n")[1:])
COUNT_ENCODINGS = """
import sys
from suasion.model.runtime import Model
encode = Model.encode
Model.encode = lambda self, chunk: print("encoding", file=sys.stderr, flush=True) or encode(self, chunk)
"""
FAIL_ON_A_WORD = """
import suasion.analyzer, suasion.coaching.hover
def fail_on_unicorns(essay, link=suasion.analyzer.find_repeats):
    if "unicorns" in essay.terms:
        raise KeyError(essay.words)
    return link(essay)
suasion.analyzer.find_repeats = fail_on_unicorns
suasion.coaching.hover.describe = lambda argument, *_: {}[argument.essay.words]
"""


@pytest.mark.parametrize(
    ("uri", "is_analysed"),
    [("untitled:Untitled-1", True), ("file:///c%3A/My%20Essay.md", True), ("git:/essay.md?%7B%22ref%22%7D", False)],
)
def test_unusual_addresses_without_a_workspace(start, uri, is_analysed):
    client = start()
    client.open(uri, MIDDLING, "markdown")
    assert bool(client.diagnostics(uri)) == is_analysed
    assert bool(client.ask("hover", uri, position=AT_CLAIM)) == is_analysed


def test_fifty_quick_edits_drop_stale_work(start, uri):
    client = start()
    client.open(uri, THESIS)
    for number in range(50):
        client.change(uri, f"{THESIS} Edit {number}.")
    assert len(THESIS.split()) > 6000
    assert client.diagnostics(uri)
    versions = [params["version"] for params in client.seen(PUBLISH)]
    assert versions == sorted(versions)
    assert len(versions) < 10


def test_a_ranged_change_is_applied_too(client, uri):
    change = {"range": {"start": {"line": 6, "character": 0}, "end": {"line": 8, "character": 0}}, "text": ""}
    client.notify("textDocument/didChange", {"textDocument": {"uri": uri, "version": 2}, "contentChanges": [change]})
    assert "unsupported-claim" not in {note["code"] for note in client.next(PUBLISH, version=2)["diagnostics"]}


def test_hovers_never_run_the_encoder(start, uri):
    client = start(prelude=COUNT_ENCODINGS)
    client.open(uri, MIDDLING, "markdown")
    client.diagnostics(uri)
    runs = client.log().count("encoding")
    assert all(client.ask("hover", uri, position={"line": 4, "character": 30 + 10 * step}) for step in range(20))
    assert client.log().count("encoding") == runs > 0


@pytest.mark.parametrize("event", ["close", "delete", "rename"])
def test_a_file_that_goes_during_analysis_stays_clear(client, uri, event):
    client.change(uri, THESIS)
    if event == "close":
        client.close(uri)
    elif event == "delete":
        client.notify("workspace/didDeleteFiles", {"files": [{"uri": uri}]})
    else:
        client.notify("workspace/didRenameFiles", {"files": [{"oldUri": uri, "newUri": uri + ".old"}]})
    client.open("untitled:other", THESIS)
    client.diagnostics("untitled:other")
    assert [params["diagnostics"] for params in client.seen(PUBLISH) if params["uri"] == uri][1:] == [[]]


def test_a_long_document_gives_way_to_an_edit_elsewhere(client, uri):
    client.open("untitled:thesis", THESIS)
    client.change(uri, MIDDLING + "\n")
    client.diagnostics("untitled:thesis")
    assert [params["uri"] for params in client.seen(PUBLISH)] == [uri, uri, "untitled:thesis"]


def test_the_server_exits_when_its_pipe_closes_during_inference(client, uri):
    client.change(uri, THESIS)
    client.process.stdin.close()
    assert client.process.wait(PATIENCE_S) == 1


def test_a_long_stray_line_and_a_broken_message_are_passed_over(client, uri):
    client.process.stdin.write(b"x" * 200_000 + b"\r\nContent-Length: 3\r\n\r\n{{{")
    assert client.ask("documentSymbol", uri)


def test_the_server_exits_quietly_when_its_pipe_closes_inside_a_message(client):
    client.process.stdin.write(b'Content-Length: 500\r\n\r\n{"text": "my secret')
    client.process.stdin.close()
    assert client.process.wait(PATIENCE_S) == 1
    assert "Traceback" not in client.log()
    assert "secret" not in client.log()


def test_the_server_exits_when_the_editor_is_killed(start, uri):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as editor:
        client = start(processId=editor.pid)
        client.open(uri, MIDDLING)
        client.diagnostics(uri)
        client.change(uri, THESIS)
        editor.kill()
    assert client.process.wait(PATIENCE_S) == 1


@pytest.mark.parametrize(("shuts_down", "exit_code"), [(True, 0), (False, 1)])
def test_exit_codes_follow_the_protocol(client, shuts_down, exit_code):
    if shuts_down:
        client.request("shutdown")
    client.notify("exit")
    assert client.process.wait(PATIENCE_S) == exit_code


def test_memory_stays_flat_over_5000_edits(start, uri):
    client, sizes = start(), []
    client.open(uri, MIDDLING, "markdown")
    for number in range(5000):
        client.change(uri, f"{MIDDLING}\nIt is point {number}.")
        if number % 10 == 9:
            client.diagnostics(uri)
            sizes.append(psutil.Process(client.process.pid).memory_info().rss)
    # Bounded caches fill during the first half.
    assert sizes[-1] < min(sizes[250] + 5e6, 250e6)


def test_a_damaged_model_is_told_once_and_a_new_path_mends_it(start, uri, tmp_path):
    client = start({"debounceMs": 0, "modelPath": str(tmp_path)})
    client.open(uri, MIDDLING, "markdown")
    for number in range(3):
        assert client.diagnostics(uri) == []
        client.change(uri, MIDDLING + "\n" * number)
    client.diagnostics(uri)
    client.notify("workspace/didChangeConfiguration", {"settings": {"suasion": {"modelPath": ""}}})
    assert client.diagnostics(uri)
    (message,) = client.seen("window/showMessage")
    assert "There is no model in" in message["message"]


def test_a_failure_clears_old_notes_spares_the_server_and_logs_no_essay_text(start, uri):
    client = start(prelude=FAIL_ON_A_WORD)
    client.open(uri, MIDDLING, "markdown")
    assert client.diagnostics(uri)
    with pytest.raises(ResponseError) as refused:
        client.ask("hover", uri, position=AT_CLAIM)
    client.notify("textDocument/didChange", {"textDocument": {"uri": uri}, "contentChanges": [{"text": MIDDLING}]})
    client.change(uri, MIDDLING.replace("shops", "unicorns"))
    assert client.diagnostics(uri) == []
    assert client.next("suasion/analysis")["status"] == "error"
    client.change(uri, MIDDLING)
    assert client.diagnostics(uri)
    assert client.log().count("KeyError at") == 2
    assert "Saturday" not in client.log() + str(refused.value) + str(client.seen("window/showMessage"))


@pytest.mark.parametrize(
    "text",
    ["", "a" * 200_000, ">" * 20_000, "{" * 20_000, "\0\1\2" * 999, "so we go. " * 200_000, "We \ud800 " + WEAK],
    ids=["empty", "word", "quotes", "braces", "binary", "huge", "surrogate"],
)
def test_strange_documents_get_an_answer_or_a_refusal(start, text):
    cap = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))"
    client = start(prelude="" if sys.platform == "win32" else cap)
    for language in ("plaintext", "markdown", "latex", "typst"):
        client.open(f"untitled:{language}", text, language)
        said = client.next("suasion/analysis")
        assert said["status"] != "error"
        assert said["status"] == "ok" or said["message"]


def test_analysis_opens_no_socket(start, uri):
    """Python's audit hook sees our code; the process's own list of sockets also covers native libraries."""
    audit = "import sys; sys.addaudithook(lambda e, a: e.startswith('socket.') and print(e, a[1:2], file=sys.stderr))"
    client = start(prelude=audit)
    # The event loop makes itself one local pair when it starts.
    before = client.log().count("socket.")
    client.open(uri, MIDDLING, "markdown")
    assert client.diagnostics(uri)
    assert client.execute("suasion.action.review", uri)
    assert client.log().count("socket.") == before
    addresses = {own.laddr.ip for own in psutil.Process(client.process.pid).net_connections("inet")}
    # On Windows, that pair is a loopback connection.
    assert addresses <= ({"127.0.0.1"} if sys.platform == "win32" else set())
