"""Plain facts about an element's words. They are never given as the reason for its rating.

Each one goes with the raters' judgement of such elements; `suasion-train evaluate` measures that.
"""

import re
from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass, replace

from suasion.argument import Argument
from suasion.labels import ElementType
from suasion.results import Element

_SHORT: dict[ElementType, int] = {"lead": 18, "rebuttal": 12, "evidence": 27, "conclusion": 21}

_FIGURE = re.compile(
    r"\$\d|\d ?%|\b(?:\d[\d,.]*|two|three|four|five|six|seven|eight|nine|ten|\w+teen|(?:twen|thir|for|fif)ty"
    r"|(?:six|seven|eigh|nine)ty)[ -](?:percent|per cent|times|out of|hundred|thousand|million|billion|dollars|degrees"
    r"|miles|votes|points|minutes|hours)\b|\b\d{1,3}(?:,\d{3})+\b",
    re.IGNORECASE,
)
_FIGURE_OF_SPEECH = re.compile(r"\b(?:100|(?:one|a) hundred) ?(?:%|percent|per cent)", re.IGNORECASE)
_QUOTATION = re.compile(r'"\S[^"]{25,}"')
_SOURCE = re.compile(
    r"\b[Aa]ccording to\b"
    r"|\b(?:[Ss]tudy|[Ss]urvey|[Rr]eport|[Rr]esearch(?:ers)?) (?:\w+ )?(?:by|from|at|in) (?:the )?[A-Z]"
    r"|\([A-Z][^()]{1,60}\d[a-z]?\)|\((?:19|20)\d\d\)|\b[Ss]ource #?\d"
)


@dataclass(frozen=True)
class Observation:
    """`describe` gives the words that follow "It", or nothing where the observation is not true."""

    name: str
    is_strength: bool
    types: tuple[ElementType, ...]
    describe: Callable[[Argument, Element], str | None]


def _short(argument: Argument, element: Element) -> str | None:
    count = len(element.words)
    if count >= _SHORT[element.type] or argument.essay.is_unfinished(element.words[-1]):
        return None
    return f"is only {count} words long" if count > 1 else "is a single word"


def _shared_terms(argument: Argument, element: Element) -> int | None:
    wanted = argument.essay.stems(argument.position.words) if argument.position else frozenset()
    return len(wanted & argument.essay.stems(element.words)) if len(wanted) > 1 else None


def _leaves_position(argument: Argument, element: Element) -> str | None:
    return "shares no key term with your position" if _shared_terms(argument, element) == 0 else None


def _returns_to_position(argument: Argument, element: Element) -> str | None:
    return "returns to your position's key terms" if (_shared_terms(argument, element) or 0) >= 3 else None


def _prose(argument: Argument, element: Element) -> str:
    return " ".join(argument.essay.words[element.words.start : element.words.stop])


def _figure(argument: Argument, element: Element) -> str | None:
    return "gives a figure" if _FIGURE.search(_FIGURE_OF_SPEECH.sub("", _prose(argument, element))) else None


def _quotation(argument: Argument, element: Element) -> str | None:
    return "includes a quotation" if _QUOTATION.search(_prose(argument, element)) else None


def _source(argument: Argument, element: Element) -> str | None:
    citations = argument.essay.citations
    # A footnote mark may stand just after the closing full stop.
    is_cited = bisect_left(citations, element.start) < bisect_left(citations, element.end + 1)
    return "points to a source" if is_cited or _SOURCE.search(_prose(argument, element)) else None


OBSERVATIONS = (
    Observation("short", False, tuple(_SHORT), _short),
    Observation("leaves-position", False, ("conclusion",), _leaves_position),
    Observation("returns-to-position", True, ("conclusion",), _returns_to_position),
    Observation("source", True, ("evidence",), _source),
    Observation("figure", True, ("evidence",), _figure),
    Observation("quotation", True, ("evidence",), _quotation),
)


def observe(argument: Argument, element: Element, *, strengths: bool) -> str:
    """One sentence with the element's strengths, or with its gaps; empty when there is nothing to say."""
    fitting = (entry for entry in OBSERVATIONS if entry.is_strength == strengths and element.type in entry.types)
    phrases = [phrase for entry in fitting if (phrase := entry.describe(argument, element))]
    if not phrases:
        return ""
    caveat = " (Suasion can't check facts)" if strengths and element.type == "evidence" else ""
    return f"It {join_words(phrases)}{caveat}."


def has_strength(argument: Argument, element: Element, part: range) -> bool:
    start, end = argument.essay.source_span(part)
    return bool(observe(argument, replace(element, words=part, start=start, end=end), strengths=True))


def join_words(phrases: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))
