import csv
import io
import json
import os
import re
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest
from essays import MANUAL, MIDDLING, STRONG, WEAK
from formats import ESSAY, render, render_docx

import suasion
from suasion_server.cli import main

NO_NOTES = '[rules]\ncould-be-stronger = "off"'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds the example essays."""
    monkeypatch.chdir(tmp_path)
    for name, text in {"weak.txt": WEAK, "middling.md": MIDDLING, "strong.md": STRONG}.items():
        Path(name).write_bytes(text.encode())
    return lambda *arguments: (main(arguments), *capsys.readouterr())


def documents(result):
    return json.loads(result[1])["documents"]


def test_a_note_is_shown_with_its_place_and_passage(run):
    code, out, err = run("check", "middling.md")
    assert (code, err) == (1, "")
    assert "middling.md:7:1: information[unsupported-claim]\n  │ Another reason is" in out


def test_no_notes_and_skipped_files_exit_with_zero(run):
    Path("suasion.toml").write_text(NO_NOTES)
    Path("README.md").write_text(WEAK)
    Path("setup.md").write_text(MANUAL)
    code, out, _ = run("check", "strong.md", "README.md", "setup.md")
    assert (code, out.count("skipped"), "strong.md: no notes" in out) == (0, 2, True)
    assert run("check", "--force", "README.md")[0] == 1


def test_an_unreadable_file_gets_one_line_and_the_others_are_checked(run):
    Path("photo.txt").write_bytes(bytes(range(256)) * 20)
    result = run("check", "--format", "json", "missing.md", "weak.txt", "photo.txt")
    assert result[0] == 2
    assert [line.split(": ")[1] for line in result[2].splitlines()] == ["missing.md", "photo.txt"]
    assert [entry["status"] for entry in documents(result)] == ["unreadable", "ok", "binary"]
    assert documents(result)[1] == {"path": "weak.txt", **suasion.analyze(WEAK).to_dict()}


def test_wildcards_work_where_the_shell_leaves_them(run, monkeypatch):
    monkeypatch.setattr("suasion_server.terminal.check._SHELL_EXPANDS_WILDCARDS", False)
    for name in ("~$lock.md", "a[1].txt", "a1.txt"):
        Path(name).write_text(WEAK)
    found = documents(run("check", "--format", "json", "*.md", "a[1].txt", "*.tex"))
    assert [entry["path"] for entry in found] == ["middling.md", "strong.md", "a[1].txt", "*.tex"]
    assert [entry["status"] for entry in found] == ["ok", "ok", "ok", "unreadable"]


def test_files_as_students_save_them_give_the_same_result(run):
    text = render(ESSAY, "text")
    saved = {"a.txt": text.encode(), "b.txt": text.encode("utf-16"), "c.docx": render_docx(ESSAY, matter=True)}
    saved["d.txt"] = text.replace("\n", "\r\n").replace("'", "’").encode("cp1252")
    for name, content in saved.items():
        Path(name).write_bytes(content)
    scores = [
        [element["score"] for element in entry["elements"]]
        for entry in documents(run("check", "--format", "json", *saved))
    ]
    assert scores[0]
    assert scores == [scores[0]] * 4


def test_settings_and_flags_reach_the_notes(run):
    Path("suasion.toml").write_text('colour = 1\n[rules]\nrepeated-passage = "error"\nweak-element = "off"')
    result = run("check", "--format", "json", "--require-counterclaim", "weak.txt", "middling.md")
    notes = {note["code"]: note["severity"] for note in documents(result)[0]["diagnostics"]}
    assert (notes["repeated-passage"], "weak-element" in notes, "no-counterclaim" in notes) == ("error", False, True)
    assert result[2].count('"colour" is not a setting') == 1


def test_a_folder_gives_one_safe_row_per_essay(run):
    Path("class").mkdir()
    for name in ("=1+1.txt", "class/b.txt", "class/.hidden.txt", "class/photo.png"):
        Path(name).write_text(WEAK)
    rows = list(csv.DictReader(io.StringIO(run("check", "--format", "csv", "=1+1.txt", "class")[1])))
    assert [row["path"] for row in rows] == ["'=1+1.txt", str(Path("class/b.txt"))]
    assert (rows[1]["status"], rows[1]["repeated-passage"]) == ("ok", "1")


def test_essay_text_cannot_command_the_terminal(run):
    Path("a.md").write_text(MIDDLING.replace("more customers", "more [bold] \x1b[2Jcustomers"))
    out = run("check", "a.md")[1]
    assert "more [bold] \ufffd[2Jcustomers" in out
    assert "\x1b" not in out


def test_a_missing_model_is_one_line(run):
    code, out, err = run("check", "--model", "nowhere", "weak.txt", "strong.md")
    assert (code, out, len(err.splitlines())) == (2, "", 1)


def test_standard_input_leaves_no_trace_in_the_home_folder(tmp_path):
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    command = [sys.executable, "-m", "suasion_server", "check", "--format", "json", "-"]
    done = subprocess.run(command, input=WEAK, text=True, capture_output=True, env=environment, check=False)
    assert (done.returncode, json.loads(done.stdout)["documents"][0]["path"]) == (1, "-")
    # ONNX Runtime's telemetry would have stored its device id here.
    assert list(tmp_path.iterdir()) == []


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(Path(path).read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_the_report_is_self_contained_and_keeps_text_as_text(run):
    name = "essay.txt" if os.name == "nt" else "<img src=x>.txt"
    Path(name).write_text(WEAK.replace("Phones are a thing", "Phones <script>x</script> are a thing"))
    assert run("report", name, "-o", "out.html")[0] == 0
    page = Page("out.html")
    assert "svg" in page.tags
    assert not page.tags & {"script", "img", "link"}
    assert not page.attributes & {"src", "href"}
    assert "<script>x</script>" in page.text
    assert page.text.index("Strengths") < page.text.index("Priorities") < page.text.index("Argument map")


def test_the_report_holds_every_word_of_the_essay(run):
    run("report", "strong.md")
    words = iter(re.findall(r"\w+", Page("strong.report.html").text.partition("The essay")[2]))
    assert all(word in words for word in re.findall(r"\w+", STRONG.partition("\n")[2]))


def test_the_report_compares_two_drafts(run):
    backed = "more customers. When Pontevedra closed its centre, trade rose by a third, because walkers stop to look."
    Path("new.md").write_text(MIDDLING.replace("more customers.", backed))
    run("report", "new.md", "--since", "middling.md")
    assert "New evidence" in Page("new.report.html").text.partition("Since middling.md")[2]


def test_the_report_replaces_only_a_report(run):
    assert [run("report", "weak.txt")[0] for _ in range(2)] == [0, 0]
    assert run("report", "weak.txt", "-o", "weak.txt")[0] == 2
    assert Path("weak.txt").read_text("utf-8") == WEAK


def test_doctor_names_the_versions_the_model_and_the_paths(run, data_folder):
    code, out, _ = run("doctor")
    assert code == 0
    assert all(fact in out for fact in (suasion.__version__, "ExecutionProvider", "CC-BY-NC-SA", str(data_folder)))
    assert run("doctor", "--model", "nowhere")[0] == 2


def test_the_manual_holds_the_rule_reference(run):
    assert run("rules")[1] in (Path(__file__).parents[2] / "docs" / "feedback.md").read_text("utf-8")
