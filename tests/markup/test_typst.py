import pytest
from markup.reading import highlighted, middle


@pytest.mark.parametrize(
    ("snippet", "expected"),
    [
        ("= Cars are bad. <cars>\nThey pollute.", "They pollute."),
        ("#heading(level: 2)[Cars are bad.]\nThey pollute.", "They pollute."),
        ("Buses#footnote[City data] cut traffic.", "Buses cut traffic."),
        ("Buses#footnote[City [own] _data_.\n\nMore.] cut traffic.", "Buses cut traffic."),
        ("As @lee20 shows, buses win.", "As Smith shows, buses win."),
        ("@lee20 shows that buses win @ok18[p. 4].", "Smith shows that buses win."),
        ('#cite(<a>, form: "prose") agrees #cite(<b>).', "Smith agrees."),
        ("= Cars <cars>\nIn @cars and @fig:map we win.", "In Section 1 and Figure 1 we win."),
        ("I admire #city, truly.", "I admire something, truly."),
        ('#let city = "Paris"\nI admire #city.', "I admire Paris."),
        ("It has #calc.pow(2, 3) lanes.", "It has something lanes."),
        ("Cars *really* _do_ pollute snake_case.", "Cars really do pollute snake_case."),
        ('Cars #text(red, font: "A")[do] #emph("all") #[stink] #strong([so]).', "Cars do all stink so."),
        ('See #link("https://a.org")[this] or https://b.org/c_d.', "See this or https://b.org/c_d."),
        ("Lee said #quote[no].", 'Lee said "no".'),
        ("Lee says:\n#quote(block: true, attribution: [Lee])[\n  Cars pollute.\n]", "Lee says: Cars pollute."),
        ("Why:\n- Smog is\n  bad.\n+ Noise too.\nSo we act.", "Why: Smog is bad. Noise too. ¶ So we act."),
        ("Why: #list([Smog.], [Noise.])", "Why: Smog. Noise."),
        ("Since $x>y$, we win. It costs $5 or $10.", "Since formula, we win. It costs $5 or $10."),
        ("So $ a = b $ holds for `x`.", "So holds for code."),
        ("Cars // all\npollute /* a /* b */ c */.", "Cars pollute."),
        ("Dr.~Lee---\\#1---has a caf\\u{e9} \\\nfor \\$5.", "Dr. Lee—#1—has a café for $5."),
        ("My #1 reason is [this] one.", "My #1 reason is [this] one."),
        ("Cars #if x [do] else { 1 } pollute.", "Cars pollute."),
        ("#set text(red); Cars pollute.", "Cars pollute."),
        ("#columns(2)[\n  Cars pollute.\n\n  Buses do not.\n]", "Cars pollute. ¶ Buses do not."),
    ],
)
def test_the_visible_words_are_read(snippet, expected):
    assert middle(snippet, "typst") == expected


@pytest.mark.parametrize(
    "snippet",
    [
        '#import "@preview/essay:1.0.0": *\n#show: essay.with(\n  title: [Cars are bad.],\n\n  note: ":)",\n)',
        "#let shout(it) = {\n  // Loud :)\n  [It is #it.]\n}",
        '#figure(image("car.png"), caption: [They pollute.]) <cars>',
        "#table(columns: 2)[It has many.][So has this.]",
        "```py\nCars are code.\n\nSo is this.\n```",
        "/* A note.\n\nAnd more. */",
        "$ x = y $",
        '#banner("Cars are bad.")',
        "#for car in cars [It is one.]",
    ],
)
def test_what_is_not_prose(snippet):
    assert middle(snippet, "typst") == ""


def test_markup_is_not_highlighted():
    source = "é _Cars_ #emph[cost] $x$ more#footnote[Data.] @lee20."
    assert highlighted(source, "typst") == ["é ", "Cars", " ", "cost", " ", " more", "."]
