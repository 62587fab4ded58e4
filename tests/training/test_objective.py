"""What the network makes of a batch, and what it loses on it."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from essays import WEAK
from tokenizers import ByteLevelBPETokenizer
from transformers import RobertaConfig, RobertaModel, RobertaTokenizer

from suasion.labels import STATE_COUNT
from suasion.model.posterior import Posterior
from suasion_training.batches import Batcher, View
from suasion_training.config import RunConfig
from suasion_training.corpora.essay import LabelledEssay, SoftTags
from suasion_training.corpora.persuade import load_persuade
from suasion_training.descent import make_accelerator
from suasion_training.examples import make_example
from suasion_training.feeding import TrainingBatches, prepared
from suasion_training.network.crf import SpanCrf, expect_moves, score_moves
from suasion_training.network.whole import Network
from suasion_training.objective import Objective
from suasion_training.prediction import predict


@pytest.fixture(scope="module")
def essay(corpus):
    return load_persuade(corpus)[0]


@pytest.fixture(scope="module")
def losses(encoder):
    accelerator, batcher = make_accelerator(), Batcher(str(encoder))
    network = Network(str(encoder)).eval().to(accelerator.device)

    def of(essays, views=(), **settings):
        objective = Objective(network, RunConfig(str(encoder), steps=1, **settings), accelerator)
        batch = batcher.batch([make_example(essay) for essay in essays], views)
        return {name: loss.item() for name, loss in objective.losses(batch).items()}

    return of


def taught_all_leads(essay):
    scores = np.zeros((make_example(essay).word_count, 2, STATE_COUNT))
    scores[:, :, 0] = 5
    return replace(essay, soft_tags=SoftTags(scores, np.zeros((STATE_COUNT, STATE_COUNT))))


def test_soft_tags_are_the_chances_that_the_engine_finds_in_each_essay():
    begin, stay = np.random.default_rng(0).normal(size=(2, 70, STATE_COUNT)).astype(np.float32)
    transitions = SpanCrf().transitions().detach()
    openings = torch.isin(torch.arange(70), torch.tensor([0, 45]))
    moves = expect_moves(score_moves(torch.tensor(begin), torch.tensor(stay), transitions), openings)
    for words in (slice(0, 45), slice(45, 70)):
        posterior = Posterior(begin[words], stay[words], transitions.double().numpy())
        assert moves.begin.sum(1)[words].numpy() == pytest.approx(posterior.begins)
        assert (moves.begin.sum(1) + moves.stay)[words].numpy() == pytest.approx(posterior.states)


def test_essays_in_one_batch_do_not_sway_each_other(essay, losses):
    end = essay.spans[2].end
    short = replace(essay, text=essay.text[:end], spans=essay.spans[:3], holistic=5, english_learner=True)
    essays = [short, taught_all_leads(essay), LabelledEssay("unmarked", WEAK)]
    together = losses(essays, [View(1, [0, 2, 1, 1])], learner_offset=1)
    apart = [losses([one], [View(0, [0, 2, 1, 1])] * bool(one.soft_tags), learner_offset=1) for one in essays]
    assert together == pytest.approx({name: sum(own.get(name, 0) for own in apart) for name in apart[0]}, rel=2e-3)


def test_the_tagging_loss_lies_between_the_raters_and_the_teachers(essay, losses):
    raters, mixed, teacher = (losses([taught_all_leads(essay)], soft_tag_share=own)["spans"] for own in (0, 0.25, 1))
    assert losses([essay], soft_tag_share=1)["spans"] == raters != pytest.approx(teacher)
    assert mixed == pytest.approx(0.75 * raters + 0.25 * teacher, rel=1e-4)


def test_a_learners_weak_rating_pulls_less_on_the_weights(essay, losses):
    weak = replace(essay, spans=tuple(replace(span, rating="weak") for span in essay.spans))
    learner, other = (losses([replace(weak, english_learner=own)], learner_offset=0.8) for own in (True, False))
    assert learner["ratings"] < other["ratings"]


def test_other_processes_prepare_the_same_batches(corpus, encoder):
    work, steps = TrainingBatches(RunConfig(str(encoder), steps=1), 1), [(n, load_persuade(corpus)) for n in range(3)]
    here, there = ([one.chunks["token_ids"].tolist() for (one,) in prepared(work, steps, count)] for count in (0, 2))
    assert here == there
    assert here[0] != here[1]


def test_a_roberta_encodes_as_its_own_library_does(tmp_path):
    text = "Buses should be free."
    subwords = ByteLevelBPETokenizer()
    subwords.train_from_iterator([WEAK], vocab_size=400, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    subwords.save_model(str(tmp_path))
    tokenizer = RobertaTokenizer.from_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
    original = RobertaModel(RobertaConfig(vocab_size=400, initializer_range=0.1, **sizes)).eval()
    original.save_pretrained(tmp_path)
    accelerator, states = make_accelerator(), []
    network = Network(str(tmp_path)).eval().to(accelerator.device)
    network.encoder.layers[-1].register_forward_hook(lambda _layer, _inputs, output: states.append(output))
    predict(network, Batcher(str(tmp_path)).batch([make_example(LabelledEssay("one", text))]), accelerator)
    (expected,) = original(**tokenizer(f" {text}", return_tensors="pt")).last_hidden_state
    torch.testing.assert_close(states[0][: len(expected)].float().cpu(), expected, atol=0.05, rtol=0.02)
