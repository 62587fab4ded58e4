"""Aligns a labelled essay with the words that the engine reads."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from suasion.labels import ELEMENT_TYPES, OUTSIDE, RATINGS
from suasion.markup import read
from suasion.model.chunks import Indices
from suasion.model.scopes import WordSpan
from suasion.segmentation import Segments, segment
from suasion_training.corpora.essay import LabelledEssay, LabelledSpan, SoftTags

# How likely each rating should be. Its sum is the span's weight in the loss.
Target = tuple[float, ...]

UNRATED: Target = (0.0,) * len(RATINGS)
NO_SPAN = -1


@dataclass(frozen=True)
class Example:
    """Each word of each paragraph names the span that it belongs to; `states` and `ratings` are per span."""

    paragraphs: tuple[Segments, ...]
    owners: tuple[Indices, ...]
    states: tuple[int, ...]
    ratings: tuple[Target, ...]
    holistic: float | None
    english_learner: bool
    soft_tags: SoftTags | None
    # The share of subwords that the encoder must do without.
    masked_share: float = 0.0

    def tags(self, order: Sequence[int]) -> tuple[Indices, Indices]:
        """Each word's state, and whether a run begins at it, with the paragraphs in this order."""
        owners = np.concatenate([self.owners[index] for index in order])
        begins = np.diff(owners, prepend=NO_SPAN - 1) != 0
        return np.array([*self.states, OUTSIDE])[owners], begins.astype(np.int64)

    @property
    def word_count(self) -> int:
        return sum(map(len, self.owners))

    @property
    def terms(self) -> list[str]:
        return [term for paragraph in self.paragraphs for term in paragraph.terms]

    def word_indices(self, order: Sequence[int]) -> Indices:
        return _reordered([len(paragraph.words) for paragraph in self.paragraphs], order)

    def sentence_indices(self, order: Sequence[int]) -> Indices:
        return _reordered([len(paragraph.sentences) for paragraph in self.paragraphs], order)

    def spans(self) -> dict[int, WordSpan]:
        """The spans that still have words, by their index in the essay."""
        found = np.unique(np.concatenate(self.owners), return_index=True, return_counts=True)
        runs = zip(*(part.tolist() for part in found), strict=True)
        return {own: WordSpan(first, first + count, self.states[own]) for own, first, count in runs if own != NO_SPAN}


def _reordered(lengths: Sequence[int], order: Sequence[int]) -> Indices:
    bounds = np.cumsum([0, *lengths])
    return np.concatenate([np.arange(bounds[index], bounds[index + 1]) for index in order])


def make_example(essay: LabelledEssay, soft_rating_share: float = 0.0) -> Example:
    owner_at = np.full(len(essay.text) + 1, NO_SPAN)
    for index, span in enumerate(essay.spans):
        owner_at[span.start : span.end] = index
    paragraphs, owners = [], []
    for paragraph in read(essay.text, "text").paragraphs:
        segments = segment(paragraph.text)
        if segments.words:
            # A word's middle decides, since raters' spans often stop before a closing mark.
            middles = [(start + end - 1) // 2 for start, end in zip(segments.starts, segments.ends, strict=True)]
            paragraphs.append(segments)
            owners.append(owner_at[[paragraph.source_start(middle) for middle in middles]])
    return Example(
        paragraphs=tuple(paragraphs),
        owners=tuple(owners),
        states=tuple(ELEMENT_TYPES.index(span.type) for span in essay.spans),
        ratings=tuple(_target(span, soft_rating_share) for span in essay.spans),
        holistic=essay.holistic,
        english_learner=bool(essay.english_learner),
        soft_tags=essay.soft_tags,
    )


def _target(span: LabelledSpan, soft_share: float) -> Target:
    """The teacher's share keeps a noisy label from being learnt by heart. An unrated span has only that share."""
    given = np.array([rating == span.rating for rating in RATINGS], dtype=float)
    if span.soft_rating:
        given = (1 - soft_share) * given + soft_share * np.array(span.soft_rating)
    return tuple(given.tolist())
