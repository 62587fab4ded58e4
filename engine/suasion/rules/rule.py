"""What a feedback rule is, and what it finds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from suasion.argument import Argument
from suasion.options import Options


@dataclass(frozen=True)
class Finding:
    """Places are ranges of the essay's words."""

    words: range
    message: str
    related: tuple[tuple[range, str], ...] = ()
    provisional: bool = False


Check = Callable[[Argument, Options], Iterable[Finding]]


@dataclass(frozen=True)
class Rule:
    """`explanation` is the rule's entry in the manual. A note about the whole essay belongs to no one sentence."""

    code: str
    explanation: str
    check: Check
    is_about_whole_essay: bool = False


# How near the tagger may come to finding a part before a rule stops saying that it is missing.
MAX_CHANCE = {"gentle": 0.15, "normal": 0.3, "strict": 0.5}


def position_link(argument: Argument) -> tuple[tuple[range, str], ...]:
    return ((argument.position.words, "Your position"),) if argument.position else ()
