"""pygls, fitted to our session."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import attrs
from cattrs import Converter
from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcException, JsonRpcInternalError
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCNotification, JsonRPCResponseMessage, LanguageServerProtocol, default_converter

from suasion import __version__
from suasion_server.faults import log_fault, logger
from suasion_server.lsp.session import Session

Handler = TypeVar("Handler", bound=Callable[..., Any])


class _Protocol(LanguageServerProtocol):
    """Without pygls's own document store, which splits lines at U+2028 and leaks a future for each edit."""

    lsp_text_document__did_open: Any = None
    lsp_text_document__did_change: Any = None
    lsp_text_document__did_close: Any = None


def _converter() -> Converter:
    """Our answers are JSON already, so they go out as they are."""
    converter: Converter = default_converter()  # type: ignore[no-untyped-call]
    for message in (JsonRPCResponseMessage, JsonRPCNotification, types.PublishDiagnosticsNotification):
        converter.register_unstructure_hook(message, partial(attrs.asdict, recurse=False))
    return converter


class Server(LanguageServer):
    session: Session
    # The protocol asks for 1 unless the editor requested the shutdown.
    exit_code = 1

    def __init__(self) -> None:
        super().__init__(
            "suasion",
            __version__,
            types.TextDocumentSyncKind.Full,
            protocol_cls=_Protocol,
            converter_factory=_converter,
        )

    def on(self, method: str, options: Any = None) -> Callable[[Handler], Handler]:
        """Registers a handler that takes the session and the request's parameters."""
        return lambda handler: self._register(self.feature(method, options), handler)

    def on_command(self, name: str) -> Callable[[Handler], Handler]:
        return lambda handler: self._register(self.command(name), handler)

    def _register(self, register: Callable[[Any], Any], handler: Handler) -> Handler:
        def run(*arguments: Any) -> Any:
            try:
                return handler(self.session, *arguments)
            except Exception as error:
                raise _safe(error) from None

        async def run_async(*arguments: Any) -> Any:
            try:
                return await handler(self.session, *arguments)
            except Exception as error:
                raise _safe(error) from None

        register(run_async if inspect.iscoroutinefunction(handler) else run)
        return handler

    def report_server_error(self, error: Exception, source: Any) -> None:
        # A request's error is in its response already. The text of any other may quote the essay.
        if source is not FeatureRequestError:
            logger.warning("A message from the editor could not be handled (%s).", type(error).__name__)


def _safe(error: Exception) -> JsonRpcException:
    """Editors log an error's text, so only our own words go out."""
    return error if isinstance(error, JsonRpcException) else JsonRpcInternalError(log_fault(error))


server = Server()
