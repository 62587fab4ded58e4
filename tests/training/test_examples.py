"""What the network is shown, and what it is asked to say."""

from dataclasses import replace
from random import Random

import pytest

from suasion.results import Probabilities
from suasion_training.augmentation import augment
from suasion_training.config import Augmentation
from suasion_training.corpora.persuade import load_persuade
from suasion_training.examples import UNRATED, make_example


@pytest.fixture(scope="module")
def essay(corpus):
    return load_persuade(corpus)[0]


def test_the_raters_outweigh_the_teacher_and_its_word_alone_counts_for_less(essay):
    rated, other = replace(essay.spans[0], rating="weak"), replace(essay.spans[1], rating=None)
    assert make_example(replace(essay, spans=(rated, other))).ratings == ((1, 0, 0), UNRATED)
    softened = tuple(replace(span, soft_rating=Probabilities(0, 1, 0)) for span in (rated, other))
    mixed, taught = make_example(replace(essay, spans=softened), 0.45).ratings
    assert mixed[0] > mixed[1] > 0
    assert sum(mixed) == pytest.approx(1)
    assert 0 < taught[1] == sum(taught) < 1


def test_grammar_mistakes_change_some_words_and_no_label(essay):
    clean = make_example(essay)
    changed = augment(clean, Augmentation(unfinished=0, slips=0, grammar=1, masking=0), Random(1))
    before, after = ([word for part in one.paragraphs for word in part.words] for one in (clean, changed))
    assert 0 < sum(old != new for old, new in zip(before, after, strict=True)) < len(before) / 4
    assert changed.spans() == clean.spans()
