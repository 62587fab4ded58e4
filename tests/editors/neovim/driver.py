"""Starts Neovim and works it over its own RPC, with keys and commands as a writer would."""

import re
import socket as sockets
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from editors.tools import ROOT, end, environment
from editors.waiting import eventually

PLUGIN = f"vim.opt.runtimepath:append([[{ROOT / 'editors' / 'nvim'}]])"
# Messages are collected, and a menu is answered with the entry that begins with `wanted`.
STAND_INS = """
messages = {}
vim.notify = function(message) table.insert(messages, message) end
vim.ui.select = function(items, options, choose)
  offered = vim.tbl_map(options.format_item, items)
  choose(vim.iter(items):find(function(item) return vim.startswith(options.format_item(item), wanted) end))
end
"""
READ_TINTS = """
local tints = {}
for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { details = true })) do
  local row, column, details = mark[2], mark[3], mark[4]
  local kind = (details.hl_group or ""):match("^@lsp%.type%.(%a+)")
  if kind and vim.api.nvim_get_hl(0, { name = "@lsp.type." .. kind, link = false }).bg then
    local text = vim.api.nvim_buf_get_text(0, row, column, details.end_row, details.end_col, {})
    table.insert(tints, { kind, table.concat(text, " ") })
  end
end
return tints
"""


def is_listening(path):
    """The socket's file appears a moment before Neovim accepts connections."""
    with sockets.socket(sockets.AF_UNIX) as probe:
        return probe.connect_ex(str(path)) == 0


@contextmanager
def open_neovim(program, home, *files, init=PLUGIN, path=None):
    pynvim = pytest.importorskip("pynvim")
    surroundings = environment(home, path)
    config = home / ".config" / "nvim" / "init.lua"
    config.parent.mkdir(parents=True, exist_ok=True)
    config.write_text(STAND_INS + init)
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder) / "nvim"
        command = [program, "--headless", "-n", "--listen", socket, "--cmd", "set lines=80 columns=160", *files]
        process = subprocess.Popen(command, env=surroundings, cwd=home, stdin=subprocess.DEVNULL)
        try:
            eventually(lambda: is_listening(socket))
            with pynvim.attach("socket", path=str(socket)) as rpc:
                eventually(lambda: rpc.vvars["vim_did_enter"])
                yield Neovim(rpc, process)
                assert rpc.vvars["errmsg"] == ""
        finally:
            end(process)


class Neovim:
    def __init__(self, rpc, process):
        self.rpc, self.process = rpc, process
        self.lua, self.command = rpc.exec_lua, rpc.command

    def open(self, file):
        self.rpc.api.cmd({"cmd": "edit", "args": [str(file)]}, {})

    def press(self, keys):
        self.rpc.feedkeys(self.rpc.replace_termcodes(keys), "tx", False)

    def go_to(self, line, column=1):
        self.rpc.call("setcursorcharpos", line, column)

    def cursor(self):
        return tuple(self.rpc.call("getcursorcharpos")[1:3])

    def act(self, title):
        """Chooses a code action at the cursor."""
        self.lua("wanted, offered = ..., nil", title)
        self.press("gra")
        offered = eventually(lambda: self.lua("return offered"))
        assert any(offer.startswith(title) for offer in offered), offered

    def status(self):
        return self.lua("return require('suasion').status()")

    def notes(self):
        """Waits until the status counts the notes."""
        eventually(self.status, re.compile(r"notes?$").search)
        return self.lua("return vim.diagnostic.get(0)")

    def codes(self):
        return [note["code"] for note in self.notes()]

    def tints(self):
        """The type and the text of each tinted stretch."""
        self.command("redraw!")
        return [tuple(tint) for tint in self.lua(READ_TINTS)]

    def messages(self):
        return "\n".join(self.lua("return messages"))

    def text(self):
        return "\n".join(self.rpc.current.buffer)

    def popup(self):
        floating = (window for window in self.rpc.windows if window.api.get_config()["relative"])
        return "\n".join(line for window in floating for line in window.buffer)

    def background(self, group):
        return (self.rpc.api.get_hl(0, {"name": group, "link": False}) or {}).get("bg")
