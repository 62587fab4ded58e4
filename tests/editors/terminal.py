"""A program in a terminal of its own, kept by tmux."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from editors.tools import end, environment, find_tool
from editors.waiting import eventually


@contextmanager
def open_terminal(home, *command):
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder) / "tmux"
        terminal = Terminal([find_tool("tmux"), "-S", socket], environment(home))
        # In the foreground, so that all that it starts can be ended with it.
        server = subprocess.Popen([*terminal.tmux, "-D"], env=terminal.surroundings, stdin=subprocess.DEVNULL)
        try:
            eventually(socket.exists)
            terminal.run("new-session", "-d", "-x", "160", "-y", "50", "-c", home, *command)
            yield terminal
        finally:
            end(server)


class Terminal:
    def __init__(self, tmux, surroundings):
        self.tmux, self.surroundings = tmux, surroundings

    def run(self, *arguments):
        return subprocess.check_output([*self.tmux, *arguments], env=self.surroundings, text=True)

    def press(self, *keys):
        self.run("send-keys", *keys)

    def screen(self):
        return self.run("capture-pane", "-p")
