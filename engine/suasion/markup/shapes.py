"""What a stretch of text looks like: a finished sentence, a heading, a greeting or a sign-off."""

import re

_CLOSERS = "\"'”’»)]*_ \t\u00a0\x92\x94"
_OPENERS = "\"'“‘«([*_\x91\x93"
_LONGEST_LABEL = 130

# Words that a title leaves in lower case, and with which no heading ends.
_SMALL_WORDS = frozenset(
    re.findall(r"\w+", "a an and are as at because but by for from if in into is of on or than that the to v vs with")
)
_GREETING = re.compile(
    r"(?:(?:dear|to whom)\b[^.!?]{0,20}(?:\.[^.!?]{1,25}){0,2}[^.!?]{0,25}[.!]?"
    r"|(?:hello|hi|greetings|good (?:morning|afternoon|evening)|to|mrs?|ms|dr)\b.{0,40}[,:])",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"[-–—~ ]{0,3}(?:"
    r"(?i:(?:yours |very |most )?(?:sinc[a-z]{1,4}ly|respectfully|cordially|faithfully)(?: yours| submitted)?"
    r"|yours truly|(?:best|kind|warm|warmest) (?:regards|wishes))"
    r"(?: ?[,.:;-]?|,? (?!I\b)[A-Z][\w.'’-]*(?: [A-Z][\w.'’-]*){0,3})"
    r"|(?i:yours|regards|best|from|signed|love|thanks|thank you(?: for your \w+)?|your (?:\w+ )?(?:student|friend)) ?,"
    r")"
)


def is_finished(text: str) -> bool:
    """Whether the text ends as a sentence does."""
    return text.rstrip(_CLOSERS).endswith((".", "!", "?", "…"))


def starts_afresh(text: str) -> bool:
    """Whether the text could open a sentence, rather than carry one on."""
    first = text.lstrip(_OPENERS)[:1]
    return first.isalnum() and not first.islower()


def is_greeting(text: str) -> bool:
    return len(text) <= 70 and _GREETING.fullmatch(text) is not None


def is_sign_off(text: str) -> bool:
    return len(text) <= 60 and _SIGN_OFF.fullmatch(text) is not None


def is_label(text: str, longest: int) -> bool:
    """Whether the text reads as a heading, a name or a date: in Title Case, or at most `longest` words, unstopped."""
    if len(text) > _LONGEST_LABEL:
        return False
    words = text.split()
    if text.endswith((",", ";", "(", "“", " -", "—")) or words[-1] in _SMALL_WORDS or words[-1] == "I":
        return False
    if text.rstrip(_CLOSERS).endswith((".", "…")):
        return False
    if is_finished(text):
        return len(words) > 2 and is_title_case(text)
    return len(words) <= longest or (len(words) <= 18 and is_title_case(text))


def is_title_case(text: str) -> bool:
    return not any(word.lstrip(_OPENERS)[:1].islower() and word not in _SMALL_WORDS for word in text.split())
