"""An essay with its rated, linked elements: all that feedback draws on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from suasion.essay import Essay
from suasion.labels import ELEMENT_TYPES, ElementType
from suasion.model.posterior import Floats
from suasion.model.rater import Rater
from suasion.model.scopes import WordSpan
from suasion.repeats import Repeat
from suasion.results import Element, Probabilities

# Leaving out a sentence must not lower the score by more than this for it to count as helping least.
_NEGLIGIBLE_LOSS = 0.02


@dataclass(frozen=True)
class Argument:
    essay: Essay
    elements: tuple[Element, ...]
    # Indices of the claims that the introduction announces.
    previews: frozenset[int]
    repeats: Sequence[Repeat]
    # The tagger's probability of each state at each word.
    word_states: Floats
    rater: Rater
    weak_threshold: float

    def of_type(self, *types: ElementType) -> list[int]:
        return [index for index, element in enumerate(self.elements) if element.type in types]

    @cached_property
    def position(self) -> Element | None:
        return next((element for element in self.elements if element.type == "position"), None)

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.elements]
        for index, element in enumerate(self.elements):
            if element.parent is not None:
                children[element.parent].append(index)
        return children

    @cached_property
    def offsets(self) -> dict[range, tuple[int, int]]:
        return {element.words: (element.start, element.end) for element in self.elements}

    @cached_property
    def is_concluded(self) -> bool:
        return any(element.type == "conclusion" for element in self.elements)

    @cached_property
    def has_claims(self) -> bool:
        return bool(self.of_type("claim"))

    @cached_property
    def echoes(self) -> frozenset[Repeat]:
        """The repeats that raters welcome: those in a conclusion, and those of the position or a previewed claim."""
        closing = [self.elements[index].words for index in self.of_type("conclusion")]
        announced = [self.elements[index].words for index in (*self.of_type("position"), *self.previews)]
        return frozenset(
            repeat
            for repeat in self.repeats
            if any(repeat.words[-1] in words for words in closing)
            or any(words.start < repeat.original.stop and repeat.original.start < words.stop for words in announced)
        )

    def developments(self, index: int) -> list[int]:
        """The body's claims that take up this previewed one."""
        return [other for other, element in enumerate(self.elements) if element.preview == index]

    def evidence_for(self, index: int) -> list[Element]:
        return [self.elements[child] for child in self.children[index] if self.elements[child].type == "evidence"]

    def may_be_weak(self, element: Element) -> bool:
        return element.probabilities.weak >= self.weak_threshold

    def rests_on_weak_evidence(self, index: int) -> bool:
        evidence = self.evidence_for(index)
        return bool(evidence) and all(map(self.may_be_weak, evidence))

    def paragraph_of(self, element: Element) -> int:
        return self.essay.paragraph_of(element.words.start)

    def paragraphs_words(self, first: int, last: int) -> range:
        bounds = self.essay.paragraph_bounds
        return range(bounds[max(first, 0)], bounds[min(last + 1, len(bounds) - 1)])

    def is_at_draft_end(self, element: Element) -> bool:
        """Whether what should follow the element may simply not be written yet."""
        return not self.is_concluded and self.essay.paragraph_of(element.words[-1]) == len(self.essay.paragraphs) - 1

    def chance_of(self, types: Sequence[ElementType], words: range) -> float:
        """How near the tagger came to finding one of these types there. A rule asks before it says "none found"."""
        states = [ELEMENT_TYPES.index(name) for name in types]
        return float(self.word_states[words.start : words.stop, states].sum(axis=1).max(initial=0))

    def least_helpful_sentence(self, index: int) -> range | None:
        """The sentence that the element would miss least, if it would hardly miss it at all."""
        element = self.elements[index]
        sentences = self.essay.sentences_in(element.words)
        if len(sentences) < 2:
            return None
        spans = [WordSpan(e.words.start, e.words.stop, ELEMENT_TYPES.index(e.type)) for e in self.elements]
        scores = [Probabilities(*row).score for row in self.rater.rate_without(spans, index, sentences).tolist()]
        options = [pair for pair in zip(scores, sentences, strict=True) if not self.essay.is_unfinished(pair[1].start)]
        score, sentence = max(options, key=lambda option: option[0], default=(0.0, None))
        return sentence if score > element.score - _NEGLIGIBLE_LOSS else None
