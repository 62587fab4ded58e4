"""IOB tags, the paper's plain decoding, and the clean-up that its released code adds."""

from collections.abc import Sequence

from suasion.labels import ELEMENT_TYPES
from suasion_training.evaluation.spans import Words

# Outside is 0; then each type has its begin tag and its inside tag.
TAG_COUNT = 1 + 2 * len(ELEMENT_TYPES)
_LONGEST_DROPPED = 10


def to_tags(spans: Sequence[Words], length: int) -> list[int]:
    tags = [0] * length
    for span in spans:
        for word in range(span.start, span.end):
            tags[word] = 1 + 2 * ELEMENT_TYPES.index(span.type) + (word > span.start)
    return tags


def to_spans(tags: Sequence[int]) -> list[Words]:
    """An inside tag with nothing to continue begins a span."""
    spans: list[Words] = []
    for word, tag in enumerate(tags):
        if tag:
            state, is_inside = divmod(tag - 1, 2)
            _add(spans, Words(ELEMENT_TYPES[state], word, word + 1), may_join=bool(is_inside))
    return spans


def as_released(spans: Sequence[Words]) -> list[Words]:
    """Merges neighbours of one type, and then drops short spans."""
    merged: list[Words] = []
    for span in spans:
        _add(merged, span, may_join=True)
    return [span for span in merged if span.end - span.start > _LONGEST_DROPPED]


def _add(spans: list[Words], span: Words, *, may_join: bool) -> None:
    if may_join and spans and (spans[-1].type, spans[-1].end) == (span.type, span.start):
        span = span._replace(start=spans.pop().start)
    spans.append(span)
