"""An essay as one run of numbered words, and the way from a word's number back to the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

from suasion.prose import Paragraph
from suasion.segmentation import Segments
from suasion.terms import key_stems

_CLOSED = re.compile(r"""[.!?]["')\]]*$""")


class Essay:
    def __init__(
        self, paragraphs: Sequence[Paragraph], segments: Sequence[Segments], citations: Sequence[int] = ()
    ) -> None:
        self.paragraphs, self.segments, self.citations = paragraphs, segments, citations
        self.words = tuple(chain.from_iterable(paragraph.words for paragraph in segments))
        self.terms = tuple(chain.from_iterable(paragraph.terms for paragraph in segments))
        self.paragraph_bounds = tuple(accumulate((len(paragraph.words) for paragraph in segments), initial=0))
        lengths = (end - start for paragraph in segments for start, end in paragraph.sentences)
        self.sentence_bounds = tuple(accumulate(lengths, initial=0))

    def paragraph_of(self, word: int) -> int:
        return bisect_right(self.paragraph_bounds, word) - 1

    def paragraph_words(self, paragraph: int) -> range:
        return range(*self.paragraph_bounds[paragraph : paragraph + 2])

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.sentence_bounds, word) - 1

    def sentence_words(self, sentence: int) -> range:
        return range(*self.sentence_bounds[sentence : sentence + 2])

    def sentences_in(self, words: range) -> list[range]:
        """`words`, cut where a sentence ends."""
        inner = self.sentence_bounds[self.sentence_of(words.start) + 1 : self.sentence_of(words[-1]) + 1]
        return [range(start, end) for start, end in pairwise((words.start, *inner, words.stop))]

    def is_unfinished(self, word: int) -> bool:
        """Whether the word is in a paragraph's last sentence, and that has no closing punctuation yet."""
        end = self.sentence_words(self.sentence_of(word)).stop
        return end == self.paragraph_words(self.paragraph_of(word)).stop and not _CLOSED.search(self.words[end - 1])

    def text(self, words: range) -> str:
        """The words as the writer typed them, without markup."""
        return " ".join(" ".join(paragraph.text[start:end].split()) for paragraph, start, end in self._slices(words))

    def excerpt(self, words: range, length: int) -> str:
        """The first `length` words, with an ellipsis if there are more."""
        if len(words) <= length + 1:
            return self.text(words)
        return self.text(words[:length]).rstrip(",;:.") + "…"

    def gist(self, words: range, length: int) -> str:
        """A short excerpt that skips an opening such as "Another reason is that", which many passages share."""
        first_key = next((word for word in words if key_stems([self.terms[word]])), words.start)
        start = min(first_key - 1, words.stop - length)
        if start - words.start < 2:
            return self.excerpt(words, length)
        return "…" + self.excerpt(range(start, words.stop), length)

    def stems(self, words: range) -> frozenset[str]:
        return key_stems(self.terms[words.start : words.stop])

    def source_span(self, words: range) -> tuple[int, int]:
        slices = self._slices(words)
        return slices[0][0].source_start(slices[0][1]), slices[-1][0].source_end(slices[-1][2])

    def source_ranges(self, words: range) -> list[tuple[int, int]]:
        """The prose of these words in the source, without the markup between them."""
        return [found for paragraph, start, end in self._slices(words) for found in paragraph.source_ranges(start, end)]

    def words_at(self, start: int, end: int) -> range:
        """The words that `source[start:end]` touches, or else the nearest one."""
        numbers = range(len(self.words))
        first = bisect_right(numbers, start, key=lambda word: self.source_span(range(word, word + 1))[1])
        last = bisect_left(numbers, end, key=lambda word: self.source_span(range(word, word + 1))[0])
        first = min(first, numbers[-1])
        return range(first, max(last, first + 1))

    def _slices(self, words: range) -> list[tuple[Paragraph, int, int]]:
        slices = []
        for index in range(self.paragraph_of(words.start), self.paragraph_of(words[-1]) + 1):
            own, segments = self.paragraph_words(index), self.segments[index]
            first, last = max(words.start, own.start) - own.start, min(words.stop, own.stop) - own.start - 1
            slices.append((self.paragraphs[index], segments.starts[first], segments.ends[last]))
        return slices
