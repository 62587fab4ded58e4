"""Decides what is analysed when: after a pause in typing, off the event loop, and the newest work first."""

import asyncio
import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from suasion_server.faults import log_fault
from suasion_server.lsp.document import Document
from suasion_server.lsp.outcome import Outcome, Snapshot, SupersededError, Worker
from suasion_server.settings import Settings


def _give_way() -> None:
    """With both cores analysing, a hover would wait its turn. Only on Linux does this affect just the one thread."""
    if sys.platform == "linux":
        os.nice(5)


class Scheduler:
    def __init__(
        self, worker: Worker, snapshot: Callable[[Document], Snapshot], deliver: Callable[[Document, Outcome], None]
    ) -> None:
        self._worker, self._snapshot, self._deliver = worker, snapshot, deliver
        self._thread = ThreadPoolExecutor(1, "analysis", _give_way)
        self._timers: dict[Document, asyncio.TimerHandle] = {}
        # Oldest first. The one being analysed stays here until it is done.
        self._due: list[Document] = []
        self._running: Document | None = None
        self._is_stale = False

    def preload(self, settings: Settings) -> None:
        self._thread.submit(self._worker.model, settings)

    def request(self, document: Document, delay_ms: float = 0) -> None:
        self.cancel(document)
        document.settled.clear()
        if delay_ms:
            self._timers[document] = asyncio.get_running_loop().call_later(delay_ms / 1000, self.request, document)
        else:
            self._due.append(document)
            # Soon, not now: edits that have already arrived go first.
            asyncio.get_running_loop().call_soon(self._start)

    def hurry(self, document: Document) -> None:
        if document in self._timers:
            self.request(document)

    def cancel(self, document: Document) -> None:
        if timer := self._timers.pop(document, None):
            timer.cancel()
        if document in self._due:
            self._due.remove(document)
        self._is_stale |= document is self._running

    def forget(self, document: Document) -> None:
        self.cancel(document)
        self._thread.submit(self._worker.forget, document.uri)

    def _start(self) -> None:
        if self._running or not self._due:
            return
        document = self._running = self._due[-1]
        self._is_stale = False
        work = partial(self._worker.analyse, self._snapshot(document), self._checkpoint)
        asyncio.get_running_loop().run_in_executor(self._thread, work).add_done_callback(partial(self._end, document))

    def _checkpoint(self) -> None:
        """On the analysis thread. A long document gives way to an edit elsewhere, and keeps what it has encoded."""
        if self._is_stale or self._due[-1:] != [self._running]:
            raise SupersededError

    def _end(self, document: Document, work: asyncio.Future[Outcome]) -> None:
        self._running = None
        try:
            if not isinstance(work.exception(), SupersededError) and not self._is_stale:
                self._due.remove(document)
                self._deliver(document, work.result())
        except Exception as error:  # The other documents must still get their turn.
            log_fault(error)
        self._start()
