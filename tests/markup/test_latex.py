import pytest
from markup.reading import AFTER, BEFORE, highlighted, middle, texts


@pytest.mark.parametrize(
    ("snippet", "expected"),
    [
        ("\\section*{Cars are\nbad.}\\label{a}\nThey pollute.", "They pollute."),
        ("\\paragraph{Cars} They pollute.", "They pollute."),
        ("Buses\\footnote{City data} cut traffic.", "Buses cut traffic."),
        ("Buses\\footnote{City {data}.\n\nMore.} cut traffic.", "Buses cut traffic."),
        ("\\textcite[4]{lee20} shows it.", "Smith shows it."),
        ("Buses~\\cite{a} cut traffic \\parencite[see][4]{b}.", "Buses cut traffic."),
        ("As \\cite{a} shows, buses win.", "As Smith shows, buses win."),
        ("I admire \\city, truly.", "I admire something, truly."),
        ("\\city is big, and \\city{} is old.", "Something is big, and something is old."),
        ("\\newcommand{\\city}{Paris}\nI admire \\city, truly.", "I admire Paris, truly."),
        ("\\mytitle\nCars \\mycolour[x]{red}{pollute}.", "Cars pollute."),
        ("Cars % \\input{old}\n% All of them.\npol%\n  lute.", "Cars pollute."),
        ("It is 50\\% of R\\&D, or \\$5.", "It is 50% of R&D, or $5."),
        ("Dr.~Lee said ``no''---`never'\\ldots", "Dr. Lee said “no”—‘never'..."),
        ("A na\\\"{\\i}ve caf\\'e in Stra\\ss e Fran\\c cois.", "A naïve café in Straße François."),
        ("Cars \\emph{really \\textbf{do}} ({\\em all}) \\textcolor{red}{stink}.", "Cars really do (all) stink."),
        ("Lee said \\enquote{no} in Table~\\ref{a}.", 'Lee said "no" in Table 1.'),
        ("Since $x>y$, we win. It costs $5 or $10.", "Since formula, we win. It costs $5 or $10."),
        ("So \\(a\\) gives \\[ b \\] and\n\\begin{align*}c\\end{align*}\nhere.", "So formula gives and here."),
        ("See \\href{https://a.org/%20}{this} or \\url{https://b.org/~c}.", "See this or https://b.org/~c."),
        ("Type \\verb|%{| now\\todo{Check.}.", "Type code now."),
        ("Why:\n\\begin{enumerate}[a)]\n\\item Smog.\n\\item[b] Noise.\n\\end{enumerate}", "Why: Smog. Noise."),
        ("Lee says:\n\\begin{quote}\nCars pollute.\n\\end{quote}", "Lee says: Cars pollute."),
        ("{\\small Cars pollute.\n\nBuses do not.}", "Cars pollute. ¶ Buses do not."),
        ("Cars pollute.\\par Buses do\\\\[2pt] not.", "Cars pollute. ¶ Buses do not."),
        ("    Cars pollute.\n    Buses do not.", "Cars pollute. Buses do not."),
        ("Cars \\emph pollute.", "Cars pollute."),
    ],
)
def test_the_visible_words_are_read(snippet, expected):
    assert middle(snippet, "latex") == expected


@pytest.mark.parametrize(
    "snippet",
    [
        "% \\input{old}",
        "\\input{chapter}\n\\includegraphics[width=2cm]{car}",
        "\\begin{figure}[h]\nCars.\n\n\\caption{They pollute.}\n\\end{figure}",
        "\\begin{verbatim}\nIt is { code.\n\\end{verbatim}",
        "\\begin{tabular}{ll}\nIt has. & 9\n\\end{tabular}",
        "\\iffalse\nAn old draft.\n\nMore of it.\n\\fi",
        "\\def\\shout#1{It is #1.}\n\\renewcommand{\\a}[1]{It is #1.}",
        "$x = y$.",
    ],
)
def test_what_is_not_prose(snippet):
    assert middle(snippet, "latex") == ""


def test_only_the_body_of_a_document_is_read():
    source = f"% \\begin{{document}}\nNot this.\n\\begin{{document}}\n{BEFORE}\n\n{AFTER}\n\\end{{document}}\nNor this."
    assert texts(source, "latex") == [BEFORE, AFTER]


def test_markup_is_not_highlighted():
    source = "é \\emph{Cars} cost 5\\% $x$ more\\footnote{Data.} \\citep{lee20}."
    assert highlighted(source, "latex") == ["é ", "Cars", " cost 5\\% ", " more", "."]


def test_a_remembered_passage_is_placed_anew():
    passage = "I admire \\emph{\\city} a lot."
    assert highlighted(passage, "latex") == ["I admire ", " a lot."]
    moved = f"\\def\\city{{Paris}}\n\n{BEFORE}\n\n{passage}\n\n{passage.replace('lot', 'lót')}"
    assert texts(moved, "latex") == [BEFORE, "I admire Paris a lot.", "I admire Paris a lót."]
