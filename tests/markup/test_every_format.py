"""What holds for all of the readers alike."""

import unicodedata

import pytest
from formats import ESSAY, LAYOUTS, render
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from markup.reading import AFTER, BEFORE, FRAGMENTS, check_source_map, in_essay, texts, words, words_of

from suasion.errors import RefusalError
from suasion.markup import SYNTAXES, read

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60, phases=[Phase.generate])
every_syntax = pytest.mark.parametrize("syntax", SYNTAXES)

SAVED_AS = {
    "crlf": lambda source: source.replace("\n", "\r\n"),
    "cr": lambda source: source.replace("\n", "\r"),
    "bom": lambda source: "\ufeff" + source,
    "nbsp": lambda source: source.replace("e t", "e\u00a0t"),
    "curly": lambda source: source.replace("n't", "n’t").replace(' "I', " “I").replace('day."', "day.”"),
    "decomposed": lambda source: unicodedata.normalize("NFD", source),
    "trailing-space": lambda source: source.replace("\n", " \n"),
}
WORDS = "cars the of a towns buses should because cleaner café isn't well-known $5 40% #1 R&D a_b *so* [sic] 👩‍🏫 -"
sentences = st.builds(
    lambda first, rest, last: " ".join([first, *rest, last]),
    st.sampled_from(["We think", "However, most", "In 2020 the", "Émile says"]),
    st.lists(st.sampled_from(WORDS.split()), min_size=5, max_size=22),
    st.sampled_from(["today.", "again!", "there?", 'is "fine."']),
)
essays = st.lists(st.lists(sentences, min_size=2, max_size=5).map(" ".join), min_size=2, max_size=4)


@every_syntax
@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_essay_reads_the_same_however_it_is_saved(syntax, layout):
    for extras in (False, True):
        source = render(ESSAY, syntax, layout, matter=extras, markup=extras)
        for name, save in SAVED_AS.items():
            assert words(save(source), syntax) == words_of(ESSAY), name
            check_source_map(save(source), read(save(source), syntax))


@every_syntax
@seeded
@given(essays, st.sampled_from(LAYOUTS), st.booleans(), st.booleans(), st.sampled_from(list(SAVED_AS)))
def test_any_essay_reads_the_same_in_every_layout(syntax, essay, layout, matter, markup, saved_as):
    source = SAVED_AS[saved_as](render(essay, syntax, layout, matter=matter, markup=markup))
    assert words(source, syntax) == words_of(essay)


@every_syntax
@seeded
@given(st.lists(st.text(max_size=8) | st.sampled_from(FRAGMENTS), max_size=40).map("".join), st.booleans())
def test_the_source_map_is_exact_on_any_text(syntax, noise, whole):
    source = in_essay(noise)
    try:
        prose = read(source, syntax, whole=whole)
    except RefusalError as refusal:
        assert refusal.status == "binary"
    else:
        check_source_map(source, prose)


@every_syntax
@pytest.mark.parametrize("before", ["👩‍🏫 ", "Intro.\fMore.\n", "Intro.\u2028", "Intro.\x85", "\ufeffe\u0301\r\n"])
def test_offsets_are_code_points(syntax, before):
    source = f"{before}Uniforms help."
    paragraph = read(source, syntax).paragraphs[-1]
    start = paragraph.text.index("Uniforms")
    assert paragraph.source_ranges(start, len(paragraph.text)) == [(len(before), len(source))]


@every_syntax
def test_a_thesis_is_read_whole(syntax):
    thesis = ESSAY * 135
    assert texts(render(thesis, syntax, "wrapped", matter=True, markup=True), syntax) == thesis


@every_syntax
def test_what_looks_like_a_script_stays_text(syntax):
    essay = [BEFORE, "He typed <script> and [x](command:quit) and =1+1 there.", AFTER]
    assert texts(render(essay, syntax), syntax) == essay


