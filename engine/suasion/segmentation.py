"""Cuts one paragraph into normalised words and sentences."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from sentencex import get_sentence_boundaries

# A run-on is cut here, so that no sentence outgrows the encoder.
MAX_SENTENCE_WORDS = 60
_MAX_WORD_LENGTH = 32

# A word runs to white space, or to a full stop that lacks its space ("it ended.Then").
_WORD = re.compile(r"[^\s\u200b\ufeff]+?(?:(?<=[a-z]{2}[.!?])(?=[A-Z][a-z])|(?![^\s\u200b\ufeff]))")
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚‛′´`\x91\x92", "'")
    | dict.fromkeys("“”„‟″«»¨\x93\x94", '"')
    | dict.fromkeys("‐‑‒–—―\x96\x97", "-")
    | dict.fromkeys("\u00ad\u200c\u200d\u2060", "")
    | dict.fromkeys(map(chr, range(0xD800, 0xE000)), "?")
)
_DASHES = re.compile("--+")
_TERM = re.compile(r"[^\W_]+(?:'[^\W_]+)?")


@dataclass(frozen=True)
class Segments:
    """A paragraph's words with their offsets in its text, and the word at which each sentence starts and ends."""

    words: tuple[str, ...]
    starts: tuple[int, ...]
    ends: tuple[int, ...]
    sentences: tuple[tuple[int, int], ...]

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """Each word in lower case without its punctuation; empty for a word that is only punctuation."""
        return tuple(found.group().lower() if (found := _TERM.search(word)) else "" for word in self.words)


def segment(text: str) -> Segments:
    matches = list(_WORD.finditer(text))
    words = tuple(_normalise(match.group()) for match in matches)
    return Segments(
        words=words,
        starts=tuple(match.start() for match in matches),
        ends=tuple(match.end() for match in matches),
        sentences=_find_sentences(words),
    )


def _normalise(word: str) -> str:
    if not word.isalpha() or not word.isascii():
        word = unicodedata.normalize("NFKC", word.translate(_PLAIN_MARKS))
        word = _DASHES.sub("-", word).replace(" ", "") or "-"
    return word if len(word) <= _MAX_WORD_LENGTH else word[: _MAX_WORD_LENGTH - 4] + word[-4:]


def _find_sentences(words: tuple[str, ...]) -> tuple[tuple[int, int], ...]:
    offsets = list(accumulate((len(word) + 1 for word in words), initial=0))
    # Without its quotation marks, a half-typed or long quotation cannot swallow the sentences after it.
    text = " ".join(words).replace('"', " ")
    cuts = {0, len(words)}
    for boundary in get_sentence_boundaries("en", text):
        last_character = boundary["start_index"] + len(boundary["text"].rstrip())
        cuts.add(min(bisect_left(offsets, last_character), len(words)))
    return tuple(
        (start, min(start + MAX_SENTENCE_WORDS, end))
        for first, end in pairwise(sorted(cuts))
        for start in range(first, end, MAX_SENTENCE_WORDS)
    )
