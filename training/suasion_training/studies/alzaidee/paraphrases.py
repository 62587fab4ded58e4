"""Rewords components with a T5 model, to enlarge the training part."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from suasion_training.descent import make_accelerator

_BATCH = 32


def paraphrase(model_name: str, prefix: str, texts: Sequence[str], seed: int) -> dict[str, str]:
    """One sampled paraphrase of each text."""
    device = make_accelerator().device
    tokenizer: Any = AutoTokenizer.from_pretrained(model_name)
    model: Any = AutoModelForSeq2SeqLM.from_pretrained(model_name).to(device)
    torch.manual_seed(seed)
    ordered, reworded = sorted(dict.fromkeys(texts), key=len), {}
    for start in range(0, len(ordered), _BATCH):
        some = ordered[start : start + _BATCH]
        inputs = tokenizer([prefix + text for text in some], padding=True, return_tensors="pt").to(device)
        outputs = model.generate(**inputs, do_sample=True, top_k=10, max_new_tokens=inputs["input_ids"].shape[1] + 8)
        for text, output in zip(some, tokenizer.batch_decode(outputs, skip_special_tokens=True), strict=True):
            reworded[text] = output.strip() or text
    return reworded
