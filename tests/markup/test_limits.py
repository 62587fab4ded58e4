import subprocess
import sys

import pytest

from suasion.errors import RefusalError
from suasion.markup import SYNTAXES, read
from suasion.markup.limits import MAX_CHARACTERS, MAX_DEPTH, MAX_LATEX_COMMANDS

NESTED = {"markdown": ("> ", ""), "latex": ("\\emph{", "}"), "typst": ("#emph[", "]")}

# The caps are far above what linear readers need, and far below what a quadratic one would.
CAPPED_RUN = r"""
import sys
if sys.platform != "win32":
    import resource
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
from suasion.errors import RefusalError
from suasion.markup import read

sources = ["a" * 200_000, " " * 200_000 + "a", "{" * 20_000 + "a" + "}" * 20_000, "#" + "(" * 20_000]
sources += ["\\cite[[a] " * 50, "\\emph{a} " + "1 " * 700_000]
sources += [unit * 20_000 for unit in (">", "{", "[", "$a ", "*a ", "`", "<!--", "\\item[", "\\cite[]", "#a[", "/*")]
for source in sources:
    try:
        read(source, sys.argv[1])
        print("answered")
    except RefusalError:
        print("refused")
"""


def status_of(source, syntax):
    with pytest.raises(RefusalError) as refusal:
        read(source, syntax)
    return refusal.value.status


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_extreme_sources_end_well_under_a_cap_on_memory_and_time(syntax):
    run = subprocess.run([sys.executable, "-c", CAPPED_RUN, syntax], capture_output=True, text=True, check=False)
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.split()[:2] == ["answered", "answered"]


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_empty_binary_and_oversized_sources(syntax):
    assert read("", syntax).paragraphs == read(" \n\ufeff\n", syntax).paragraphs == ()
    assert status_of(bytes(range(256)).decode("latin-1") * 20, syntax) == "binary"
    assert status_of("a" * (MAX_CHARACTERS + 1), syntax) == "too-large"


@pytest.mark.parametrize("syntax", NESTED)
def test_nesting_is_read_up_to_the_limit_and_refused_past_it(syntax):
    def nested(depth):
        opening, closing = NESTED[syntax]
        return opening * depth + "Cars pollute." + closing * depth

    assert read(nested(MAX_DEPTH), syntax).paragraphs[0].text == "Cars pollute."
    assert status_of(nested(MAX_DEPTH + 1), syntax) == "too-deep"


def test_too_many_latex_commands_are_refused():
    assert status_of("\\a " * (MAX_LATEX_COMMANDS + 1), "latex") == "too-large"
