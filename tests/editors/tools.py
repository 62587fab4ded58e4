"""Where the editors are, and the surroundings that they are started in."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
SERVER_FOLDER = Path(sys.executable).parent


def find_tool(name, folder=None):
    """A program in `.tools/<folder>`, or else on PATH. Skips the test without it."""
    found = shutil.which(name, path=folder and ROOT / ".tools" / folder / "bin")
    if not found:
        pytest.skip(f"{folder or name} is not installed: run .ci/install-editors")
    return Path(found)


def environment(home, path=None):
    """A user who has no settings and no stored choices, and by default has `suasion` on PATH."""
    home.mkdir(parents=True, exist_ok=True)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "VSCODE_", "TMUX"))}
    return inherited | {
        "HOME": str(home),
        "PATH": str(path or f"{SERVER_FOLDER}{os.pathsep}{os.environ['PATH']}"),
        "SUASION_DATA_DIR": str(home / "choices"),
        "LANG": "C.UTF-8",
    }


def folder_of_programs(folder, *programs):
    """For use as a PATH that holds nothing else."""
    folder.mkdir(exist_ok=True)
    for program in programs:
        (folder / Path(program).name).symlink_to(shutil.which(program))
    return folder


def servers_under(process):
    """The command line of each language server that `process` has started, by its process id."""
    commands = {}
    for child in psutil.Process(process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            commands[child.pid] = child.cmdline()
    return {pid: command for pid, command in commands.items() if command[-1:] == ["serve"]}


def end(process):
    """Kills a process and all that it has started."""
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(process.pid)
        for member in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                member.kill()
    process.wait()
