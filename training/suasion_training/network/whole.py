"""All parts of the network under one roof, for the optimiser and for checkpoints."""

from typing import Any

from torch import nn
from transformers import AutoModel

from suasion_training.config import ConfigError
from suasion_training.network.context import EssayContext
from suasion_training.network.crf import SpanCrf
from suasion_training.network.encoder import ParagraphEncoder
from suasion_training.network.scorers import ElementScorer, HolisticHead


class Network(nn.Module):
    def __init__(self, encoder_name: str, layer_count: int | None = None) -> None:
        super().__init__()
        bert: Any = AutoModel.from_pretrained(encoder_name)
        if bert.config.model_type not in ("bert", "roberta"):
            raise ConfigError(f"{encoder_name} is a {bert.config.model_type} model, not a BERT or a RoBERTa")
        self.encoder_name = encoder_name
        self.encoder = ParagraphEncoder(bert, layer_count)
        self.context = EssayContext()
        self.crf = SpanCrf()
        self.element_scorer = ElementScorer()
        self.essay_scorer = HolisticHead()

    @staticmethod
    def is_pretrained(parameter_name: str) -> bool:
        return parameter_name.startswith("encoder.") and "_head." not in parameter_name
