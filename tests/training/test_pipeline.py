"""Train, resume, export, calibrate and evaluate, through the command."""

import json
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from xml.etree import ElementTree

import pandas as pd
import pytest
import torch
from essays import MANUAL, WEAK

from suasion.analyzer import Analyzer
from suasion.model.manifest import Calibration
from suasion.model.runtime import Model
from suasion_training.checkpoints import averaged_network, load_checkpoint
from suasion_training.cli import main
from suasion_training.config import ConfigError, RunConfig, load_config
from suasion_training.corpora.persuade import load_persuade
from suasion_training.export.restoring import load_network, restore_network
from suasion_training.lessons import with_lessons
from suasion_training.loop import Trainer
from suasion_training.reading import read_essays
from suasion_training.teacher import teach

TRAINING = Path(__file__).parents[2] / "training"


def command(*arguments):
    return main([str(argument) for argument in arguments])


@pytest.fixture(scope="module")
def trained(tmp_path_factory, corpus, encoder):
    folder = tmp_path_factory.mktemp("trained")
    settings = (
        f"encoder = '{encoder}'\nsteps = 80\nbatch_essays = 2\nwarmup_steps = 5\nencoder_rate = 2e-3\nhead_rate = 3e-3"
    )
    (folder / "tiny.toml").write_text(settings)
    assert command("train", folder / "tiny.toml", folder / "run", "--data", corpus) == 0
    assert command("export", folder / "run", folder / "model") == 0
    return folder


def test_the_exported_model_has_learnt_its_corpus(trained, corpus, capsys):
    assert command("calibrate", trained / "model", "--data", corpus) == 0
    assert Model(trained / "model").manifest.calibration != Calibration()
    capsys.readouterr()
    assert command("evaluate", trained / "model", "--data", corpus, "--json") == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["span F1"]["value"] > 0.8
    assert figures["log loss of ratings"]["value"] < 0.5


def test_marked_essays_teach_types_alone_and_are_measured_apart(trained, corpus, encoder, tmp_path, capsys):
    marked = tmp_path / "marked.xml"
    essays = ElementTree.parse(TRAINING / "data/university-dev.xml")
    del essays.getroot()[8:]
    essays.write(marked)
    (tmp_path / "one.toml").write_text(f"encoder = '{encoder}'\nsteps = 1\nheld_out_prompts = ['Fares']")
    assert command("train", tmp_path / "one.toml", tmp_path / "run", "--data", corpus, "--marked", marked) == 0
    losses = capsys.readouterr().out
    assert "spans" in losses
    assert "ratings" not in losses
    assert "holistic" not in losses
    assert command("evaluate", trained / "model", "--data", corpus, "--marked", marked, "--json") == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["span F1"]["cases"], figures["marked essays: span F1"]["cases"]) == (6, 8)


def test_the_fitted_gate_tells_essays_from_manuals(trained, corpus, tmp_path):
    assert command("export", trained / "run", tmp_path, "--float") == 0
    texts = ("--essays", TRAINING / "data/essays.jsonl", "--others", TRAINING / "data/other-documents.jsonl")
    assert Analyzer(Model(tmp_path)).analyze(MANUAL, "markdown").status == "ok"
    assert command("gate", tmp_path, "--data", corpus, *texts) == 0
    analyzer = Analyzer(Model(tmp_path))
    assert [analyzer.analyze(text, "markdown").status for text in (MANUAL, WEAK)] == ["not-an-essay", "ok"]


def test_a_model_folder_can_be_trained_further(trained, tmp_path):
    exported = averaged_network(load_checkpoint(trained / "run")).state_dict()
    restored = restore_network(trained / "model").state_dict()
    shipped = [name for name in exported if not name.startswith("essay_scorer.")]
    torch.testing.assert_close(*([own[name] for name in shipped] for own in (restored, exported)), atol=5e-3, rtol=0.02)


