"""Each system and each masking of the two papers, on a tiny model-written corpus and tiny random encoders."""

import csv
import re
from pathlib import Path

import pytest
import torch
from transformers import AutoTokenizer, RobertaConfig, RobertaModel, T5Config, T5ForConditionalGeneration

from suasion_training.cli import main
from suasion_training.config import load_config
from suasion_training.corpora.brat import load_brat
from suasion_training.corpora.persuade import load_persuade
from suasion_training.evaluation.spans import Words
from suasion_training.studies.alzaidee.arguments import FORMS, build_arguments
from suasion_training.studies.alzaidee.splits import accuracy, folds_of
from suasion_training.studies.config import AlzaideeConfig, DingConfig, Fitting
from suasion_training.studies.ding.conditions import Conditions
from suasion_training.studies.ding.decoding import as_released, to_spans, to_tags
from suasion_training.studies.ding.maskings import MASKINGS, mask, topic_words
from suasion_training.studies.encoders import lengthen
from suasion_training.studies.fitting import fit

CONFIGS = Path(__file__).parents[2] / "training" / "configs" / "studies"
COMPONENTS = (
    ("MajorClaim", "towns need more {}", 4),
    ("Claim", "they cut traffic", 2),
    ("Premise", "half of the riders of {} used to drive", 6),
    ("Claim", "they are dear", 1),
)


def study(capsys, *arguments):
    assert main(["study", *map(str, arguments)]) == 0
    return [line.strip("| ").split(" | ") for line in capsys.readouterr().out.splitlines() if line.startswith("|")]


@pytest.fixture(scope="module")
def brat(tmp_path_factory):
    folder = tmp_path_factory.mktemp("brat")
    for subject in ["trams", "trains", "ferries", "taxis", "coaches", "shuttles", "bikes", "boats", "vans", "buses"]:
        texts = [text.format(subject) for _, text, _ in COMPONENTS]
        essay = "Title\n\nI think {}.\nFirst, {}. For example, {}.\nAdmittedly, {}.".format(*texts)
        lines = ["R1\tsupports Arg1:T2 Arg2:T1", "A9\tStance T3 Against"]
        for number, ((kind, _, score), text) in enumerate(zip(COMPONENTS, texts, strict=True)):
            lines.append(f"T{number}\t{kind} {essay.index(text)} {essay.index(text) + len(text)}\t{text}")
            lines.append(f"A{number}\tPersuasiveness T{number} {score}")
        (folder / f"{subject}.txt").write_text(essay)
        (folder / f"{subject}.ann").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="module")
def two_prompts(tmp_path_factory, corpus):
    path = tmp_path_factory.mktemp("prompts") / "corpus.csv"
    rows = list(csv.DictReader(corpus.open(newline="")))
    for row in rows:
        if int(row["essay_id_comp"][0]) % 2:
            row["prompt_name"] = "Tolls"
            for column in ("full_text", "discourse_text"):
                row[column] = row[column].replace("traffic", "jamming").replace("Dunkirk", "Tallinn")
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def test_the_checked_in_configs_load():
    for size in ("paper", "reduced"):
        assert load_config(CONFIGS / f"alzaidee-{size}.toml", AlzaideeConfig).folds == 5
        assert len(load_config(CONFIGS / f"ding-{size}.toml", DingConfig).related_prompts) == 3


def test_a_longformer_with_a_wide_window_equals_the_roberta_that_it_was_built_from():
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    short = RobertaModel(RobertaConfig(vocab_size=50, max_position_embeddings=34, **sizes)).eval()
    long, tokens = lengthen(short, 32, 200), torch.arange(5, 15)[None]
    torch.testing.assert_close(long(tokens).last_hidden_state, short(tokens).last_hidden_state)
    assert long(tokens.repeat(1, 20)).last_hidden_state.shape == (1, 200, 16)


def test_fitting_resumes_and_keeps_the_best_epoch(tmp_path):
    network, errors, weights = torch.nn.Linear(1, 1), [3, 1, None, 2], []

    def development_error():
        weights.append(network.bias.item())
        if (error := errors.pop(0)) is None:
            raise KeyboardInterrupt
        return error

    arguments = (network, ["item"], lambda _: network.bias.sum(), development_error, Fitting(3, 1, 0.1), tmp_path)
    with pytest.raises(KeyboardInterrupt):
        fit(*arguments)
    fit(*arguments)
    assert weights[2] == weights[3] != weights[1] == network.bias.item()


def test_an_argument_is_a_subtree_in_either_order(brat):
    essays = load_brat(brat)[:1]
    plain, post, enriched, _ = (build_arguments(essays, form) for form in FORMS.values())
    assert [(argument.scores, argument.root) for argument in plain] == [
        ((4, 2, 6, 1), 0),
        ((2, 6), 0),
        ((6,), 0),
        ((1,), 0),
    ]
    assert (post[0].scores, post[0].root) == ((6, 2, 1, 4), 3)
    assert enriched[3].texts == (
        "A claim against, unsupported, alone in paragraph 3 of 3, 3 words, after Admittedly,: they are dear",
    )


