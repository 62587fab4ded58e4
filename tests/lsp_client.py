"""A small LSP client that drives the real server process over standard input and output."""

import json
import os
import queue
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path
from typing import Any

Json = dict[str, Any]
SERVE = (sys.executable, "-m", "suasion_server", "serve")
PATIENCE_S = 120


class ResponseError(Exception):
    pass


class LspClient:
    def __init__(self, data_folder: Path, command: Sequence[str] = SERVE) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed in `stop`)
        environment = os.environ | {"SUASION_DATA_DIR": str(data_folder)}
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, env=environment
        )
        self.configuration: Any = None
        # Every message from the server, apart from responses.
        self.received: list[Json] = []
        self.versions: dict[str, int] = {}
        self._inbox: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        self._ids = count(1)
        threading.Thread(target=self._read, daemon=True).start()

    def start(self, settings: Any = None, capabilities: Json | None = None, **params: Any) -> Json:
        params = {"processId": None, "capabilities": capabilities or {}, "initializationOptions": settings} | params
        result: Json = self.request("initialize", params)
        self.notify("initialized", {})
        return result

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self._log.close()

    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode()

    def notify(self, method: str, params: Any = None) -> None:
        self.send({"method": method, "params": params})

    def request(self, method: str, params: Any = None) -> Any:
        number = next(self._ids)
        self.send({"id": number, "method": method, "params": params})
        response = self.wait(lambda message: message.get("id") == number and "method" not in message)
        if "error" in response:
            raise ResponseError(response["error"])
        return response["result"]

    def ask(self, method: str, uri: str, **params: Any) -> Any:
        return self.request(f"textDocument/{method}", {"textDocument": {"uri": uri}, **params})

    def execute(self, command: str, *arguments: Any) -> Any:
        return self.request("workspace/executeCommand", {"command": command, "arguments": arguments})

    def open(self, uri: str, text: str, language: str = "plaintext") -> None:
        self.versions[uri] = 1
        document = {"uri": uri, "languageId": language, "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, uri: str, text: str) -> None:
        self.versions[uri] += 1
        document = {"uri": uri, "version": self.versions[uri]}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})

    def close(self, uri: str) -> None:
        self.notify("textDocument/didClose", {"textDocument": {"uri": uri}})

    def next(self, method: str, **wanted: Any) -> Json:
        """The parameters of the next such notification."""

        def fits(message: Json) -> bool:
            return message.get("method") == method and all(message["params"].get(k) == v for k, v in wanted.items())

        params: Json = self.wait(fits)["params"]
        return params

    def diagnostics(self, uri: str) -> list[Json]:
        """The next diagnostics for the newest version."""
        notes: list[Json] = self.next("textDocument/publishDiagnostics", uri=uri, version=self.versions[uri])[
            "diagnostics"
        ]
        return notes

    def seen(self, method: str) -> list[Json]:
        return [message.get("params", {}) for message in self.received if message["method"] == method]

    def wait(self, fits: Callable[[Json], bool]) -> Json:
        while message := self._inbox.get(timeout=PATIENCE_S):
            if "method" in message:
                self.received.append(message)
                if "id" in message:
                    is_pull = message["method"] == "workspace/configuration"
                    self.send({"id": message["id"], "result": [self.configuration] if is_pull else None})
            if fits(message):
                return message
        raise ConnectionError(f"The server has exited:\n{self.log()}")

    def send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as stream:
            length = 0
            for header in stream:
                if header.startswith(b"Content-Length:"):
                    length = int(header.partition(b":")[2])
                elif not header.strip() and len(body := stream.read(length)) == length:
                    self._inbox.put(json.loads(body))
        self._inbox.put(None)
