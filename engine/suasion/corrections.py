"""Puts the writer's own labels in place of the tagger's."""

from collections.abc import Sequence
from dataclasses import dataclass

from suasion.anchors import Anchor, Locator
from suasion.essay import Essay
from suasion.labels import ELEMENT_TYPES, ElementType
from suasion.model.scopes import WordSpan

# What a correction leaves of a found element is kept only if it can still be read as one.
_MIN_REMAINDER_WORDS = 4


@dataclass(frozen=True)
class Correction:
    """The writer's label for a passage; None says that it is no part of the argument."""

    anchor: Anchor
    type: ElementType | None


def apply_corrections(
    essay: Essay, confidences: dict[WordSpan, float], corrections: Sequence[Correction]
) -> tuple[dict[WordSpan, float], list[range]]:
    """The spans, in text order, with their confidence; and the corrected passages. Later corrections win."""
    corrected = []
    locator = Locator(essay)
    for correction in corrections:
        for words in locator.locate(correction.anchor):
            if correction.type == "position":
                # "This is my position" also says that no other passage is.
                confidences = {s: sure for s, sure in confidences.items() if ELEMENT_TYPES[s.state] != "position"}
            confidences = {rest: sure for span, sure in confidences.items() for rest in _remainders(span, words)}
            if correction.type:
                confidences[WordSpan(words.start, words.stop, ELEMENT_TYPES.index(correction.type))] = 1.0
            corrected.append(words)
    return dict(sorted(confidences.items())), corrected


def _remainders(span: WordSpan, taken: range) -> list[WordSpan]:
    if span.end <= taken.start or taken.stop <= span.start:
        return [span]
    sides = (span._replace(end=taken.start), span._replace(start=taken.stop))
    return [side for side in sides if side.end - side.start >= _MIN_REMAINDER_WORDS]