def test_folds_share_their_test_essays_and_scores_are_rounded():
    folds = folds_of(102, 0, 5)
    assert all(sorted(sum(fold, ())) == list(range(102)) and fold.test == folds[0].test for fold in folds)
    assert len(folds[0].test) == 20
    assert accuracy([1.4, 2.6, 5.2], [1, 3, 5]) == pytest.approx((0, 1))


def test_every_persuasiveness_system_runs_and_learns(brat, encoder, tmp_path, capsys):
    t5 = T5Config(vocab_size=30522, d_model=8, d_kv=4, d_ff=8, num_layers=1, num_heads=2, decoder_start_token_id=0)
    T5ForConditionalGeneration(t5).save_pretrained(tmp_path / "t5")
    names = ["input_ids", "attention_mask"]
    AutoTokenizer.from_pretrained(encoder, model_input_names=names).save_pretrained(tmp_path / "t5")
    fitting, long = "{ epochs = 12, batch = 8, rate = 1e-2 }", f"{{ name = '{encoder}', max_tokens = 256, window = 8 }}"
    (tmp_path / "tiny.toml").write_text(
        f"splits = 1\nfolds = 2\nroberta = {{ name = '{encoder}', max_tokens = 64 }}\nlongformer = {long}\n"
        f"hbm = {{ width = 16, fitting = {fitting} }}\n"
        "lstm = { width = 16, fitting = { epochs = 20, batch = 8, rate = 6e-2 } }\n"
        f"fine_tuning = {{ encoder = {long}, fitting = {fitting}, splits = 1, folds = 1 }}\n"
        f"paraphrasing = {{ model = '{tmp_path / 't5'}', prefix = '', count = 1, systems = ['rob-lstm'] }}"
    )
    command = ("alzaidee", tmp_path / "tiny.toml", tmp_path / "run", "--data", brat)
    rows = {name: cells for name, *cells in study(capsys, *command) if name not in ("System", "---")}
    assert len(rows) == 10
    assert re.fullmatch(r"[\d.]+ / -?[\d.]+", rows.pop("shipped")[0])
    # One score for every argument would be off by 1.75.
    assert {name: cells for name, cells in rows.items() if min(float(c.split()[0]) for c in cells) >= 1.75} == {}
    assert main(["study", *map(str, command), "--only", "bert"]) == 2


def test_the_four_maskings():
    sentence, topic = "The Face on Mars is a natural landform.", {"face", "mars", "natural", "landform"}
    assert [mask(sentence, masking, topic) for masking in MASKINGS] == [
        "The dummy on dummy is a dummy dummy.",
        "The [NNP] on [NNP] is a [JJ] [NN].",
        "dummy Face dummy Mars dummy dummy natural landform.",
        "[DT] Face [IN] Mars [VBZ] [DT] natural landform.",
    ]


def test_topic_words_are_those_that_set_a_prompt_apart(two_prompts):
    words = topic_words(load_persuade(two_prompts), 1000)["Tolls"]
    assert {"jamming", "tallinn"} <= words
    assert not {"traffic", "town", "the"} & words


def test_plain_decoding_keeps_what_the_released_code_merges_or_drops():
    spans = [Words("lead", 0, 10), Words("claim", 11, 17), Words("claim", 17, 22)]
    assert to_spans(to_tags(spans, 25)) == spans
    assert as_released(spans) == [Words("claim", 11, 22)]


@pytest.mark.parametrize("frozen", ["frozen_width = 16", ""])
def test_every_tagging_condition_and_masking_runs(two_prompts, encoder, tmp_path, capsys, frozen):
    (tmp_path / "tiny.toml").write_text(
        f"related_prompts = ['Fares', 'Tolls']\n[tagger]\n{frozen}\n"
        f"encoder = {{ name = '{encoder}', max_tokens = 512, window = 8 }}\n"
        f"fitting = {{ epochs = {20 if frozen else 8}, batch = 1, rate = 2e-2 }}"
    )
    command = ("ding", tmp_path / "tiny.toml", tmp_path / "run", "--data", two_prompts, "--test", two_prompts)
    rows = study(capsys, *command, *(() if frozen else ("--only", "confusion")))
    assert int(next(row for row in rows if row[0] == "evidence")[6]) > 0
    if frozen:
        assert ["All", "12", "1.000"] in rows
        assert float(next(row for row in rows if row[:2] == ["same prompt", "3"])[2]) > 0.5
        assert sum(row[1] in MASKINGS for row in rows) == 8
        assert sum(row[0] in ("related prompt", "baseline", "shipped") for row in rows) == 6


def test_no_condition_trains_on_the_wrong_prompts(two_prompts, tmp_path):
    essays, config = load_persuade(two_prompts), load_config(CONFIGS / "ding-paper.toml", DingConfig)
    conditions = Conditions(DingConfig(config.tagger, ()), essays, essays, tmp_path)
    for condition, prompts in {
        "same prompt": "FFF",
        "other prompts": "TTT",
        "all prompts": "FFFTTT",
        "all prompts, small": "FFT",
    }.items():
        assert "".join(sorted(essay.prompt[0] for essay in conditions.training_essays(condition, "Fares"))) == prompts
