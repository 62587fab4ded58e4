"""Standard input and output. pygls's own reader waits on a thread for each header line, which slows a busy server."""

import asyncio
import os
import sys
import threading
from contextlib import suppress

from pygls.io_ import StdoutWriter, run_async

from suasion_server.lsp.server import Server

_READ_BYTES = 1 << 16


class _Input(asyncio.StreamReader):
    async def readline(self) -> bytes:
        # Lets a request's task start before the next message can change its document.
        await asyncio.sleep(0)
        return await super().readline()


def _pump(reader: _Input, loop: asyncio.AbstractEventLoop) -> None:
    """On a thread, because asyncio cannot watch standard input on Windows."""
    with suppress(RuntimeError):  # The loop has closed.
        try:
            while data := os.read(sys.stdin.fileno(), _READ_BYTES):
                loop.call_soon_threadsafe(reader.feed_data, data)
        finally:
            loop.call_soon_threadsafe(reader.feed_eof)


async def _converse(server: Server) -> None:
    reader = _Input(limit=sys.maxsize)
    threading.Thread(target=_pump, args=(reader, asyncio.get_running_loop()), daemon=True).start()
    server.protocol.set_writer(StdoutWriter(sys.stdout.buffer))
    await run_async(threading.Event(), reader, server.protocol, error_handler=server.report_server_error)


def serve_until_closed(server: Server) -> None:
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt, SystemExit):
        asyncio.run(_converse(server))
