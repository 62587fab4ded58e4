"""Adds the essay so far to each word, and scores the tags."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from suasion.labels import STATE_COUNT
from suasion.model.layout import FEATURE_COUNT
from suasion_training.network.encoder import SENTENCE_WIDTH, TAGGING_WIDTH

_HEADS = 4
# Scores for staying in a span add up over dozens of words; unscaled, they drown the scores for beginning one.
_STAY_SCALE = 0.15


class EssayContext(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        width = SENTENCE_WIDTH
        self.layout = nn.Embedding(FEATURE_COUNT, width)
        nn.init.normal_(self.layout.weight, std=0.1)
        self.look_ahead = nn.Linear(width, width)
        self.input_norm = nn.LayerNorm(width)
        self.reader = nn.LSTM(width, width)
        self.read_norm = nn.LayerNorm(width)
        self.query, self.key, self.value = (nn.Linear(width, width) for _ in range(3))
        self.combine = nn.Linear(4 * width, 2 * width)
        self.to_words = nn.Linear(2 * width, 2 * TAGGING_WIDTH)
        self.tags = nn.Linear(TAGGING_WIDTH, 3 * STATE_COUNT)
        self.dropout = nn.Dropout(0.1)

    def forward(
        self,
        tagging: Tensor,
        sentences: Tensor,
        features: Tensor,
        next_sentences: Tensor,
        opening_mask: Tensor,
        word_slots: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Per word and state: the scores for beginning and for staying, and plain type logits that speed learning.

        Takes one essay; or several, with a first axis on `opening_mask` and their sentences taking turns in the rows.
        """
        essays = len(opening_mask) if opening_mask.dim() == 4 else 1
        sentences = self.dropout(sentences) + self.layout(features).sum(1)
        sentences = self.input_norm(sentences + self.look_ahead(sentences.index_select(0, next_sentences)))
        history = self.reader(sentences.reshape(-1, essays, SENTENCE_WIDTH))[0].reshape(-1, SENTENCE_WIDTH)
        read = self.read_norm(sentences + 2 * history)
        recalled = self._recall_opening(read, opening_mask, essays)
        combined = functional.gelu(self.combine(torch.cat([read, history, recalled, read * recalled], 1)))
        slots = self.to_words(self.dropout(combined)).reshape(-1, TAGGING_WIDTH)
        words = functional.gelu(tagging + slots.index_select(0, word_slots))
        begin, stay, types = self.tags(words).split(STATE_COUNT, 1)
        stay = _STAY_SCALE * stay
        return begin + stay, stay, types

    def _recall_opening(self, read: Tensor, mask: Tensor, essays: int) -> Tensor:
        def by_head(vectors: Tensor) -> Tensor:
            return vectors.reshape(-1, essays, _HEADS, SENTENCE_WIDTH // _HEADS).permute(1, 2, 0, 3)

        opening = read[: essays * mask.shape[-1]]
        query, key, value = by_head(self.query(read)), by_head(self.key(opening)), by_head(self.value(opening))
        recalled = functional.scaled_dot_product_attention(query, key, value, attn_mask=mask)
        return recalled.permute(2, 0, 1, 3).reshape(-1, SENTENCE_WIDTH)
