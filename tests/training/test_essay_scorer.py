from dataclasses import replace

import pytest
from essays import LABELLED, analyse_labelled

from suasion_training.corpora.essay import CorpusError, LabelledEssay
from suasion_training.essay_scorer import fit_essay_scorer
from suasion_training.evaluation.cases import Case


def scored(labelled, score):
    return Case(LabelledEssay("", "", holistic=score), analyse_labelled(labelled), None)


def rewarding(kind):
    """Essays that score higher when they have this type of element."""
    return [scored(LABELLED, 5), scored(LABELLED.replace(f"[{kind}", "[evidence"), 2)] * 10


def test_university_essays_give_weight_to_what_school_essays_pass_over():
    school = rewarding("conclusion")
    alone, together = fit_essay_scorer(school), fit_essay_scorer(school, rewarding("position") + school)
    assert alone.argument_weights["has_position"] == pytest.approx(0, abs=1e-3)
    assert together.argument_weights["has_position"] > 0.1
    assert together.argument_weights["has_conclusion"] > 0.1


def test_essays_without_scores_or_with_equal_ones_are_refused():
    school = rewarding("conclusion")
    with pytest.raises(CorpusError, match="holistic scores"):
        fit_essay_scorer([replace(case, essay=LabelledEssay("", "")) for case in school])
    with pytest.raises(CorpusError, match="no trait"):
        fit_essay_scorer(school, [scored(LABELLED, 4)] * 2)
