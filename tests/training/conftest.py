"""A tiny model-written corpus and a tiny random encoder, so that nothing is downloaded."""

import csv

import pytest
from essays import LABELLED, unlabel

NAMES = {"conclusion": "Concluding Statement"}
RATINGS = ("Ineffective", "Adequate", "Effective")


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    rows = []
    for number, subject in enumerate(("trams", "trains", "ferries", "taxis", "coaches", "shuttles")):
        text, spans = unlabel(LABELLED.replace("buses", subject))
        for index, (start, end, kind) in enumerate(spans):
            rows.append(
                {
                    "essay_id_comp": f"{number}E10",
                    "full_text": text,
                    "holistic_essay_score": number + 1,
                    "discourse_start": start,
                    "discourse_text": text[start:end],
                    "discourse_type": NAMES.get(kind, kind.capitalize()),
                    "discourse_effectiveness": RATINGS[index % 3],
                    "prompt_name": "Fares",
                }
            )
    path = tmp_path_factory.mktemp("corpus") / "corpus.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    from suasion.model.runtime import BUNDLED_FOLDER, TOKENIZER_FILE

    folder = tmp_path_factory.mktemp("encoder")
    torch.manual_seed(0)
    BertModel(
        BertConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=3200)
    ).save_pretrained(folder)
    marks = {f"{name}_token": f"[{name.upper()}]" for name in ("unk", "cls", "sep", "pad", "mask")}
    PreTrainedTokenizerFast(tokenizer_file=str(BUNDLED_FOLDER / TOKENIZER_FILE), **marks).save_pretrained(folder)
    return folder
