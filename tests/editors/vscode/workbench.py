"""Starts code-server with the extension installed, and works its page as a writer would."""

import json
import os
import re
import subprocess
from contextlib import contextmanager, suppress
from urllib.parse import urlencode

import pytest

from editors.tools import ROOT, end, environment, find_tool
from editors.waiting import PATIENCE, becomes, eventually, shows

ASK_AGAIN_MS = 10_000
QUIET = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
    "workbench.reduceMotion": "on",
    "security.workspace.trust.startupPrompt": "never",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.cursorBlinking": "solid",
    "files.autoSave": "off",
    "git.enabled": False,
    "explorer.autoReveal": False,
}
# The text under each of the extension's theme colours. Decorations are boxes behind the text, not its elements.
READ_TINTS = """layer => {
    const editor = document.querySelector('.editor-group-container .monaco-editor');
    if (!editor) return {};
    const probe = editor.appendChild(document.createElement('i'));
    const boxes = [...editor.querySelectorAll('.view-overlays .cdr')];
    const overlaps = box => earlier => earlier.top === box.top && earlier.right > box.left + 1;
    const tints = {};
    for (const type of ['lead', 'position', 'claim', 'counterclaim', 'rebuttal', 'evidence', 'conclusion']) {
        probe.style.background = `var(--vscode-suasion-${type}Background)`;
        const colour = getComputedStyle(probe).backgroundColor;
        const areas = boxes.filter(box => getComputedStyle(box).backgroundColor === colour)
            .map(box => box.getBoundingClientRect()).sort((a, b) => a.top - b.top || a.left - b.left)
            .filter((box, index, all) => all.slice(0, index).filter(overlaps(box)).length === layer - 1);
        for (const {left, right, top, bottom} of areas) {
            const [start, end] = [left + 1, right - 1].map(x => document.caretRangeFromPoint(x, (top + bottom) / 2));
            start?.setEnd(end.endContainer, end.endOffset);
            tints[type] = (tints[type] ?? '') + start;
        }
    }
    probe.remove();
    return tints;
}"""


def _playwright():
    return pytest.importorskip("playwright.sync_api")


def build_extension(folder):
    find_tool("npm")
    subprocess.run([ROOT / "scripts" / "build", folder], check=True)
    return next(folder.glob("*.vsix"))


@contextmanager
def open_browser():
    chromium = find_tool("chromium")
    with _playwright().sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=["--disable-gpu"])


@contextmanager
def open_workbench(browser, vsix, home, *, path=None, trusted=True, size=(1400, 1300), scale=1):
    """The folder `essays` in `home` is the workspace."""
    node = find_tool("node", "code-server")
    data = home / "data"
    command = [node, node.parents[1] / "share/code-server/out/node/entry.js", "--user-data-dir", data]
    command += ["--extensions-dir", home / "extensions"]
    # VSCODE_CLI keeps a login shell from putting its own folders on PATH.
    surroundings = environment(home, path) | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
    subprocess.run([*command, "--install-extension", vsix], env=surroundings, check=True)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"]
    command += ["--disable-proxy", "--session-socket", "session.sock", *["--disable-workspace-trust"] * trusted]
    log = home / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=surroundings, cwd=home, stdout=output, stderr=subprocess.STDOUT)
    try:
        address = eventually(lambda: re.search(r"listening on http://(127\.0\.0\.1:\d+)", log.read_text()))[1]
        viewport = {"width": size[0], "height": size[1]}
        with browser.new_context(viewport=viewport, device_scale_factor=scale) as context:
            context.set_default_timeout(PATIENCE * 1000)
            page = context.new_page()
            try:
                yield Workbench(page, process, address, home)
            finally:
                page.screenshot(path=home / "last.png")
    finally:
        end(process)


def squeezed(text):
    """Without spaces, which the editor changes and moves when it wraps a line."""
    return "".join(text.split())


