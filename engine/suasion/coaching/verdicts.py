"""Ratings in words. Raters often disagree with each other, so never as a percentage."""

from suasion.labels import RATINGS, Rating
from suasion.results import Element

_LIKELY = 0.6
_METERS: dict[Rating, str] = {"weak": "●○○", "adequate": "●●○", "strong": "●●●"}


def rating_in_words(element: Element) -> str:
    (_, _), (_, runner_up), (chance, _) = sorted(zip(element.probabilities, RATINGS, strict=True))
    if chance >= _LIKELY or runner_up == element.rating:
        return f"likely {element.rating}"
    return f"{element.rating}, or perhaps {runner_up}"


def meter(rating: Rating) -> str:
    return _METERS[rating]


def level_of(score: float) -> Rating:
    """The rating whose own score (1, 3.5 or 6) is nearest."""
    return RATINGS[round((score - 1) / 2.5)]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" + ("" if count == 1 else "s")
