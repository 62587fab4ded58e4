"""The example essays, and what the command line finds in them, so that the tests hold for any good model."""

import json
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from editors.tools import ROOT, SERVER_FOLDER, environment

STRONG = ROOT / "examples" / "school-start-times.md"
MIDDLING = ROOT / "examples" / "city-centre-cars.md"
WEAK = ROOT / "examples" / "phones-in-class.txt"
# Where WEAK says its third paragraph again, counted from 1.
REPEATED_LINE = 9
REPEAT_NOTE = "repeated-passage"


def copy(essay, folder, name=None):
    folder.mkdir(parents=True, exist_ok=True)
    return Path(shutil.copy(essay, folder / (name or essay.name)))


@cache
def elements(essay):
    """Each has its `text`, and the `line` and `column` where it starts, counted from 1."""
    with tempfile.TemporaryDirectory() as home:
        command = [SERVER_FOLDER / "suasion", "check", "--format", "json", essay]
        output = subprocess.run(command, env=environment(Path(home)), capture_output=True).stdout
    found, source = json.loads(output)["documents"][0]["elements"], essay.read_text()
    for element in found:
        before = source[: element["start"]].split("\n")
        element.update(text=source[element["start"] : element["end"]], line=len(before), column=len(before[-1]) + 1)
    return found


def place(element):
    return element["line"], element["column"]


def opening(element):
    return " ".join(element["text"].split()[:4])


def supported_claim():
    """A claim of STRONG, and the evidence for it."""
    found = elements(STRONG)
    return next(
        (found[element["parent"]], element)
        for element in found
        if element["type"] == "evidence" and element["parent"] and found[element["parent"]]["type"] == "claim"
    )
