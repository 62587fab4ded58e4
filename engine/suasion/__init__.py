"""Finds the parts of an essay's argument, rates them and says where to revise."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from suasion.errors import ModelError
from suasion.options import Options

if TYPE_CHECKING:
    from suasion.analyzer import Analysis, Analyzer, GivenSpan

__all__ = ["ModelError", "Options", "__version__", "analyze"]
__version__ = "0.1.0"


def analyze(
    text: str,
    syntax: str = "text",
    spans: "Sequence[GivenSpan] | None" = None,
    *,
    options: Options = Options(),  # noqa: B008 (frozen)
) -> "Analysis":
    """Analyses `text`, written in "text", "markdown", "latex" or "typst", with the bundled model.

    With `spans`, each a (start, end, type), those are rated instead of the ones that the tagger would find.
    """
    return _shared_analyzer().analyze(text, syntax, spans=spans, options=options)


@cache
def _shared_analyzer() -> "Analyzer":
    # Imported late, so that `import suasion` costs nothing.
    from suasion.analyzer import Analyzer
    from suasion.model.runtime import load_model

    return Analyzer(load_model())
