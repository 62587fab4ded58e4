"""The paragraph encoder: a pretrained BERT or RoBERTa, run on chunks laid end to end, without padding."""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

TAGGING_WIDTH = 192
CONTENT_WIDTH = 192
SENTENCE_WIDTH = 256


class Encoded(NamedTuple):
    tagging: Tensor
    content: Tensor
    sentences: Tensor


class Packing(NamedTuple):
    """For chunks laid end to end: each token's place in its chunk, and the tokens at which chunks begin and end."""

    places: Tensor
    bounds: Tensor
    lengths: list[int]


class PackedLayer(nn.Module):
    """One pretrained transformer layer. Only its attention needs to know where a chunk ends."""

    def __init__(self, layer: Any, heads: int) -> None:
        super().__init__()
        parts = (layer.attention.self.query, layer.attention.self.key, layer.attention.self.value)
        self.heads = heads
        self.width: int = parts[0].in_features
        self.query_key_value = nn.Linear(self.width, 3 * self.width)
        self.query_key_value.weight.data = torch.cat([part.weight.data for part in parts])
        self.query_key_value.bias.data = torch.cat([part.bias.data for part in parts])
        self.mix, self.mix_norm = layer.attention.output.dense, layer.attention.output.LayerNorm
        self.widen, self.narrow, self.norm = layer.intermediate.dense, layer.output.dense, layer.output.LayerNorm
        self.dropout = nn.Dropout(0)

    def forward(self, states: Tensor, packing: Packing | None) -> Tensor:
        projected = self.query_key_value(states)
        if packing is None:
            attended = self._attend(projected)
        elif states.is_cpu:
            attended = torch.cat([self._attend(chunk) for chunk in projected.split(packing.lengths)])
        else:
            attended = self._attend_at_once(projected, packing)
        states = self.mix_norm(states + self.dropout(self.mix(attended)))
        output: Tensor = self.norm(states + self.dropout(self.narrow(functional.gelu(self.widen(states)))))
        return output

    def _attend_at_once(self, projected: Tensor, packing: Packing) -> Tensor:
        """A GPU would wait on a loop over the chunks. Padded, since the kernel for packed ones needs a recent GPU."""
        count, longest = len(packing.lengths), max(packing.lengths)
        slots = ((packing.places == 0).cumsum(0) - 1) * longest + packing.places
        padded = projected.new_zeros(count * longest, 3 * self.width).index_copy(0, slots, projected)
        query, key, value = padded.reshape(count, longest, 3, self.heads, -1).permute(2, 0, 3, 1, 4).unbind()
        is_token = torch.arange(longest, device=projected.device) < packing.bounds.diff()[:, None, None, None]
        attended = functional.scaled_dot_product_attention(query, key, value, is_token)
        return attended.transpose(1, 2).reshape(-1, self.width).index_select(0, slots)

    def _attend(self, projected: Tensor) -> Tensor:
        """Written out, because PyTorch's fused attention is several times slower in bf16 on a processor."""
        size = self.width // self.heads
        query, key, value = projected.reshape(-1, 3, self.heads, size).permute(1, 2, 0, 3).contiguous().unbind()
        weights = torch.softmax((query * size**-0.5) @ key.transpose(1, 2), -1)
        attended: Tensor = (weights @ value).transpose(0, 1).reshape(-1, self.width)
        return attended


class ParagraphEncoder(nn.Module):
    def __init__(self, bert: Any, layer_count: int | None) -> None:
        super().__init__()
        width = bert.config.hidden_size
        embeddings = bert.embeddings
        self.token_embeddings = embeddings.word_embeddings.requires_grad_(False)
        # RoBERTa counts its places from after the padding token.
        first_place = embeddings.padding_idx + 1 if bert.config.model_type == "roberta" else 0
        places = embeddings.position_embeddings.weight.data[first_place:]
        self.place_embeddings = nn.Parameter(places + embeddings.token_type_embeddings.weight.data[0])
        self.embedding_norm = embeddings.LayerNorm
        kept = bert.encoder.layer[:layer_count]
        self.layers = nn.ModuleList(PackedLayer(layer, bert.config.num_attention_heads) for layer in kept)
        self.word_head = nn.Linear(2 * width, TAGGING_WIDTH + CONTENT_WIDTH)
        self.sentence_head = nn.Linear(3 * width, SENTENCE_WIDTH)

    def freeze(self, layer_count: int) -> None:
        """No gradient then passes through the lowest layers."""
        if layer_count:
            for part in (self.place_embeddings, self.embedding_norm, *self.layers[:layer_count]):
                part.requires_grad_(False)

    def set_dropout(self, share: float) -> None:
        for part in self.modules():
            if isinstance(part, nn.Dropout):
                part.p = share

    def forward(
        self,
        token_ids: Tensor,
        first_tokens: Tensor,
        last_tokens: Tensor,
        first_words: Tensor,
        last_words: Tensor,
        sentence_means: Tensor,
        packing: Packing | None = None,
    ) -> Encoded:
        """Takes one chunk, or several laid end to end."""
        table = self.place_embeddings
        places = table[: token_ids.shape[0]] if packing is None else table.index_select(0, packing.places)
        states = self.embedding_norm(self.token_embeddings(token_ids) + places)
        for layer in self.layers:
            states = layer(states, packing)
        firsts, lasts = states.index_select(0, first_tokens), states.index_select(0, last_tokens)
        tagging, content = self.word_head(torch.cat([firsts, lasts], 1)).split([TAGGING_WIDTH, CONTENT_WIDTH], 1)
        pooled = [sentence_means @ firsts, firsts.index_select(0, first_words), lasts.index_select(0, last_words)]
        return Encoded(tagging, functional.gelu(content), self.sentence_head(torch.cat(pooled, 1)))