@pytest.mark.parametrize(
    ("syntax", "cited"),
    [
        *(("markdown", form) for form in ("win [@a].", "win. [@a]", "win.[^1]", "[win](u).", "[[win]].", "@a.")),
        *(("latex", form) for form in ("win~\\cite{a}.", "win.\\footnote{A}", "\\href{u}{win}.", "\\citet{a}.")),
        *(("typst", form) for form in ("win @a.", "win.#footnote[A]", '#link("u")[win].', "https://a.org.")),
    ],
)
def test_a_citation_falls_within_its_sentence(syntax, cited):
    prose = read(in_essay(f"Buses {cited}"), syntax)
    paragraph = prose.paragraphs[1]
    (citation,) = prose.citations
    assert paragraph.source_start(0) <= citation <= paragraph.source_end(len(paragraph.text))


HALF_TYPED = {
    "markdown": ["$", "$$", "{", "[", "[[", "[@", "^[", "![a](", "`", "```", "~~~", "<!--", "%%", "<pre>", "<?", "**"],
    "latex": ["$", "$$", "{", "}", "[", "\\[", "\\(", "\\", "\\footnote{", "\\cite[", "\\begin{figure}", "\\begin{"],
    "typst": ["$", "{", "[", "]", "#", "#{", "#(", "#footnote[", '#link("', "#figure(caption: [", "`", "```", "/*"],
}
COMPLETE = {
    "markdown": "Take $x$ [a](b) `c`.\n\n```py\nd\n```\n\n<!-- e -->\n\nMore %%f%% here.",
    "latex": "Take $x$ \\emph{a} \\[b\\] \\cite[c]{d}.\n\n\\begin{figure}e\\end{figure}",
    "typst": 'Take $x$ #emph[a] #link("b")[c] `d`.\n\n```py\ne\n```\n\n/* f */',
}


@pytest.mark.parametrize(("syntax", "begun"), [(syntax, one) for syntax, all_ in HALF_TYPED.items() for one in all_])
@pytest.mark.parametrize("lead", ["", "Buses are better than "])
def test_half_typed_markup_leaves_later_paragraphs_alone(syntax, begun, lead):
    source = in_essay(lead + begun) + f"\n{COMPLETE[syntax]}\n\n{ESSAY[0]}"
    found = texts(source, syntax)
    assert any(text.endswith(AFTER) for text in found)
    assert found[-1] == ESSAY[0]


@pytest.mark.parametrize("syntax", ["markdown", "latex", "typst"])
def test_a_stray_dollar_does_not_pair_with_a_formula_some_sentences_on(syntax):
    assert texts(f"It costs $5 now. {AFTER} Take $x$.", syntax) == [f"It costs $5 now. {AFTER} Take formula."]


COMMENTS = [
    ("text", "{}"),
    ("markdown", "<!-- {} -->"),
    ("markdown", "%% {} %%"),
    ("latex", "% {}"),
    ("typst", "// {}"),
    ("typst", "/* {} */"),
]


@pytest.mark.parametrize(("syntax", "comment"), COMMENTS)
def test_comments_switch_a_passage_off(syntax, comment):
    off, on = comment.format("suasion: off"), comment.format("Suasion:on")
    source = in_essay(f"{off}\nCars pollute, says https://a.org.\n\nThey do.\n{on}")
    assert texts(source, syntax) == [BEFORE, AFTER]
    assert read(source, syntax).citations == ()
    assert texts(in_essay(off), syntax) == [BEFORE]


@pytest.mark.parametrize(("syntax", "comment"), COMMENTS)
def test_a_comment_switches_the_file_off(syntax, comment):
    source = in_essay(comment.format("suasion: off-file"))
    with pytest.raises(RefusalError) as refusal:
        read(source, syntax)
    assert refusal.value.status == "switched-off"
    assert len(read(source, syntax, whole=True).paragraphs) == 2


@pytest.mark.parametrize(
    ("syntax", "code"),
    [
        ("markdown", "```\n<!-- suasion: off -->\n```"),
        ("latex", "\\begin{verbatim}\n% suasion: off\n\\end{verbatim}"),
        ("typst", "```\n// suasion: off\n```"),
    ],
)
def test_a_switch_in_code_switches_nothing(syntax, code):
    assert texts(in_essay(code), syntax) == [BEFORE, AFTER]
