"""Anchors, and the labels that writers hang on them."""

from essays import MIDDLING

from suasion.analyzer import Analyzer
from suasion.anchors import Locator, fingerprint, make_anchor
from suasion.corrections import Correction
from suasion.model.runtime import load_model

CLAIM = "Another reason is that shops would get more customers."


def essay_of(text):
    return Analyzer(load_model()).read(text, "markdown")[0]


def anchor_at(text, passage):
    essay, start = essay_of(text), text.index(passage)
    return make_anchor(essay, essay.words_at(start, start + len(passage)))


def located(text, anchor):
    essay = essay_of(text)
    return [essay.text(words) for words in Locator(essay).locate(anchor)]


def test_an_anchor_survives_edits_elsewhere_and_a_fixed_typo():
    slip = CLAIM.replace("customers", "custmers")
    anchor = anchor_at(MIDDLING.replace(CLAIM, slip), slip)
    assert located(MIDDLING.replace("Every Saturday", "A new opening.\n\nEvery Saturday"), anchor) == [CLAIM]


def test_an_anchor_does_not_pass_to_another_sentence():
    assert (
        located(MIDDLING.replace(CLAIM, "Another reason is that parks could be larger."), anchor_at(MIDDLING, CLAIM))
        == []
    )


def test_the_fingerprint_recipe_is_fixed_because_writers_store_it():
    assert (
        f"{fingerprint('buses should be free'):064x}"
        == "85282784a423acdf70a7c5a708683a646652186070c541910121aa0403a22aa0"
    )


def test_a_corrected_position_is_the_only_one_and_the_notes_follow():
    analyzer = Analyzer(load_model())
    assert "unsupported-claim" in {note.code for note in analyzer.analyze(MIDDLING, "markdown").diagnostics}
    analysis = analyzer.analyze(MIDDLING, "markdown", corrections=[Correction(anchor_at(MIDDLING, CLAIM), "position")])
    (position,) = (element for element in analysis.elements if element.type == "position")
    assert (MIDDLING[position.start : position.end], position.confidence) == (CLAIM, 1)
    assert "unsupported-claim" not in {note.code for note in analysis.diagnostics}


def test_a_passage_can_be_taken_out_of_the_argument():
    corrections = [Correction(anchor_at(MIDDLING, CLAIM), None)]
    elements = Analyzer(load_model()).analyze(MIDDLING, "markdown", corrections=corrections).elements
    assert elements
    assert not any(element.start <= MIDDLING.index(CLAIM) < element.end for element in elements)
