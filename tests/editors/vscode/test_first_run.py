"""A student's machine, with no `suasion` on PATH."""

import json
import sys
from pathlib import Path

from editors.essays import STRONG, WEAK, copy
from editors.tools import folder_of_programs, servers_under
from editors.vscode.workbench import open_workbench
from editors.waiting import INSTALL_PATIENCE, becomes, eventually, shows


def test_set_up_asks_for_python_once_and_then_builds_a_private_server(browser, vsix, tmp_path):
    programs = folder_of_programs(tmp_path / "bin", "sh", "uname")
    with open_workbench(browser, vsix, tmp_path, path=programs) as workbench:
        workbench.load(copy(STRONG, workbench.folder, "README.md"))
        becomes(workbench.status, "Suasion: set up")
        assert workbench.messages() == []

        workbench.open(copy(WEAK, workbench.folder))
        workbench.answer("Set Up")
        shows(lambda: " ".join(workbench.messages()), "needs uv, or Python 3.11")
        eventually(workbench.messages, lambda messages: len(messages) == 1)

        (programs / "python3").symlink_to(Path(sys.executable).resolve())
        workbench.answer("Try Again")
        shows(lambda: " ".join(workbench.messages()), "Setting up Suasion")
        eventually(workbench.status, lambda status: "setting up" not in status, INSTALL_PATIENCE)
        assert workbench.notes() > 0
        assert eventually(workbench.tints)
        (command,) = servers_under(workbench.process).values()
        assert Path(command[-2]).is_relative_to(tmp_path / "data")
        assert list(Path(command[-2]).parents[1].glob("lib/*/site-packages/suasion/weights/manifest.json"))

        workbench.load(workbench.folder / WEAK.name)
        assert workbench.notes() > 0
        assert workbench.messages() == []


def test_an_untrusted_workspace_chooses_neither_executable_nor_model(browser, vsix, tmp_path):
    with open_workbench(browser, vsix, tmp_path, trusted=False) as workbench:
        program, witness = workbench.folder / "server", tmp_path / "it-ran"
        program.write_text(f"#!/bin/sh\necho suasion 99.0.0 | tee '{witness}'\n")
        program.chmod(0o755)
        chosen = {"suasion.serverPath": str(program), "suasion.modelPath": str(workbench.folder)}
        (workbench.folder / ".vscode").mkdir()
        settings = chosen | {"suasion.rules": {"repeated-passage": "warning"}}
        (workbench.folder / ".vscode" / "settings.json").write_text(json.dumps(settings))

        workbench.load(copy(WEAK, workbench.folder))
        shows(lambda: " ".join(workbench.texts(".statusbar-item")), "Restricted Mode")
        # The workspace's other settings are read, and the built-in model answers.
        eventually(lambda: workbench.underlines("warning"))
        assert not witness.exists()

        # As the user's own setting it is tried, and its version is checked.
        workbench.configure(chosen)
        shows(lambda: " ".join(workbench.messages()), "is version 99.0.0")
        assert witness.exists()
