"""The documents and edits that every benchmark uses, and the shape of a result."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import NamedTuple

from tests.formats import render
from tests.lsp_client import LspClient

SIZES = (500, 5_000, 20_000)
_TYPED_WORDS = ("really", "often", "clearly", "also", "perhaps", "still", "even", "today")


class Result(NamedTuple):
    name: str
    value: float
    unit: str


@dataclass(frozen=True)
class Workload:
    essays: Sequence[str]
    folder: Path

    def about_500_words(self, count: int) -> list[list[str]]:
        return [_paragraphs(essay) for essay in self.essays if 470 <= len(essay.split()) <= 530][:count]

    def document(self, words: int) -> list[str]:
        """The paragraphs of one real essay or, for a longer size, of many."""
        if words == SIZES[0]:
            return self.about_500_words(1)[0]
        paragraphs: list[str] = []
        for paragraph in (paragraph for essay in self.essays for paragraph in _paragraphs(essay)):
            if words <= 0:
                break
            paragraphs.append(paragraph)
            words -= len(paragraph.split())
        return paragraphs

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    @contextmanager
    def server(self) -> Iterator[LspClient]:
        """As our own editors start it, which costs it more than a plain client does."""
        client = LspClient(self.folder / "data")
        try:
            refreshing = {"semanticTokens": {"refreshSupport": True}}
            client.start({"debounceMs": 0}, {"experimental": {"suasion": True}, "workspace": refreshing})
            yield client
        finally:
            client.stop()


def _paragraphs(essay: str) -> list[str]:
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", essay) if part.strip()]


def versions(paragraphs: list[str], edits: int, syntax: str = "text") -> list[str]:
    """The document, and then each version after typing one more word at a random place. Long paragraphs get more."""
    random, parts = Random(0), [paragraph.split() for paragraph in paragraphs]
    texts = []
    for _ in range(edits + 1):
        texts.append(render([" ".join(words) for words in parts], syntax, matter=syntax != "text", markup=True))
        (words,) = random.choices(parts, [len(words) for words in parts])
        words.insert(random.randrange(len(words)), random.choice(_TYPED_WORDS))
    return texts


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)
