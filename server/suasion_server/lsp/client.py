"""What the client can do, found out once, and what the server tells it unasked."""

from concurrent.futures import Future
from typing import Any

from lsprotocol import types
from pygls.capabilities import get_capability  # type: ignore[attr-defined]
from pygls.protocol import JsonRPCProtocol

_REFRESHES = {
    types.WORKSPACE_SEMANTIC_TOKENS_REFRESH: "workspace.semantic_tokens.refresh_support",
    types.WORKSPACE_CODE_LENS_REFRESH: "workspace.code_lens.refresh_support",
    types.WORKSPACE_INLAY_HINT_REFRESH: "workspace.inlay_hint.refresh_support",
}


class Client:
    def __init__(self, protocol: JsonRPCProtocol, capabilities: types.ClientCapabilities, encoding: str) -> None:
        self.protocol, self.encoding = protocol, encoding
        self.has_configuration = bool(get_capability(capabilities, "workspace.configuration"))
        self.watches_files = bool(
            get_capability(capabilities, "workspace.did_change_watched_files.dynamic_registration")
        )
        self.is_ours = isinstance(capabilities.experimental, dict) and bool(capabilities.experimental.get("suasion"))
        formats = get_capability(capabilities, "text_document.hover.content_format")
        self.renders_markdown = not formats or types.MarkupKind.Markdown in formats
        self.refreshes = {method for method, name in _REFRESHES.items() if get_capability(capabilities, name)}
        # Per refresh that is still unanswered: whether another has become due since.
        self._unanswered: dict[str, bool] = {}

    def show(self, message: str, level: types.MessageType = types.MessageType.Info) -> None:
        # VS Code turns "[x](command:…)" in a message into a link, and a message may name a file.
        text = message.replace("](", "] (")
        self.protocol.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(level, text))

    def refresh(self, method: str) -> None:
        """At most one is under way, so a client that never answers costs no memory."""
        if method in self._unanswered:
            self._unanswered[method] = True
        elif method in self.refreshes:
            self._unanswered[method] = False

            def answered(_: Future[Any]) -> None:
                if self._unanswered.pop(method):
                    self.refresh(method)

            self.protocol.send_request(method).add_done_callback(answered)
