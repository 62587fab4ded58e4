"""The two yardsticks: Harper, and the papers' own design."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import suasion
from benchmarks.workload import Result, Workload, milliseconds, versions

ESSAYS = 10
EDITS = 30


def harper(workload: Workload) -> Iterator[Result]:
    """On the same essays and edits as ours."""
    times = []
    for paragraphs in workload.about_500_words(ESSAYS):
        command = ["node", str(Path(__file__).with_name("harper.js"))]
        texts = json.dumps(versions(paragraphs, EDITS))
        times += json.loads(subprocess.run(command, input=texts, text=True, stdout=subprocess.PIPE, check=True).stdout)
    yield Result("harper.js re-check, 500 words", median(times), "ms")


def papers(workload: Workload) -> Iterator[Result]:
    """Longformer-large over the essay and RoBERTa-base over each element. Random weights take the same time."""
    import torch
    from transformers import LongformerConfig, LongformerModel, RobertaConfig, RobertaModel

    from suasion.model.runtime import load_model
    from suasion.segmentation import segment

    def token_ids(text: str) -> torch.Tensor:
        count = sum(len(chunk.token_ids) - 2 for chunk in load_model().chunker.split(segment(text)))
        return torch.randint(5, 30_000, (1, count + 2))

    large = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16, "intermediate_size": 4096}
    tagger = LongformerModel(LongformerConfig.from_dict(large | {"max_position_embeddings": 4098})).eval()
    scorer = RobertaModel(RobertaConfig.from_dict({"max_position_embeddings": 514})).eval()
    text = "\n\n".join(workload.document(500))
    essay, parts = token_ids(text), [token_ids(text[e.start : e.end]) for e in suasion.analyze(text).elements]
    with torch.inference_mode():
        times = [milliseconds(lambda: (tagger(essay), [scorer(part) for part in parts])) for _ in range(3)]
    yield Result("the papers' design, 500 words", median(times), "ms")
