"""From the manual's snippet to a running server, and what the plugin says when that cannot work."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from editors.essays import REPEAT_NOTE, WEAK, copy
from editors.manuals import snippet
from editors.neovim.driver import open_neovim
from editors.tools import ROOT, find_tool, folder_of_programs, servers_under
from editors.waiting import INSTALL_PATIENCE, eventually, shows


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, so that changes are tested before they are committed."""
    folder = tmp_path / "repository"
    for name in ("editors/nvim", "engine", "server"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for file in filter(Path.is_file, ROOT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "core.compression=0"]
    for step in (["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--no-gpg-sign", "--message", "Suasion"]):
        subprocess.run([*git, *step], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("program", ["0.12"], indirect=True)
def test_the_vim_pack_snippet_and_one_command_give_a_private_server(program, tmp_path, repository):
    programs = folder_of_programs(tmp_path / "bin", find_tool("uv", "uv"), "git", "sh", "basename", "sed", "uname")
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    agree = "vim.fn.confirm = function() return 1 end\n"
    init = agree + snippet("neovim.md", "vim.pack.add").replace("/path/to/suasion", str(repository))
    with open_neovim(program, tmp_path / "home", copy(WEAK, tmp_path), init=init, path=programs) as neovim:
        assert neovim.status() == "Suasion: not installed"
        neovim.command("Suasion install")
        eventually(neovim.status, lambda status: "installing" not in status, INSTALL_PATIENCE)
        assert "Installed." in neovim.messages()
        assert REPEAT_NOTE in neovim.codes()
        (command,) = servers_under(neovim.process).values()
        assert Path(command[-2]).is_relative_to(tmp_path / "home")


def test_without_a_server_or_python_one_message_says_what_to_do(program, tmp_path):
    with open_neovim(program, tmp_path, path=folder_of_programs(tmp_path / "bin")) as neovim:
        for name in ("README.md", "one.txt", "two.txt"):
            neovim.open(copy(WEAK, tmp_path, name))
        assert shows(neovim.messages, ":Suasion install").count("\n") == 0
        neovim.command("Suasion install")
        assert "Install uv, or Python 3.11" in neovim.messages()
        neovim.command("checkhealth suasion")
        shows(neovim.text, "First install uv")


def test_checkhealth_reports_the_server_and_its_model(neovim):
    neovim.command("checkhealth suasion")
    report = shows(neovim.text, "termguicolors")
    assert "Found through PATH" in report and "model " in report
    assert "ERROR" not in report and "WARNING" not in report


def test_the_help_and_the_manual_cover_every_subcommand(neovim):
    subcommands = neovim.rpc.call("getcompletion", "Suasion ", "cmdline")
    neovim.command("help :Suasion")
    assert neovim.status() == ""
    assert "review" in subcommands
    for name in subcommands:
        assert f":Suasion {name}" in neovim.text().replace("[", "")
        assert f"`{name}`" in (ROOT / "docs" / "neovim.md").read_text()
