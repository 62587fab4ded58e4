"""Turns a paragraph into the encoder's inputs: chunks of whole sentences, as subwords."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import cast

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from suasion.segmentation import Segments

MAX_CHUNK_TOKENS = 256
# With the longest sentence, this keeps a chunk inside the encoder's 512 positions.
_MAX_WORD_TOKENS = 8

Indices = NDArray[np.int64]


@dataclass(frozen=True)
class Chunk:
    """One call of the encoder. Equal chunks give equal vectors, so a chunk is its own cache key."""

    token_ids: tuple[int, ...]
    word_lengths: tuple[int, ...]
    sentence_lengths: tuple[int, ...]

    def encoder_inputs(self) -> dict[str, NDArray[np.generic]]:
        word_lengths = np.array(self.word_lengths, dtype=np.int64)
        lengths = np.array(self.sentence_lengths, dtype=np.int64)
        last_tokens = np.cumsum(word_lengths)
        sentence_ends = np.cumsum(lengths)
        return {
            "token_ids": np.array(self.token_ids, dtype=np.int64),
            "first_tokens": last_tokens - word_lengths + 1,
            "last_tokens": last_tokens,
            "first_words": sentence_ends - lengths,
            "last_words": sentence_ends - 1,
            "sentence_means": np.repeat(np.diag(1 / lengths).astype(np.float32), lengths, axis=1),
        }


class Chunker:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        # An essay that says "[SEP]" means those five characters.
        tokenizer.encode_special_tokens = True
        self._tokenizer = tokenizer
        self._opening, self._closing = tokenizer.encode("").ids
        self._unknown = cast(int, tokenizer.token_to_id(tokenizer.model.unk_token))

    def split(self, segments: Segments) -> tuple[Chunk, ...]:
        """Fills chunks from the left, so that typing at a paragraph's end changes only its last chunk."""
        subwords = self._subwords(segments.words)
        return tuple(self._chunk(subwords, group) for group in _group(segments.sentences, subwords))

    def _subwords(self, words: tuple[str, ...]) -> list[list[int]]:
        encoding = self._tokenizer.encode(words, is_pretokenized=True, add_special_tokens=False)
        subwords: list[list[int]] = [[] for _ in words]
        for word, token in zip(cast(list[int], encoding.word_ids), encoding.ids, strict=True):
            if len(subwords[word]) == _MAX_WORD_TOKENS:
                subwords[word].pop()
            subwords[word].append(token)
        return [tokens or [self._unknown] for tokens in subwords]

    def _chunk(self, subwords: list[list[int]], sentences: list[tuple[int, int]]) -> Chunk:
        words = subwords[sentences[0][0] : sentences[-1][1]]
        return Chunk(
            token_ids=(self._opening, *chain.from_iterable(words), self._closing),
            word_lengths=tuple(map(len, words)),
            sentence_lengths=tuple(end - start for start, end in sentences),
        )


def _group(sentences: tuple[tuple[int, int], ...], subwords: list[list[int]]) -> Iterator[list[tuple[int, int]]]:
    tokens_before = list(accumulate(map(len, subwords), initial=0))
    group: list[tuple[int, int]] = []
    for start, end in sentences:
        if group and tokens_before[end] - tokens_before[group[0][0]] > MAX_CHUNK_TOKENS:
            yield group
            group = []
        group.append((start, end))
    if group:
        yield group
