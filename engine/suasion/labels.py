"""The names of element types and ratings, in the order that the model uses."""

from typing import Literal, get_args

ElementType = Literal["lead", "position", "claim", "counterclaim", "rebuttal", "evidence", "conclusion"]
Rating = Literal["weak", "adequate", "strong"]

ELEMENT_TYPES: tuple[ElementType, ...] = get_args(ElementType)
RATINGS: tuple[Rating, ...] = get_args(Rating)

# The tagger has one state per type, and a last one for words that belong to no element.
OUTSIDE = len(ELEMENT_TYPES)
STATE_COUNT = OUTSIDE + 1