def test_a_teacher_rates_unrated_essays_and_a_run_learns_from_that(trained, corpus, encoder, tmp_path, capsys):
    table = pd.read_csv(corpus, dtype=str)
    table.loc[table.essay_id_comp == "0E10", "discourse_effectiveness"] = ""
    table.to_csv(tmp_path / "mixed.csv")
    table[table.essay_id_comp == "0E10"].to_csv(tmp_path / "unrated.csv")
    soft = tmp_path / "lessons"
    teaching = ("teach", trained / "model", trained / "run", soft, "--dev", corpus, "--data")
    assert command(*teaching, tmp_path / "unrated.csv") == 2
    assert command(*teaching, tmp_path / "mixed.csv", "--without", "Fares") == 2
    assert command(*teaching, tmp_path / "mixed.csv") == 0
    networks, trees, both = (float(line.split()[5]) for line in capsys.readouterr().out.splitlines())
    assert both <= min(networks, trees)
    rows = [span.soft_rating for span in with_lessons(load_persuade(corpus), soft)[0].spans]
    assert fmean(row[index % 3] for index, row in enumerate(rows)) > 0.45

    (tmp_path / "one.toml").write_text(f"encoder = '{encoder}'\nsteps = 1\nbatch_essays = 1\nsoft_tag_share = 0.5")
    train = ("train", tmp_path / "one.toml", "--data", tmp_path / "unrated.csv")
    capsys.readouterr()
    assert command(*train, tmp_path / "plain") == 0
    assert "ratings" not in capsys.readouterr().out
    assert command(*train, tmp_path / "taught", "--lessons", soft) == 0
    assert "ratings" in capsys.readouterr().out
    soft.write_bytes(soft.read_bytes()[:500])
    assert command(*train, tmp_path / "other", "--lessons", soft) == 2
    assert "not what `teach` wrote" in capsys.readouterr().err


@pytest.mark.parametrize("scored_essays", [0, 2])
def test_lessons_from_a_model_folder_repeat_where_holistic_scores_are_missing(trained, corpus, scored_essays):
    essays = load_persuade(corpus)
    essays[scored_essays:] = [replace(essay, holistic=None) for essay in essays[scored_essays:]]
    first, second = (teach([load_network(trained / "model")], essays * 20, essays, 1)[1] for _ in range(2))
    assert first == second


def test_the_university_stage_changes_the_tags_and_no_rating(trained, corpus, encoder, tmp_path):
    config = load_config(TRAINING / "configs/university.toml", RunConfig)
    essays = load_persuade(corpus)
    tiny = replace(config, encoder=str(encoder), encoder_layers=None, steps=3)
    Trainer(tiny, tmp_path, [trained / "run"]).train(essays)
    before, after = (read_essays(load_network(run), essays[:1], 1)[0] for run in (trained / "run", tmp_path))
    torch.testing.assert_close(after.ratings, before.ratings, atol=1e-5, rtol=0)
    assert (after.tags != before.tags).any()


def test_a_blend_lies_halfway_between_two_runs(trained, corpus, encoder, tmp_path):
    Trainer(RunConfig(str(encoder), steps=1, batch_essays=1), tmp_path / "run").train(load_persuade(corpus))
    assert command("export", trained / "run", tmp_path / "model", "--blend", tmp_path / "run") == 0
    one, other, blend = (
        load_network(folder).context.tags.weight for folder in (trained / "run", tmp_path / "run", tmp_path / "model")
    )
    torch.testing.assert_close(blend, (one + other) / 2)


def test_frozen_layers_stay_as_they_were(trained, corpus, encoder, tmp_path):
    config = RunConfig(str(encoder), steps=1, batch_essays=1, frozen_layers=1)
    Trainer(config, tmp_path, [trained / "run"]).train(load_persuade(corpus))
    before, after = (load_network(folder).encoder for folder in (trained / "run", tmp_path))
    assert torch.equal(before.layers[0].widen.weight, after.layers[0].widen.weight)
    assert not torch.equal(before.word_head.weight, after.word_head.weight)


def test_export_overwrites_nothing(trained, capsys):
    assert command("export", trained / "run", trained / "model") == 2
    assert "not empty" in capsys.readouterr().err


def test_a_killed_run_resumes_from_its_checkpoint(tmp_path, corpus, encoder, monkeypatch):
    config, essays = RunConfig(str(encoder), steps=4, batch_essays=1, checkpoint_steps=2), load_persuade(corpus)
    trainer = Trainer(config, tmp_path)
    update = trainer._update

    def die_in_step_four():
        if trainer.step == 3:
            raise KeyboardInterrupt
        update()

    monkeypatch.setattr(trainer, "_update", die_in_step_four)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(essays)
    halfway, resumed = load_checkpoint(tmp_path), Trainer(config, tmp_path)
    assert resumed.step == 2
    resumed.train(essays)
    finished = load_checkpoint(tmp_path)
    assert finished["step"] == 4
    assert finished["optimizer"]["state"][0]["step"] == 4
    assert not torch.equal(finished["network"]["context.tags.weight"], halfway["network"]["context.tags.weight"])
    with pytest.raises(ConfigError, match="other settings"):
        Trainer(replace(config, seed=9), tmp_path)


def test_the_checked_in_configs_load_and_a_misspelt_key_is_named(tmp_path):
    assert all(load_config(path, RunConfig).steps for path in sorted((TRAINING / "configs").glob("*.toml")))
    (tmp_path / "bad.toml").write_text("encoder = 'x'\nsteps = 1\nsead = 2")
    with pytest.raises(ConfigError, match="sead"):
        load_config(tmp_path / "bad.toml", RunConfig)
