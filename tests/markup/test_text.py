from textwrap import fill

import pytest
from formats import ESSAY
from markup.reading import AFTER, BEFORE, highlighted, middle, texts

from suasion.markup import read, syntax_for

BODY = "\n\n".join(ESSAY)


@pytest.mark.parametrize(
    "front",
    [
        "Jordan Lee\nMs. Alvarez\nEnglish 101\n4 March 2026\n\nA Street for People\n\n",
        "Jordan Lee\n\nProf. Alvarez\n\nENG 101\n\nMarch 4, 2026\n\nShould Cars Be Banned?\n\n",
        "Name: Jordan Lee\nDate: 3/4/26\nA Street for People\n",
        "A Street for People\n===================\n\n",
        "12 Elm St.\nSpringfield\n\nDear Councillor Ortiz,\n",
        "Contents\n\nIntroduction\n\nReferences\n\n",
    ],
)
def test_what_stands_above_the_argument_is_left_out(front):
    assert texts(front + BODY, "text") == ESSAY


@pytest.mark.parametrize(
    "back",
    [
        '\n\nWorks Cited\n\nLee, Ana. "Quiet Streets." Town Review, 2020.',
        "\nREFERENCES\nLee, A. (2020). Quiet streets. Town Review.",
        "\n\nSources:\n- https://example.org/streets",
        "\n\nSincerely,\nJordan Lee",
        "\n\nWord count: 153",
    ],
)
def test_what_stands_below_the_argument_is_left_out(back):
    assert texts(BODY + back, "text") == ESSAY


def test_a_bibliography_ends_a_wrapped_essay_that_has_no_full_stops():
    body = "cars are bad for the town and they should not be allowed in it at all\n" * 3
    assert texts(body + "\nWorks Cited\nLee, Ana. Quiet Streets.", "text") == [" ".join(body.split())]


def test_an_appendix_after_the_bibliography_is_read():
    source = f"{BEFORE}\n\nReferences\n\nLee, Ana. Quiet Streets.\n\nAppendix A\n\n{AFTER}"
    assert texts(source, "text") == [BEFORE, AFTER]


@pytest.mark.parametrize(
    ("snippet", "expected"),
    [
        ("# Cars\nThey pollute.", "They pollute."),
        ("The Cost of Cars\nThey pollute.", "They pollute."),
        ("* * *", ""),
        ("I have reasons:\n- Cars pollute.\n2) Cars are loud.", "I have reasons: Cars pollute. Cars are loud."),
        ("• Cars pollute the\n  whole town.", "Cars pollute the whole town."),
        ("Lee says:\n\n> Cars pollute.\n> Buses do not.", "Lee says: Cars pollute. Buses do not."),
        ("It costs $5 or *$10* <b>now</b>.", "It costs $5 or *$10* <b>now</b>."),
    ],
)
def test_snippets(snippet, expected):
    assert middle(snippet, "text") == expected


@pytest.mark.parametrize("begun", ["I believe that", "Cars", "References", "Sources"])
def test_a_sentence_that_is_being_typed_is_kept(begun):
    assert texts(f"{BEFORE}\n\n{begun}", "text") == [BEFORE, begun]


def test_bullets_are_not_highlighted():
    assert highlighted("Two reasons:\n- Cars pollute.\n- Cars kill.", "text") == [
        "Two reasons:",
        "Cars pollute.",
        "Cars kill.",
    ]


def test_a_web_address_counts_as_a_citation():
    source = "Cars pollute, as https://example.org shows."
    assert read(source).citations == (source.index("https"),)


def test_the_whole_text_keeps_the_matter():
    source = f"Jordan Lee\n\n{BEFORE}\n\nWorks Cited\n\nLee, Ana."
    assert [one.text for one in read(source, whole=True).paragraphs] == source.split("\n\n")


@pytest.mark.parametrize(
    ("name", "syntax"), [("a.TXT", "text"), ("a.qmd", "markdown"), ("a.tex", "latex"), ("a.typ", "typst"), ("a", None)]
)
def test_the_suffix_names_the_syntax(name, syntax):
    assert syntax_for(name) == syntax


def test_an_unknown_syntax_is_an_error():
    with pytest.raises(ValueError, match="choose from text, markdown"):
        read(BEFORE, "html")


def test_a_one_line_paragraph_stays_apart_among_wrapped_and_indented_ones():
    paragraphs = [ESSAY[0], "That cannot be right.", *ESSAY[1:]]
    assert (
        texts("\n".join(fill(paragraph, 72, initial_indent="    ") for paragraph in paragraphs), "text") == paragraphs
    )