class Workbench:
    def __init__(self, page, process, address, home):
        self.page, self.process, self.address, self.home = page, process, address, home
        self.folder = home / "essays"
        self.folder.mkdir(exist_ok=True)
        self.configure(QUIET, "User")
        self.configure({})

    def configure(self, settings, level="Machine"):
        """Replaces the user's settings. Only those for this machine are watched for changes."""
        file = self.home / "data" / level / "settings.json"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))

    def load(self, file):
        """Opens a new window on the workspace, showing `file`."""
        payload = json.dumps([["openFile", f"vscode-remote://{self.address}{file}"]])
        self.page.goto(f"http://{self.address}/?" + urlencode({"folder": self.folder, "payload": payload}))
        shows(self.status, "Suasion")

    def open(self, file):
        self.pick(os.fspath(file), file.name)
        self.page.locator(f'.editor-group-container.active .monaco-editor[data-uri$="{file}"]').wait_for()

    def reset(self):
        """Leaves the window as the next test expects it."""
        self.page.keyboard.press("Escape")
        while tabs := self.page.locator(".tabs-container .tab").count():
            self.run("View: Revert and Close Editor")
            becomes(self.page.locator(".tabs-container .tab").count, tabs - 1)
        if self.page.locator(".part.panel").is_visible():
            self.run("View: Toggle Panel Visibility")
        if self.texts(".notification-toast"):
            self.run("Notifications: Clear All Notifications")

    def run(self, command):
        self.pick(f">{command}", command)

    def pick(self, query, label):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(query)
        self.choose(label)

    def choose(self, label):
        """From the list that is open at the top of the window."""
        self.page.locator(".quick-input-list .monaco-list-row:visible", has_text=label).first.click()

    def go_to(self, line, column=1):
        self.pick(f":{line}:{column}", f"line {line}")
        becomes(self.cursor, (line, column))

    def act(self, title, menu="Quick Fix..."):
        """Chooses a code action at the cursor."""
        row = self.page.locator(".action-widget .monaco-list-row", has_text=title).first

        def is_offered():
            self.page.keyboard.press("Escape")
            self.run(menu)
            with suppress(_playwright().TimeoutError):
                row.wait_for(timeout=ASK_AGAIN_MS)
            return row.is_visible()

        # VS Code drops the request if new diagnostics arrive meanwhile.
        eventually(is_offered)
        # The menu ignores clicks until the pointer has moved over it.
        row.hover(force=True)
        row.click()

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(f"{selector} >> visible=true").all_inner_texts()]

    def status(self):
        return "".join(self.texts('.statusbar-item[id="suasion.suasion.status"]'))

    def click_status(self):
        self.page.locator('.statusbar-item[id="suasion.suasion.status"] a').click()

    def notes(self):
        """Waits until the status bar counts the notes."""
        count = eventually(lambda: re.search(r"(\d+|no) notes?", self.status()))[1]
        return 0 if count == "no" else int(count)

    def cursor(self):
        return tuple(map(int, re.findall(r"\d+", "".join(self.texts('[id="status.editor.selection"]')))[:2]))

    def tints(self, layer=1):
        """The tinted text of each type. The second layer is the family under the cursor."""
        return {kind: squeezed(text) for kind, text in self.page.evaluate(READ_TINTS, layer).items()}

    def underlines(self, severity="info"):
        return self.page.locator(f".squiggly-{severity}").count()

    def hover(self):
        self.page.keyboard.press("Control+K")
        self.page.keyboard.press("Control+I")
        return lambda: " ".join(self.texts(".monaco-hover"))

    def messages(self):
        return [text for text in self.texts(".notification-list-item-message") if "suasion" in text.lower()]

    def answer(self, button):
        self.page.locator(".notification-list-item .monaco-button", has_text=button).click()

    def panel(self):
        """The page beside the essay."""
        return self.page.frame_locator("iframe.webview:visible").frame_locator("#active-frame").locator("main")
