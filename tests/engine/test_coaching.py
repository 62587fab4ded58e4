from dataclasses import replace

import pytest
from essays import LABELLED, MIDDLING, STRONG, WEAK, analyse_labelled

import suasion
from suasion.coaching.comparison import Draft, compare
from suasion.coaching.hover import describe
from suasion.coaching.observations import observe
from suasion.coaching.review import review
from suasion.labels import ELEMENT_TYPES
from suasion.results import Probabilities
from suasion.rules.weak_element import revision_finding


def hover(argument, index):
    return describe(argument, index, lambda offset: f"offset {offset}")


@pytest.mark.parametrize("essay", [STRONG, MIDDLING, WEAK])
def test_a_hover_names_type_and_rating_and_asks_one_question_briefly(essay):
    argument = suasion.analyze(essay, "markdown").argument
    for index, element in enumerate(argument.elements):
        said = hover(argument, index)
        assert said.title.startswith(element.type.capitalize())
        assert element.rating in said.title
        assert said.question.count("?") == 1
        assert len(f"{said.title} {said.remarks} {said.question}".split()) <= 70


def test_a_hover_says_what_an_element_supports_and_what_supports_it():
    argument = analyse_labelled(LABELLED).argument
    assert "Answers your counterclaim" in hover(argument, 8).remarks
    assert f"You answer it on offset {argument.elements[8].start}" in hover(argument, 7).remarks
    assert f"You develop it on offset {argument.elements[4].start}" in hover(argument, 2).remarks


def test_a_claim_on_weak_evidence_says_so_and_doubt_is_shown():
    argument = analyse_labelled(LABELLED).argument
    weak = {"rating": "weak", "probabilities": Probabilities(0.9, 0.1, 0), "confidence": 0.3}
    elements = tuple(replace(element, **weak) for element in argument.elements)
    remarks = hover(replace(argument, elements=elements), 4).remarks
    assert "rests only on weak evidence: “When Dunkirk" in remarks
    assert "unsure" in remarks


def test_the_sentence_that_helps_least_is_the_empty_one():
    labelled = (
        "[position Schools should start later.]\n\n[claim Students would sleep more.] [evidence When Seattle delayed "
        "its first class in 2016, researchers found that students slept 34 minutes longer each night. It is what it "
        "is and stuff. Attendance and grades rose as a result, which shows that rested teenagers learn more.]"
    )
    argument = analyse_labelled(labelled).argument
    assert argument.essay.text(argument.least_helpful_sentence(2)) == "It is what it is and stuff."
    assert argument.least_helpful_sentence(1) is None


def test_a_hover_never_names_a_cited_sentence_as_the_least_helpful(monkeypatch):
    argument = analyse_labelled(LABELLED).argument
    cited, *_, plain = argument.essay.sentences_in(argument.elements[6].words)
    for sentence, is_named in ((cited, False), (plain, True)):
        monkeypatch.setattr(type(argument), "least_helpful_sentence", lambda *_, sentence=sentence: sentence)
        assert ("helps least" in hover(argument, 6).remarks) == is_named


def test_observations_are_true_of_the_words():
    argument = analyse_labelled(LABELLED).argument
    assert observe(argument, argument.elements[6], strengths=True).startswith(
        "It points to a source and gives a figure"
    )
    assert observe(argument, argument.elements[5], strengths=True) == ""
    assert observe(argument, argument.elements[9], strengths=False) == "It is only 11 words long."


def test_evidence_with_a_source_is_asked_for_reasoning_and_not_for_facts():
    argument = analyse_labelled(LABELLED).argument
    plain, cited = (hover(argument, index).question for index in (5, 6))
    assert plain.startswith("Which fact or example")
    assert cited.startswith("What should a doubter conclude")
    assert revision_finding(argument, 6, "Revise.").message.endswith(cited)


def test_a_review_has_strengths_and_at_most_three_priorities():
    weak, strong = (suasion.analyze(essay, "markdown") for essay in (WEAK, STRONG))
    assert 1 <= len(review(weak.argument, weak.diagnostics * 3).priorities) <= 3
    assert len(review(strong.argument, strong.diagnostics).strengths) == 3


def test_a_review_does_not_praise_what_it_asks_to_revise():
    argument = analyse_labelled(LABELLED).argument
    praised = review(argument, []).strengths[1].start
    element = next(element for element in argument.elements if element.start == praised)
    note = replace(suasion.analyze(WEAK).diagnostics[-1], words=element.words)
    assert praised not in [remark.start for remark in review(argument, [note]).strengths]


def test_a_review_lists_the_missing_parts():
    argument = analyse_labelled("[position Ban cars.] [claim They stink.]").argument
    missing = [remark.text.split(":")[0].split(",")[0] for remark in review(argument, []).missing]
    assert missing == ["A second claim", "Evidence", "A counterclaim", "A conclusion"]


@pytest.mark.parametrize(("chance", "strictness", "is_missing"), [(0.2, "gentle", False), (0.4, "strict", True)])
def test_a_review_is_as_ready_to_miss_the_position_as_the_notes_are(chance, strictness, is_missing):
    argument = analyse_labelled("[claim Cars stink.] [evidence Ours does.]").argument
    argument.word_states[0, ELEMENT_TYPES.index("position")] = chance

    def misses_it(*strictness):
        return review(argument, [], *strictness).missing[0].text.startswith("A position")

    assert misses_it(strictness) == is_missing != misses_it()


def draft(labelled):
    analysis = analyse_labelled(labelled)
    return Draft.of(analysis.argument, analysis.score)


def test_a_comparison_reports_only_what_the_writer_changed():
    thin = LABELLED.partition("[evidence When")[0] + "[evidence Dunkirk has riders and stuff.]"
    thin += "\n\n[evidence A poor" + LABELLED.partition("[evidence A poor")[2].partition("[conclusion")[0]
    assert compare(draft(LABELLED), draft(LABELLED)) == []
    forward = [(change.direction, change.remark.excerpt[:12]) for change in compare(draft(thin), draft(LABELLED))]
    assert forward == [("improved", "When Dunkirk"), ("new", "Free buses w")]
    assert [change.direction for change in compare(draft(LABELLED), draft(thin))] == ["weakened", "gone"]
