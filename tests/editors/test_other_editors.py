"""The manual's snippets for Helix and Emacs, each in a real terminal."""

import re
import subprocess

import pytest

from editors.essays import REPEAT_NOTE, REPEATED_LINE, STRONG, WEAK, copy, opening, supported_claim
from editors.manuals import snippet
from editors.terminal import open_terminal
from editors.tools import find_tool
from editors.waiting import eventually, shows


def test_helix_shows_notes_hovers_and_labels_and_offers_to_dismiss(tmp_path):
    config = tmp_path / ".config" / "helix" / "languages.toml"
    config.parent.mkdir(parents=True)
    config.write_text(snippet("other-editors.md", "[language-server.suasion]"))
    claim, _ = supported_claim()
    with open_terminal(tmp_path, find_tool("hx", "helix"), f"{copy(WEAK, tmp_path)}:{REPEATED_LINE}") as helix:
        shows(helix.screen, "●")
        helix.press(" a")
        shows(helix.screen, f"Dismiss this note ({REPEAT_NOTE})")
        helix.press("Escape")
        eventually(lambda: "Dismiss" not in helix.screen())

        helix.press(f":open {copy(STRONG, tmp_path)}:{claim['line']}:{claim['column']}", "Enter")
        shows(helix.screen, "Let Teenagers Sleep")

        def screen_after(*keys):
            helix.press(*keys)
            return helix.screen()

        # Helix does not ask again when the first analysis arrives.
        shows(lambda: screen_after(" k"), "Claim ·")
        helix.press(":set lsp.display-inlay-hints true", "Enter")
        shows(helix.screen, f"claim {opening(claim)}")


def test_eglot_shows_a_note_and_switches_its_rule_off(tmp_path):
    emacs = find_tool("emacs")
    if subprocess.run([emacs, "--batch", "--funcall=package-initialize", "--load=eglot"]).returncode:
        pytest.skip("Eglot is not installed: run .ci/install-editors")
    no_compiling = "(setq native-comp-deferred-compilation nil native-comp-jit-compilation nil)"
    (tmp_path / ".emacs.d").mkdir()
    (tmp_path / ".emacs.d" / "early-init.el").write_text(no_compiling)
    (tmp_path / ".emacs.d" / "init.el").write_text(snippet("other-editors.md", "eglot-server-programs"))
    arguments = ["--no-window-system", "--no-splash", f"+{REPEATED_LINE}:3", copy(WEAK, tmp_path)]
    with open_terminal(tmp_path, emacs, *arguments) as terminal:
        shows(terminal.screen, "Thanks for reading")
        terminal.press("M-x", "eglot", "Enter")
        eventually(terminal.screen, re.compile(r"Flymake\[0 0 [1-9]").search)
        terminal.press("M-x", "flymake-show-buffer-diagnostics", "Enter")
        shows(terminal.screen, REPEAT_NOTE)
        terminal.press("M-x", "eglot-code-actions", "Enter")
        shows(terminal.screen, "Pick an action")
        terminal.press("Switch", "C-q", " off", "C-q", " rep", "Tab", "Enter")
        eventually(lambda: REPEAT_NOTE not in terminal.screen())
