"""Links each element to the one that it supports or answers, and scores whole arguments."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from suasion.essay import Essay
from suasion.labels import ELEMENT_TYPES, ElementType
from suasion.model.scopes import WordSpan

_NEEDS_SUPPORT = ("claim", "counterclaim", "rebuttal")
_INTRODUCTION_WORDS = 300
_MAX_PREVIEWS = 8
_MIN_PREVIEW_MATCH = 0.34
# How much of an argument's score comes from what supports it.
_SUPPORT_SHARE = 0.5


@dataclass(frozen=True)
class Tree:
    """Per element, the index of its parent and of the claim that previewed it; and which claims are previews."""

    parents: list[int | None]
    previewed_by: list[int | None]
    previews: list[int]


def link(essay: Essay, spans: Sequence[WordSpan]) -> Tree:
    return _Linker(essay, spans).tree()


def argument_scores(
    types: Sequence[ElementType], scores: Sequence[float], parents: Sequence[int | None]
) -> list[float]:
    """Each element's score folded with its subtree's, in postorder. An objection lends its target no strength."""
    children: dict[int | None, list[int]] = defaultdict(list)
    for index, parent in enumerate(parents):
        children[parent].append(index)

    @cache
    def fold(index: int) -> float:
        if types[index] == "counterclaim":
            support = [fold(child) for child in children[index]]
        else:
            support = [fold(child) for child in children[index] if types[child] in ("claim", "evidence")]
            objections = (child for child in children[index] if types[child] == "counterclaim")
            support += [fold(child) for other in objections for child in children[other] if types[child] == "rebuttal"]
        return (1 - _SUPPORT_SHARE) * scores[index] + _SUPPORT_SHARE * fmean(support) if support else scores[index]

    return [fold(index) for index in range(len(scores))]


class _Linker:
    def __init__(self, essay: Essay, spans: Sequence[WordSpan]) -> None:
        self._essay, self._spans = essay, spans
        self._types = [ELEMENT_TYPES[span.state] for span in spans]
        self._paragraphs = [essay.paragraph_of(span.start) for span in spans]
        self._members: dict[int, list[int]] = defaultdict(list)
        for index, paragraph in enumerate(self._paragraphs):
            self._members[paragraph].append(index)
        self._position = self._types.index("position") if "position" in self._types else None
        self._previews = self._find_previews()
        self._preview_of_paragraph = self._match_previews()
        self._parents: list[int | None] = []

    def tree(self) -> Tree:
        for index, kind in enumerate(self._types):
            if kind == "evidence":
                self._parents.append(self._claim_for(index))
            elif kind == "rebuttal":
                self._parents.append(self._objection_for(index))
            else:
                self._parents.append(None if kind == "position" else self._position)
        previewed_by: list[int | None] = [None] * len(self._spans)
        for paragraph, preview in self._preview_of_paragraph.items():
            if claims := self._in_paragraph(paragraph, "claim"):
                previewed_by[claims[0]] = preview
        return Tree(self._parents, previewed_by, self._previews)

    def _in_paragraph(self, paragraph: int, *types: str) -> list[int]:
        return [index for index in self._members[paragraph] if self._types[index] in types]

    def _find_previews(self) -> list[int]:
        """Claims of the opening paragraph, or listed right after the position, that no evidence follows there."""
        previews: list[int] = []
        for index, span in enumerate(self._spans):
            paragraph = self._paragraphs[index]
            if span.start > _INTRODUCTION_WORDS or len(previews) == _MAX_PREVIEWS:
                break
            in_introduction = paragraph == 0 or bool(self._in_paragraph(paragraph, "position", "lead"))
            is_listed = self._types[index + 1 : index + 2] == ["claim"] or index - 1 in previews
            is_backed = self._types[index + 1 : index + 2] == ["evidence"] and self._paragraphs[index + 1] == paragraph
            if self._types[index] == "claim" and in_introduction and (is_listed or not is_backed):
                previews.append(index)
        return previews

    def _match_previews(self) -> dict[int, int]:
        """The preview that each later paragraph develops: by the key terms that set it apart, or else by order."""
        if not self._previews:
            return {}
        essay = self._essay
        after = self._paragraphs[self._previews[-1]]
        body = [p for p in sorted(self._members) if p > after and self._in_paragraph(p, "claim", "evidence")]
        stems = {index: essay.stems(range(*self._spans[index][:2])) for index in self._previews}
        body_stems = {paragraph: essay.stems(essay.paragraph_words(paragraph)) for paragraph in body}
        wanted = frozenset().union(*stems.values())
        spread = Counter(stem for found in body_stems.values() for stem in found & wanted)
        matches = {}
        for paragraph in body:
            topic_sentence = essay.stems(essay.sentence_words(essay.sentence_of(essay.paragraph_bounds[paragraph])))
            # With the added 2, one word in passing cannot tie a paragraph to a one-word claim.
            fits = {
                index: sum(
                    (3 if stem in topic_sentence else 1) / spread[stem] for stem in sorted(own & body_stems[paragraph])
                )
                / (len(own) + 2)
                for index, own in stems.items()
            }
            best = max(fits, key=fits.__getitem__)
            if fits[best] >= _MIN_PREVIEW_MATCH:
                matches[paragraph] = best
        in_order = dict(
            zip((p for p in body if not self._in_paragraph(p, "counterclaim")), self._previews, strict=False)
        )
        if not matches or not matches.items() <= in_order.items():
            return matches
        # Where the writer keeps to the previews' order, that is enough for a paragraph that states a claim.
        return matches | {
            paragraph: index for paragraph, index in in_order.items() if self._in_paragraph(paragraph, "claim")
        }

    def _claim_for(self, index: int) -> int | None:
        paragraph = self._paragraphs[index]
        neighbours = self._in_paragraph(paragraph, *_NEEDS_SUPPORT)
        if earlier := [other for other in neighbours if other < index]:
            return earlier[-1]
        if later := [other for other in neighbours if self._types[other] == "claim"]:
            return later[0]
        previous = self._types[index - 1] if index and index - 1 not in self._previews else None
        if previous in _NEEDS_SUPPORT:
            return index - 1
        if previous == "evidence" and self._paragraphs[index - 1] == paragraph:
            return self._parents[index - 1]
        if positions := self._in_paragraph(paragraph, "position"):
            return positions[0]
        if paragraph in self._preview_of_paragraph:
            return self._preview_of_paragraph[paragraph]
        if neighbours:
            return neighbours[0]
        return self._continued_claim(index) if previous == "evidence" else None

    def _continued_claim(self, index: int) -> int | None:
        """A second paragraph of evidence carries on under the same claim, if it keeps to that claim's terms."""
        claim = self._parents[index - 1]
        if claim is None or self._types[claim] not in _NEEDS_SUPPORT:
            return None
        own, claimed = (self._essay.stems(range(*self._spans[other][:2])) for other in (index, claim))
        return claim if 4 * len(own & claimed) >= len(claimed) else None

    def _objection_for(self, index: int) -> int | None:
        paragraph = self._paragraphs[index]
        nearby = (other for p in range(paragraph - 2, paragraph + 1) for other in self._in_paragraph(p, "counterclaim"))
        return max((other for other in nearby if other < index), default=None)
