"""The language server, over real standard input and output."""

import time
from collections.abc import Iterator
from functools import partial
from statistics import median, quantiles

import psutil
from tests.formats import SUFFIXES
from tests.lsp_client import Json, LspClient

from benchmarks.peers import EDITS, ESSAYS
from benchmarks.workload import SIZES, Result, Workload, milliseconds, versions


def _edit(client: LspClient, uri: str, text: str) -> None:
    client.change(uri, text)
    client.diagnostics(uri)


def _open(client: LspClient, uri: str, text: str) -> Json:
    client.open(uri, text)
    status = client.next("suasion/analysis", uri=uri)
    if status["status"] != "ok":
        raise RuntimeError(f"a benchmark's document was refused: {status['message']}")
    return status


def _time_edits(client: LspClient, uri: str, texts: list[str]) -> list[float]:
    _open(client, uri, texts[0])
    times = []
    for text in texts[1:]:
        times.append(milliseconds(partial(_edit, client, uri, text)))
        client.next("suasion/analysis", uri=uri)
    client.close(uri)
    client.received.clear()
    return times


def edits(workload: Workload) -> Iterator[Result]:
    with workload.server() as client:
        uri = workload.uri("essay.txt")
        essays = workload.about_500_words(ESSAYS)
        times = [took for paragraphs in essays for took in _time_edits(client, uri, versions(paragraphs, EDITS))]
        yield Result("edit to diagnostics, 500 words", median(times), "ms")
        yield Result("edit to diagnostics, 500 words, 95th percentile", quantiles(times, n=20)[-1], "ms")
        for words in SIZES:
            for syntax, suffix in SUFFIXES.items():
                texts = versions(workload.document(words), EDITS, syntax)
                times = _time_edits(client, workload.uri(f"essay{suffix}"), texts)
                yield Result(f"edit to diagnostics, {words:,} words, {syntax}", median(times), "ms")


def start(workload: Workload) -> Iterator[Result]:
    uri, text = workload.uri("essay.txt"), "\n\n".join(workload.document(500))
    answered, highlighted = [], []
    for _ in range(5):
        began = time.perf_counter()
        with workload.server() as client:
            answered.append(1000 * (time.perf_counter() - began))
            _open(client, uri, text)
            client.ask("semanticTokens/full", uri)
            highlighted.append(1000 * (time.perf_counter() - began))
    yield Result("process start to initialize answered", median(answered), "ms")
    yield Result("process start to first highlights", median(highlighted), "ms")


def requests(workload: Workload) -> Iterator[Result]:
    """Each request goes out just after an edit that adds twenty paragraphs, so an analysis is always under way."""
    fresh = workload.document(SIZES[-1])[::-1]
    with workload.server() as client:
        for words in SIZES:
            uri, text = workload.uri(f"{words}.txt"), "\n\n".join(workload.document(words))
            at = _open(client, uri, text)["elements"][1]["ranges"][0]["start"]
            whole = {"range": {"start": at, "end": at}, "context": {"diagnostics": []}}
            asks = {"hover": {"position": at}, "documentSymbol": {}, "semanticTokens/full": {}, "codeAction": whole}
            for method, params in asks.items():
                times = []
                for round_number in range(15):
                    added = (f"{paragraph} {method} {round_number}" for paragraph in fresh[:20])
                    client.change(uri, "\n\n".join([text, *added]))
                    time.sleep(0.005)
                    times.append(milliseconds(partial(client.ask, method, uri, **params)))
                yield Result(f"{method} during an analysis, {words:,} words", median(times), "ms")
            _edit(client, uri, text)
            review = partial(client.execute, "suasion.action.review", uri)
            yield Result(f"review, {words:,} words", median(milliseconds(review) for _ in range(5)), "ms")
            draw = partial(client.request, "suasion/map", {"uri": uri})
            yield Result(f"argument map, {words:,} words", median(milliseconds(draw) for _ in range(5)), "ms")
            client.close(uri)


def memory(workload: Workload) -> Iterator[Result]:
    uri, paragraphs = workload.uri("essay.txt"), workload.document(500)
    with workload.server() as client:
        process = psutil.Process(client.process.pid)

        def resident(when: str) -> Result:
            return Result(f"resident memory {when}", process.memory_info().rss / 1e6, "MB")

        _open(client, uri, "\n\n".join(paragraphs))
        yield resident("with an essay open")
        for number in range(1, 5001):
            edited = number % len(paragraphs)
            _edit(client, uri, "\n\n".join(f"{p} {number}" if i == edited else p for i, p in enumerate(paragraphs)))
            client.received.clear()
            if number in (500, 5000):
                yield resident(f"after {number:,} edits")
        for number, essay in enumerate(workload.essays[:200]):
            other = workload.uri(f"other-{number}.txt")
            client.open(other, essay)
            client.diagnostics(other)
            client.close(other)
        yield resident("after 200 more files")
        time.sleep(1)
        before = sum(process.cpu_times()[:2])
        time.sleep(10)
        yield Result("processor time in ten idle seconds", 1000 * (sum(process.cpu_times()[:2]) - before), "ms")
