"""The words that carry a passage's subject."""

import re
from collections.abc import Iterable
from functools import lru_cache

_FUNCTION_WORDS = """
a about after again against all also although always am an and another any are aren't as at be because been before
being between both but by can can't cannot could couldn't did didn't do does doesn't doing don't down during each
either even ever every few for from further had has have having he her here him his how however i i'm if in instead
into is isn't it it's its just may me might more most much must my neither never no nor not now of off on once one
only or other others our out over own same shall she should shouldn't since so some still such than that that's the
their them then there therefore these they they're this those though through thus to too under until up upon us very
was wasn't we were what when where whether which while who whom whose why will with within without won't would
wouldn't yet you you're your
"""
# Words that any essay uses, whatever it is about.
_SIGNPOSTS = """
believe conclusion example feel finally first firstly get give go good know last lastly like lot make many next opinion
overall people really reason say second secondly something thing think third want way well
"""
FUNCTION_WORDS = frozenset(_FUNCTION_WORDS.split())

_ENDING = re.compile(r"(?<=\w{3})(?:'s|ies|ied|ing|ed|es|ly|er|(?<!s)s|e|y)$")
_STEM_LENGTH = 5


@lru_cache(maxsize=20_000)
def stem(term: str) -> str:
    """Crude on purpose: "pollutes" meets "pollution", and a slip late in a long word does no harm."""
    return _ENDING.sub("", _ENDING.sub("", term))[:_STEM_LENGTH]


_EMPTY_STEMS = frozenset(map(stem, ["", *_SIGNPOSTS.split()]))


def key_stems(terms: Iterable[str]) -> frozenset[str]:
    return frozenset(map(stem, set(terms) - FUNCTION_WORDS)) - _EMPTY_STEMS
