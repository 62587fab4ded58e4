import pytest
from markup.reading import AFTER, BEFORE, highlighted, middle, texts


@pytest.mark.parametrize(
    ("snippet", "expected"),
    [
        ("# Cars\nThey pollute.", "They pollute."),
        ("## Cars are bad. {#sec-cars}\nThey pollute.", "They pollute."),
        ("Cars\n====\nThey pollute.", "They pollute."),
        ("---\nCars pollute.\n---", "Cars pollute."),
        ("Cars pollute.\n-", "Cars pollute."),
        ("Cars *really* **do** ==pollute== [a lot]{.underline}.", "Cars really do pollute a lot."),
        ("Cars ~~never~~ pollute, by ~5 to ~10 tons.", "Cars pollute, by ~5 to ~10 tons."),
        ("Cars &amp; vans cost 5\\*2&nbsp;pounds.", "Cars & vans cost 5*2 pounds."),
        ("See [[target|shown]], [[Cars]] and [text](https://a.org/é_(b) 'Title').", "See shown, Cars and text."),
        ("See [this][1] and <https://a.org>.\n\n[1]: https://b.org", "See this and https://a.org."),
        ("Buses cut traffic [@lee20, p. 4].", "Buses cut traffic."),
        ("Buses cut traffic\n[see @lee20;\n-@ok18].", "Buses cut traffic."),
        ("As @lee20 [p. 4] shows in @fig-cars, buses win.", "As Smith shows in Figure 1, buses win."),
        ("\\textcite{lee20} shows it \\citep{ok18}.", "Smith shows it."),
        ("Write to me@town.org @ 5 o'clock.", "Write to me@town.org @ 5 o'clock."),
        ("Buses[^a] cut^[City [own] data.] traffic.[^b]", "Buses cut traffic."),
        ("Lee says:\n\n> Cars pollute.\n> Buses do not.", "Lee says: Cars pollute. Buses do not."),
        ("> [!note]- My title.\n> Cars pollute.", "Cars pollute."),
        ("::: {.callout-tip}\nCars pollute.\n:::", "Cars pollute."),
        ("Two reasons:\n\n1. Cars pollute.\n\n   - [x] Cars kill.", "Two reasons: Cars pollute. Cars kill."),
        ("Since $x>y$, we win. It costs $5 or $10.", "Since formula, we win. It costs $5 or $10."),
        ("It costs $5-$10, or US$20.", "It costs $5-$10, or US$20."),
        ("$n$ cars pollute, so\n$$\nn = 0\n$$\nis best.", "Formula cars pollute, so is best."),
        ("CO~2~ rose in the 21^st^ century.", "CO2 rose in the 21st century."),
        ("Run `make *` to see.", "Run code to see."),
        ("We don`t and can`t drive.", "We don`t and can`t drive."),
        ("Cars <!-- really? --> pollute %%check%%. ^block-1", "Cars pollute."),
        ("<!-- a note --> Cars pollute.", "Cars pollute."),
        ('<p align="center">Cars <b>pollute</b><br>a lot.</p>', "Cars pollute a lot."),
        ("If a <b and c> d, then 1 < 2.", "If a <b and c> d, then 1 < 2."),
        ("Cars ![a car](car.png) pollute ![[car.png]] {{< var x >}}.", "Cars pollute."),
        ("\tCars pollute the *whole\ntown*.", "Cars pollute the whole town."),
        ("Cars\\\npollute.", "Cars pollute."),
    ],
)
def test_the_visible_words_are_read(snippet, expected):
    assert middle(snippet, "markdown") == expected


@pytest.mark.parametrize(
    "snippet",
    [
        "```{r}\nCars are code.\n\nSo is this.\n```",
        "~~~~\nCars are code.\n~~~\n~~~~",
        "- ```\n  Cars are code.\n  ```",
        "    total = sum(cars)\n    print(total)",
        "| Town | Cars |\n|---|---|\n| It has many. | 9 |\n\nTable: Cars by town.",
        "+------+\n| It has many. |\n+------+",
        "  Town   Cars\n  -----  -----\n  It has many.  9.\n\n  : Cars by town.",
        "- [Why Cars Fail.](#why){#toc-why}\n  - [Costs](#costs)",
        "<table>\n<tr><td>It has many.</td></tr>\n\n</table>",
        "<!--\nA note.\n\nAnd more.\n-->",
        "%%\nA note.\n\nAnd more.\n%%",
        "[^1]: A footnote.\n\n    It goes on.",
        "![Cars fill the street.](cars.png){width=50%}",
        "$$\nx = y.\n$$",
        "\\newpage",
        "<script>\nIt is code.\n</script>",
    ],
)
def test_what_is_not_prose(snippet):
    assert middle(snippet, "markdown") == ""


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: Cars are bad.\ntags:\n  - essay\n\nabstract: |\n  They are.\n---\n",
        "\ufeff---\r\n# A comment.\r\ntitle: Cars are bad.\r\n...\r\n",
        '+++\ntitle = "Cars are bad."\n+++\n',
        "% Cars are bad.\n% Jordan Lee\n\n",
        "---\ntitle: Still being typed.\n\n",
    ],
)
def test_front_matter_is_not_prose(front):
    assert texts(front + BEFORE, "markdown") == [BEFORE]


def test_rules_at_the_top_are_not_front_matter():
    assert texts(f"---\n{BEFORE}\n---\n{AFTER}", "markdown") == [BEFORE, AFTER]


def test_markup_is_not_highlighted():
    source = "é *Cars* [pollute](url) $x$ a lot[^1] [@lee20]."
    assert highlighted(source, "markdown") == ["é ", "Cars", " ", "pollute", " ", " a lot", "."]
