"""Pretrained encoders for the studies, and a Longformer built from a short one, as its authors began theirs."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer, LongformerConfig, LongformerModel

from suasion_training.descent import make_accelerator
from suasion_training.studies.config import EncoderConfig

_SHARED_SETTINGS = (
    "vocab_size hidden_size num_hidden_layers num_attention_heads intermediate_size type_vocab_size layer_norm_eps "
    "pad_token_id"
)


class Encoder(nn.Module):
    """Takes texts that come in parts, such as words or components, and gives each part its tokens' mean vector."""

    def __init__(self, config: EncoderConfig) -> None:
        super().__init__()
        self._accelerator, self._max_tokens = make_accelerator(), config.max_tokens
        self._tokenizer: Any = AutoTokenizer.from_pretrained(config.name, add_prefix_space=True)
        fewer: dict[str, Any] = {"num_hidden_layers": config.layers} if config.layers else {}
        model = AutoModel.from_pretrained(config.name, add_pooling_layer=False, **fewer)
        self.model: Any = lengthen(model, config.window, config.max_tokens) if config.window else model
        self.width: int = self.model.config.hidden_size
        self.to(self._accelerator.device)

    def forward(self, texts: Sequence[Sequence[str]]) -> tuple[Tensor, list[Tensor]]:
        """Each text's first token, and its parts. A part past the token limit is all zeros."""
        inputs = self._tokenizer(
            [list(parts) for parts in texts],
            is_split_into_words=True,
            truncation=True,
            max_length=self._max_tokens,
            padding=True,
            return_tensors="pt",
        ).to(self._accelerator.device)
        if isinstance(self.model, LongformerModel):
            inputs["global_attention_mask"] = torch.zeros_like(inputs["input_ids"])
            inputs["global_attention_mask"][:, 0] = 1
        with self._accelerator.autocast():
            states = self.model(**inputs).last_hidden_state.float()
        means = []
        for index, (parts, tokens) in enumerate(zip(texts, states, strict=True)):
            owners = [len(parts) if owner is None else owner for owner in inputs.word_ids(index)]
            rows = torch.tensor(owners, device=tokens.device)
            sums = tokens.new_zeros(len(parts) + 1, self.width).index_add(0, rows, tokens)
            means.append((sums / rows.bincount().clamp(min=1)[:, None])[:-1])
        return states[:, 0], means


def lengthen(short: Any, window: int, max_tokens: int) -> Any:
    """Positions repeat the short model's, and global attention starts as a copy of the local one."""
    settings = {name: getattr(short.config, name) for name in _SHARED_SETTINGS.split()}
    # RoBERTa and Longformer count positions from after the padding id; BERT counts from zero.
    offset = short.config.pad_token_id + 1
    length = max_tokens + window
    config = LongformerConfig(**settings, attention_window=window, max_position_embeddings=offset + length)
    long, weights = LongformerModel(config, add_pooling_layer=False), short.state_dict()
    name = "embeddings.position_embeddings.weight"
    places = weights[name][0 if short.config.model_type == "bert" else offset :]
    weights[name] = places[torch.arange(-offset, length) % len(places)]
    long.load_state_dict({name: weights[name.replace("_global", "")] for name in long.state_dict()})
    return long.eval()


def frozen_vectors(config: EncoderConfig, texts: Sequence[Sequence[str]], batch: int) -> list[Tensor]:
    """Each text's parts, in half precision. Texts of like length share a pass."""
    distinct = sorted(dict.fromkeys(map(tuple, texts)), key=lambda parts: sum(map(len, parts)))
    vectors: dict[tuple[str, ...], Tensor] = {}
    with torch.no_grad():
        for start in range(0, len(distinct), batch):
            some = distinct[start : start + batch]
            vectors |= {parts: own.half().cpu() for parts, own in zip(some, _frozen(config)(some)[1], strict=True)}
    return [vectors[tuple(parts)] for parts in texts]


@lru_cache(maxsize=1)
def _frozen(config: EncoderConfig) -> Encoder:
    return Encoder(config).eval()
