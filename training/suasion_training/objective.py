"""The losses of one essay."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from random import Random
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator
from scipy.linalg import block_diag
from torch import Tensor
from torch.nn import functional

from suasion.model.chunks import Chunk, Chunker
from suasion.model.layout import context_inputs
from suasion.model.scopes import find_scopes, scope_sizes, vocabulary_size
from suasion_training.augmentation import second_order
from suasion_training.checkpoints import load_tokenizer
from suasion_training.config import RunConfig
from suasion_training.examples import UNRATED, Example
from suasion_training.network.crf import Moves, count_moves, expect_moves
from suasion_training.network.encoder import Encoded
from suasion_training.network.whole import Network

_SHAPE_STEP = 64


class Objective:
    def __init__(self, network: Network, config: RunConfig, accelerator: Accelerator) -> None:
        tokenizer = load_tokenizer(config.encoder)
        self._chunker, self._mask_id = Chunker(tokenizer), tokenizer.get_vocab()["[MASK]"]
        self._network, self._accelerator = network, accelerator
        self._weights, self._augmentation = config.loss, config.augmentation
        self._learner_offset, self._teacher_share = config.learner_offset, config.soft_tag_share

    def losses(self, examples: Sequence[Example], random: Random) -> list[dict[str, Tensor]]:
        """Each essay's weighted losses by name. One pass encodes them all, so the weights are cast to bf16 once."""
        chunks = [
            self._masked(chunk, example.masked_share, random)
            for example in examples
            for paragraph in example.paragraphs
            for chunk in self._chunker.split(paragraph)
        ]
        with self._accelerator.autocast():
            tagging, content, sentences = self._encode(chunks)
        words = [sum(len(paragraph.words) for paragraph in example.paragraphs) for example in examples]
        counts = [sum(len(paragraph.sentences) for paragraph in example.paragraphs) for example in examples]
        parts = map(
            Encoded, tagging.float().split(words), content.float().split(words), sentences.float().split(counts)
        )
        return [self._essay_losses(example, part, random) for example, part in zip(examples, parts, strict=True)]

    def _essay_losses(self, example: Example, encoded: Encoded, random: Random) -> dict[str, Tensor]:
        spans, word_types = self._tagging_losses(example, encoded, range(len(example.paragraphs)))
        losses = {"spans": spans, "word_types": word_types}
        if order := second_order(example, self._augmentation, random):
            spans, word_types = self._tagging_losses(example, encoded, order)
            losses["second_view"] = self._weights.second_view * (spans + word_types)
        return losses | self._rating_losses(example, encoded.content)

    def _masked(self, chunk: Chunk, share: float, random: Random) -> Chunk:
        first, *inner, last = chunk.token_ids
        inner = [self._mask_id if random.random() < share else token for token in inner]
        return replace(chunk, token_ids=(first, *inner, last))

    def _tensor(self, values: Any) -> Tensor:
        return torch.as_tensor(values, device=self._accelerator.device)

    def _encode(self, chunks: list[Chunk]) -> Encoded:
        parts: list[dict[str, Any]] = [chunk.encoder_inputs() for chunk in chunks]
        lengths = [len(chunk.token_ids) for chunk in chunks]
        tokens_before = np.cumsum([0, *lengths])
        words_before = np.cumsum([0, *(len(chunk.word_lengths) for chunk in chunks)])

        def joined(name: str, shifts: Any) -> Tensor:
            return self._tensor(np.concatenate([part[name] + shifts[index] for index, part in enumerate(parts)]))

        # A filler chunk, which no word reads, keeps the matrices to a few shapes: oneDNN compiles and caches each.
        filler = _SHAPE_STEP - sum(lengths) % _SHAPE_STEP
        encoded: Encoded = self._network.encoder(
            functional.pad(joined("token_ids", 0 * tokens_before), (0, filler)),
            joined("first_tokens", tokens_before),
            joined("last_tokens", tokens_before),
            joined("first_words", words_before),
            joined("last_words", words_before),
            self._tensor(block_diag(*(part["sentence_means"] for part in parts))),
            [*lengths, filler],
        )
        return encoded

    def _tagging_losses(self, example: Example, encoded: Encoded, order: Sequence[int]) -> tuple[Tensor, Tensor]:
        words = encoded.tagging.split([len(paragraph.words) for paragraph in example.paragraphs])
        sentences = encoded.sentences.split([len(paragraph.sentences) for paragraph in example.paragraphs])
        layout = context_inputs([example.paragraphs[index] for index in order])
        begin, stay, types = self._network.context(
            torch.cat([words[index] for index in order]),
            torch.cat([sentences[index] for index in order]),
            **{name: self._tensor(values) for name, values in layout.items()},
        )
        target = self._tag_target(example, order)
        # Dividing by a typical essay's length, not this one's, keeps every word equally important.
        word_types = functional.cross_entropy(types, (target.begin + target.stay).float(), reduction="sum") / 420
        return (
            self._weights.spans * self._network.crf.loss(begin, stay, target),
            self._weights.word_types * word_types,
        )

    def _tag_target(self, example: Example, order: Sequence[int]) -> Moves:
        """The teacher's share keeps one rater's boundaries from being learnt by heart."""
        given = count_moves(*map(self._tensor, example.tags(order)))
        if example.soft_tags is None or not self._teacher_share:
            return given
        begin, stay = self._tensor(example.soft_tags.scores[example.word_indices(order)]).unbind(1)
        taught = expect_moves(Moves(begin, stay, self._tensor(example.soft_tags.transitions)))
        return Moves(*(own.lerp(soft, self._teacher_share) for own, soft in zip(given, taught, strict=True)))

    def _rating_losses(self, example: Example, content: Tensor) -> dict[str, Tensor]:
        spans, ratings = example.spans()
        if not spans:
            return {}
        terms = [term for paragraph in example.paragraphs for term in paragraph.terms]
        bounds = list(accumulate((len(paragraph.words) for paragraph in example.paragraphs), initial=0))
        scopes = find_scopes(spans, bounds)
        means = np.zeros((3 * len(scopes), len(terms)), dtype=np.float32)
        for row, words in zip(means, (words for scope in scopes for words in scope), strict=True):
            row[words] = 1 / max(words.stop - words.start, 1)
        logits, guesses = self._network.element_scorer(
            (self._tensor(means) @ content).reshape(len(scopes), -1),
            self._tensor(scope_sizes(scopes, terms)),
            self._tensor([span.state for span in spans]),
        )
        losses = {}
        if any(rating != UNRATED for rating in ratings):
            # The offset takes up what raters hold against a learner's English, so the weights need not learn it.
            offsets = self._tensor([self._learner_offset * example.english_learner, 0.0, 0.0])
            log_loss = functional.cross_entropy(logits + offsets, self._tensor(ratings), reduction="sum")
            losses["ratings"] = self._weights.ratings * log_loss
        if example.holistic is not None:
            score = self._network.essay_scorer(content.mean(0, keepdim=True), self._tensor([[vocabulary_size(terms)]]))
            losses["holistic"] = self._weights.holistic * (score - example.holistic).square().mean()
            losses["element_holistic"] = self._weights.element_holistic * (guesses - example.holistic).square().mean()
        return losses
