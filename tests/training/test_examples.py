"""What the network is shown, and what it is asked to say."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest
import torch

from suasion.labels import STATE_COUNT
from suasion.model.posterior import Posterior
from suasion.results import Probabilities
from suasion_training.augmentation import augment
from suasion_training.config import Augmentation, RunConfig
from suasion_training.corpora.essay import SoftTags
from suasion_training.corpora.persuade import load_persuade
from suasion_training.descent import make_accelerator
from suasion_training.examples import UNRATED, make_example
from suasion_training.network.crf import Moves, SpanCrf, expect_moves
from suasion_training.network.whole import Network
from suasion_training.objective import Objective


@pytest.fixture(scope="module")
def essay(corpus):
    return load_persuade(corpus)[0]


def test_the_raters_outweigh_the_teacher_and_its_word_alone_counts_for_less(essay):
    rated, other = replace(essay.spans[0], rating="weak"), replace(essay.spans[1], rating=None)
    assert make_example(replace(essay, spans=(rated, other))).ratings == ((1, 0, 0), UNRATED)
    softened = tuple(replace(span, soft_rating=Probabilities(0, 1, 0)) for span in (rated, other))
    mixed, taught = make_example(replace(essay, spans=softened)).ratings
    assert mixed[0] > mixed[1] > 0
    assert sum(mixed) == pytest.approx(1)
    assert 0 < taught[1] == sum(taught) < 1


def test_grammar_mistakes_change_some_words_and_no_label(essay):
    clean = make_example(essay)
    changed = augment(clean, Augmentation(unfinished=0, slips=0, grammar=1, masking=0), Random(1))
    before, after = ([word for part in one.paragraphs for word in part.words] for one in (clean, changed))
    assert 0 < sum(old != new for old, new in zip(before, after, strict=True)) < len(before) / 4
    assert changed.spans() == clean.spans()


def test_soft_tags_are_the_chances_that_the_engine_finds():
    begin, stay = np.random.default_rng(0).normal(size=(2, 45, STATE_COUNT)).astype(np.float32)
    transitions = SpanCrf().transitions().detach()
    moves = expect_moves(Moves(torch.tensor(begin), torch.tensor(stay), transitions))
    posterior = Posterior(begin, stay, transitions.double().numpy())
    assert moves.begin.numpy() == pytest.approx(posterior.begins)
    assert (moves.begin + moves.stay).numpy() == pytest.approx(posterior.states)


def test_the_tagging_loss_lies_between_the_raters_and_the_teachers(essay, encoder):
    words = sum(map(len, make_example(essay).owners))
    all_leads = np.zeros((words, 2, STATE_COUNT))
    all_leads[:, :, 0] = 5
    taught = make_example(replace(essay, soft_tags=SoftTags(all_leads, np.zeros((STATE_COUNT, STATE_COUNT)))))
    network = Network(str(encoder)).eval()

    def loss(example, share):
        objective = Objective(network, RunConfig(str(encoder), steps=1, soft_tag_share=share), make_accelerator())
        return objective.losses([example], Random(0))[0]["spans"].item()

    raters, teacher = loss(taught, 0), loss(taught, 1)
    assert loss(make_example(essay), 1) == raters != pytest.approx(teacher)
    assert loss(taught, 0.25) == pytest.approx(0.75 * raters + 0.25 * teacher, rel=1e-4)


def test_a_learners_weak_rating_pulls_less_on_the_weights(essay, encoder):
    config = RunConfig(str(encoder), steps=1, learner_offset=0.8)
    objective = Objective(Network(config.encoder).eval(), config, make_accelerator())
    weak = replace(essay, spans=tuple(replace(span, rating="weak") for span in essay.spans))
    learner, other = (
        objective.losses([make_example(replace(weak, english_learner=status))], Random(0))[0]["ratings"]
        for status in (True, False)
    )
    assert learner < other
