"""Lays several examples end to end in arrays, so that the network takes them in one pass."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from suasion.labels import STATE_COUNT
from suasion.model.chunks import Chunker, Indices
from suasion.model.layout import OPENING_SENTENCES, context_inputs
from suasion.model.scopes import find_scopes, scope_sizes, vocabulary_size
from suasion_training.checkpoints import load_tokenizer
from suasion_training.corpora.essay import SoftTags
from suasion_training.examples import Example

Arrays = dict[str, NDArray[Any]]

_SHAPE_STEP = 64


class View(NamedTuple):
    """One reading by the tagger: an example's place in the batch, and the order of its paragraphs."""

    example: int
    order: Sequence[int]


@dataclass(frozen=True)
class Batch:
    chunks: Arrays
    views: Arrays
    tags: Arrays
    elements: Arrays
    essays: Arrays


class Batcher:
    def __init__(self, encoder_name: str) -> None:
        tokenizer = load_tokenizer(encoder_name)
        self._chunker = Chunker(tokenizer)
        self._mask_id = tokenizer.token_to_id("[MASK]") or tokenizer.token_to_id("<mask>")

    def batch(self, examples: Sequence[Example], more_views: Sequence[View] = (), seed: int = 0) -> Batch:
        """The tagger reads each example as it stands, and then the `more_views`."""
        views = [*(View(index, range(len(one.paragraphs))) for index, one in enumerate(examples)), *more_views]
        words_before = _bounds(example.word_count for example in examples)
        return Batch(
            chunks=self._chunks(examples, np.random.default_rng(seed)),
            views=_views(examples, views, words_before),
            tags=_joined(_tags(examples[view.example], view.order) for view in views),
            elements=_joined(map(_elements, examples, words_before)),
            essays=_joined(map(_essay, examples, words_before)),
        )

    def _chunks(self, examples: Sequence[Example], random: np.random.Generator) -> Arrays:
        parts = [(one, chunk) for one in examples for part in one.paragraphs for chunk in self._chunker.split(part)]
        inputs: list[Arrays] = [chunk.encoder_inputs() for _, chunk in parts]
        tokens = [own["token_ids"] for own in inputs]
        for (example, _), own in zip(parts, tokens, strict=True):
            own[1:-1][random.random(len(own) - 2) < example.masked_share] = self._mask_id
        # A filler chunk, which no word reads, keeps the matrices to a few shapes: oneDNN compiles and caches each.
        tokens.append(np.zeros(_SHAPE_STEP - sum(map(len, tokens)) % _SHAPE_STEP, np.int64))
        tokens_before, words_before = _bounds(map(len, tokens)), _bounds(len(own["first_tokens"]) for own in inputs)

        def shifted(name: str, shifts: Indices) -> Indices:
            return np.concatenate([own[name] + shifts[index] for index, own in enumerate(inputs)])

        return {
            "token_ids": np.concatenate(tokens),
            "places": np.concatenate([np.arange(len(own)) for own in tokens]),
            "bounds": tokens_before.astype(np.int32),
            "first_tokens": shifted("first_tokens", tokens_before),
            "last_tokens": shifted("last_tokens", tokens_before),
            "sentences": np.column_stack(
                [shifted("first_words", words_before), shifted("last_words", words_before) + 1]
            ),
        }


def _bounds(lengths: Iterable[int]) -> Indices:
    return np.cumsum([0, *lengths])


def _joined(parts: Iterable[Arrays]) -> Arrays:
    first, *others = parts
    return {name: np.concatenate([first[name], *(other[name] for other in others)]) for name in first}


def _views(examples: Sequence[Example], views: Sequence[View], words_before: Indices) -> Arrays:
    """Sentence `s` of view `v` is in row `s * len(views) + v`. Short views are padded at the end, which none reads."""
    sentences_before = _bounds(sum(len(part.sentences) for part in example.paragraphs) for example in examples)
    layouts: list[Arrays] = [context_inputs([examples[at].paragraphs[own] for own in order]) for at, order in views]
    count, longest = len(views), max(len(layout["features"]) for layout in layouts)
    sentences, next_sentences = np.zeros((2, longest, count), np.int64)
    features = np.zeros((longest, count, layouts[0]["features"].shape[1]), np.int64)
    masks = np.full((count, 1, longest, min(longest, OPENING_SENTENCES)), -1e4, np.float32)
    words, slots = [], []
    for view, ((at, order), layout) in enumerate(zip(views, layouts, strict=True)):
        length, opening = layout["opening_mask"].shape
        sentences[:length, view] = sentences_before[at] + examples[at].sentence_indices(order)
        next_sentences[:length, view] = layout["next_sentences"] * count + view
        features[:length, view] = layout["features"]
        masks[view, 0, :length, :opening] = layout["opening_mask"]
        words.append(words_before[at] + examples[at].word_indices(order))
        sentence, slot = np.divmod(layout["word_slots"], 2)
        slots.append(2 * (sentence * count + view) + slot)
    return {
        "words": np.concatenate(words),
        "sentences": sentences.ravel(),
        "features": features.reshape(longest * count, -1),
        "next_sentences": next_sentences.ravel(),
        "opening_mask": masks,
        "word_slots": np.concatenate(slots),
    }


def _tags(example: Example, order: Sequence[int]) -> Arrays:
    states, begins = example.tags(order)
    blank = SoftTags(np.zeros((example.word_count, 2, STATE_COUNT), np.float16), np.zeros((STATE_COUNT, STATE_COUNT)))
    soft = example.soft_tags or blank
    return {
        "states": states,
        "begins": begins,
        "openings": np.arange(len(states)) == 0,
        "is_taught": np.full(len(states), soft is not blank),
        "soft_scores": soft.scores[example.word_indices(order)],
        "soft_transitions": soft.transitions[None],
    }


def _elements(example: Example, words_before: int) -> Arrays:
    spans = example.spans()
    scopes = find_scopes(list(spans.values()), _bounds(map(len, example.owners)).tolist())
    ranges = np.array([(words.start, words.stop) for scope in scopes for words in scope], np.int64).reshape(-1, 2)
    return {
        "scopes": words_before + ranges,
        "sizes": scope_sizes(scopes, example.terms).reshape(-1, 2),
        "states": np.array([span.state for span in spans.values()], np.int64),
        "ratings": np.array(example.ratings, np.float32).reshape(-1, 3)[list(spans)],
        "is_learner": np.full(len(spans), example.english_learner),
        "holistic": np.full(len(spans), example.holistic or 0, np.float32),
        "share": np.full(len(spans), (example.holistic is not None) / max(len(spans), 1), np.float32),
    }


def _essay(example: Example, words_before: int) -> Arrays:
    return {
        "words": words_before + np.array([[0, example.word_count]]),
        "size": np.array([[vocabulary_size(example.terms)]], np.float32),
        "holistic": np.array([example.holistic or 0], np.float32),
        "share": np.array([example.holistic is not None], np.float32),
    }
