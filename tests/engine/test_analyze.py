"""The public interface, with the bundled model."""

import json
from itertools import pairwise

import pytest
from essays import MANUAL, MIDDLING, SPANISH, STRONG, WEAK, analyse_labelled
from formats import ESSAY, LAYOUTS, SUFFIXES, render
from hypothesis import given, settings
from hypothesis import strategies as st

import suasion
from suasion.analyzer import Analyzer
from suasion.model.runtime import load_model


def outline(analysis):
    return [(element.type, element.words, element.probabilities) for element in analysis.elements]


def test_finds_the_parts_of_an_essay():
    analysis = suasion.analyze(STRONG, "markdown")
    assert {"position", "claim", "evidence", "conclusion"} <= {element.type for element in analysis.elements}
    assert all(one.end <= other.start for one, other in pairwise(analysis.elements))
    assert analysis.elements[0].start > STRONG.index("\n")


def test_better_essays_score_higher():
    weak, middling, strong = (suasion.analyze(text, "markdown").score for text in (WEAK, MIDDLING, STRONG))
    assert 1 <= weak < middling < strong <= 6


def test_to_dict_is_the_documented_json():
    result = json.loads(json.dumps(suasion.analyze(WEAK).to_dict()))
    assert result["status"] == "ok"
    for element in result["elements"]:
        chances = element["probabilities"]
        assert sum(chances.values()) == pytest.approx(1)
        assert element["rating"] == max(chances, key=chances.get)
        assert element["score"] == pytest.approx(1 + 5 * (chances["adequate"] / 2 + chances["strong"]))
        assert 0 < element["confidence"] <= 1
        assert element["parent"] in (None, *range(len(result["elements"])))
    assert {"code", "severity", "start", "end", "message"} <= result["diagnostics"][0].keys()


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("I believe that", "too-short"),
        (SPANISH, "not-english"),
        (MANUAL, "not-an-essay"),
    ],
)
def test_says_why_there_is_no_analysis(text, status):
    analysis = suasion.analyze(text, "markdown")
    assert (analysis.status, analysis.score, analysis.elements) == (status, None, ())
    assert analysis.message


@pytest.mark.parametrize("essay", [STRONG, MIDDLING, WEAK])
def test_a_first_paragraph_is_enough(essay):
    assert suasion.analyze("\n\n".join(essay.split("\n\n")[:2]), "markdown").status == "ok"


@given(st.lists(st.tuples(st.integers(0, len(MANUAL)), st.integers(0, len(MANUAL))).map(sorted), max_size=4))
@settings(max_examples=40)
def test_given_spans_keep_their_offsets_in_any_text(offsets):
    analysis = suasion.analyze(MANUAL, spans=[(start, end, "claim") for start, end in offsets])
    assert analysis.status == "ok"
    assert [[element.start, element.end] for element in analysis.elements] == sorted(offsets)


@pytest.mark.parametrize(
    "arguments", [{"syntax": "rtf"}, {"spans": [(0, 5, "thesis")]}, {"spans": [(0, 10**6, "claim")]}]
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match=r"unknown|not inside"):
        suasion.analyze(WEAK, **arguments)


@pytest.mark.parametrize("syntax", SUFFIXES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_format_gives_the_same_result(syntax, layout):
    if syntax == "markdown" and layout in ("tab-indented", "wrapped-indented"):
        layout = "blank-lines"
    plain = suasion.analyze(render(ESSAY, "text"))
    assert plain.elements
    assert outline(suasion.analyze(render(ESSAY, syntax, layout, matter=True), syntax)) == outline(plain)


def test_one_endless_paragraph_is_read_to_its_end():
    text = " ".join(" ".join(essay.split()[8:]) for essay in (STRONG, MIDDLING) * 4)
    assert suasion.analyze(text).elements[-1].end > 0.9 * len(text)


def test_pasting_the_body_twice_earns_nothing():
    first, *body, last = ESSAY
    assert (
        suasion.analyze("\n\n".join([first, *body, *body, last])).score
        <= suasion.analyze("\n\n".join(ESSAY)).score + 0.01
    )


def test_a_fourth_reason_like_the_others_earns_next_to_nothing_and_a_rebuttal_counts():
    reasons = [
        "[claim Traffic would fall.] [evidence Half of the new riders in Dunkirk had been drivers.]",
        "[claim Shops would gain.] [evidence A third of the visitors to Tallinn now stay for lunch.]",
        "[claim Families would save.] [evidence Parents in our town spend a tenth of their pay on fares.]",
        "[claim Trips would be faster.] [evidence Drivers in Boston lose a minute at each stop selling tickets.]",
    ]

    def score(*body):
        return analyse_labelled("\n\n".join(["[position Buses should be free.]", *body])).score

    one, three, four = (score(*reasons[:count]) for count in (1, 3, 4))
    assert three - one > 0.5 > 0.15 > four - three
    objection = "[counterclaim Some say that it costs too much.] [rebuttal But wider roads cost far more.]"
    assert score(*reasons[:3], objection) > three + 0.2


def test_too_many_words_are_refused_whole():
    assert suasion.analyze("so we go. " * 60_000).status == "too-large"


EDITS = st.tuples(
    st.floats(0, 1), st.integers(0, 60), st.sampled_from(["", "x", " not ", ".\n\n", "\n", "é👩‍🏫", "# "])
)


@given(st.lists(EDITS, min_size=1, max_size=4))
@settings(max_examples=15)
def test_an_incremental_result_equals_a_fresh_one(edits):
    text, analyzer = MIDDLING, Analyzer(load_model())
    for where, removed, typed in edits:
        analyzer.analyze(text, "markdown")
        at = int(where * len(text))
        text = text[:at] + typed + text[at + removed :]
    assert analyzer.analyze(text, "markdown") == Analyzer(load_model()).analyze(text, "markdown")


def test_an_edit_encodes_one_paragraph(monkeypatch):
    model, encoded = load_model(), []
    analyzer = Analyzer(model)
    analyzer.analyze(MIDDLING, "markdown")
    monkeypatch.setattr(model, "encode", lambda chunk, encode=model.encode: encoded.append(chunk) or encode(chunk))
    analyzer.analyze(MIDDLING.replace("more customers", "many more customers"), "markdown")
    assert len(encoded) == 1
