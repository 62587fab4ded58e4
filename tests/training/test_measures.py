from random import Random

import pytest
from essays import analyse_labelled, unlabel

from suasion.model.runtime import load_model
from suasion_training.corpora.essay import LabelledEssay, LabelledSpan
from suasion_training.corpora.persuade import load_persuade
from suasion_training.evaluation.cases import Case, analyse_all
from suasion_training.evaluation.figures import calibration_error
from suasion_training.evaluation.flags import measure_false_gaps
from suasion_training.evaluation.positions import without_position
from suasion_training.evaluation.spans import Words, f1_by_type, measure_spans

GOLD = [Words("claim", 0, 10)]


@pytest.mark.parametrize(
    ("found", "f1"),
    [
        ([("claim", 5, 15)], 1),
        ([("claim", 6, 15)], 0),
        ([("claim", 0, 21)], 0),
        ([("lead", 0, 10)], 0),
        ([("claim", 0, 5), ("claim", 5, 10)], 2 / 3),
    ],
)
def test_the_feedback_prize_rule(found, f1):
    assert f1_by_type([([Words(*span) for span in found], GOLD)])["claim"] == pytest.approx(f1)


def test_calibration_error_is_the_gap_within_bins():
    assert calibration_error("", [(0.75, True)] * 3 + [(0.75, False)]).value == pytest.approx(0)
    assert calibration_error("", [(0.9, False), (0.1, True)]).value == pytest.approx(0.9)


@pytest.mark.parametrize(("kind", "is_false", "is_agreed"), [("claim", 1, 0), ("evidence", 0, 1), ("lead", 0, 0)])
def test_a_note_of_a_missing_claim_is_judged_by_what_raters_marked_in_its_paragraph(kind, is_false, is_agreed):
    labelled = (
        "[position Buses should be free.]\n\n[claim Traffic would fall.] [evidence Dunkirk lost half its cars.]\n\n"
        "[{} Shops would gain.] [evidence My uncle has a dog.]"
    )
    text, spans = unlabel(labelled.format(kind))
    essay = LabelledEssay("", text, tuple(LabelledSpan(*span) for span in spans))
    figures = measure_false_gaps([Case(essay, analyse_labelled(labelled.format("evidence")), None)])
    assert [figure for figure in figures if figure.cases] == [
        ("evidence-without-claim where raters marked that part", is_false, 1),
        ("evidence-without-claim where raters agree in full", is_agreed, 1),
    ]


@pytest.mark.parametrize(
    ("labelled", "rest"),
    [
        ("[lead It rained.] [position Ban cars,] [claim as they stink.] [claim Walk.]", "It rained. Walk."),
        ("[lead It rained.] [claim Walk.]", None),
    ],
)
def test_a_position_is_deleted_with_its_whole_sentence(labelled, rest):
    text, spans = unlabel(labelled)
    essay = LabelledEssay("", text, tuple(LabelledSpan(*span) for span in spans))
    assert without_position(Case(essay, analyse_labelled(labelled), None)) == rest


def test_the_bundled_model_beats_the_published_tagger_on_a_sample_of_dev(shared_data):
    essays = Random(0).sample(load_persuade(shared_data / "persuade" / "dev.csv.gz"), 200)
    assert next(measure_spans(analyse_all(load_model(), essays))).value >= 0.61
