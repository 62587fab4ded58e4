"""From a source text to its analysis."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from suasion.argument import Argument
from suasion.corrections import Correction, apply_corrections
from suasion.errors import RefusalError
from suasion.essay import Essay
from suasion.labels import ELEMENT_TYPES, RATINGS, STATE_COUNT
from suasion.markup import read
from suasion.model.chunks import Chunk
from suasion.model.decoder import choose, propose
from suasion.model.encodings import Encodings
from suasion.model.gate import check_language, opening
from suasion.model.rater import Rater
from suasion.model.runtime import Model
from suasion.model.scopes import WordSpan
from suasion.options import Options, Strictness
from suasion.repeats import find_repeats
from suasion.results import Diagnostic, Element, Probabilities
from suasion.rules import diagnose
from suasion.traits import find_traits
from suasion.tree import Tree, argument_scores, link

GivenSpan = tuple[int, int, str]

MAX_WORDS = 150_000
MAX_SENTENCES = 15_000


@dataclass(frozen=True)
class Analysis:
    """`status` is "ok", or a code for why there is no analysis; `message` then says it in words."""

    status: str
    message: str = ""
    score: float | None = None
    elements: tuple[Element, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    argument: Argument | None = field(default=None, compare=False, repr=False)
    strictness: Strictness = field(default="normal", compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "message": self.message,
            "score": self.score,
            "elements": [element.to_dict() for element in self.elements],
            "diagnostics": [diagnostic.to_dict() for diagnostic in self.diagnostics],
        }


class Analyzer:
    """Analyses one document again and again. It keeps the last version's vectors, which changes speed and no result."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.encodings = Encodings(model)

    def analyze(
        self,
        text: str,
        syntax: str = "text",
        *,
        spans: Sequence[GivenSpan] | None = None,
        options: Options = Options(),  # noqa: B008 (frozen)
        corrections: Sequence[Correction] = (),
        checkpoint: Callable[[], None] = lambda: None,
    ) -> Analysis:
        """`checkpoint` is called between slow steps, and may raise to abandon the work."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a str, not {type(text).__name__}")
        given = None if spans is None else _checked(spans, len(text))
        try:
            essay, chunks = self.read(text, syntax, whole=given is not None)
            if given is None and not options.assume_essay:
                first = opening(chunks)
                check_language(essay.terms, chunks)
                self.model.gate.check(first, self.encodings.vectors(first, checkpoint))
        except RefusalError as refusal:
            return Analysis(refusal.status, str(refusal))
        vectors = self.encodings.vectors(chunks, checkpoint)
        checkpoint()

        calibration = self.model.manifest.calibration
        if given is None:
            posterior = self.model.tag(essay.segments, vectors)
            chosen = choose(propose(posterior), calibration.span_thresholds, calibration.exact_weight)
            found = {span: self.model.confidence(match) for span, match in chosen}
            found, corrected = apply_corrections(essay, found, corrections)
            word_spans, confidences, word_states = list(found), list(found.values()), posterior.states
            offsets = [essay.source_span(range(span.start, span.end)) for span in word_spans]
            for words in corrected:
                word_states[words.start : words.stop] = 0
        else:
            offsets = [(start, end) for start, end, _ in given]
            ranges = [(essay.words_at(start, end), ELEMENT_TYPES.index(kind)) for start, end, kind in given]
            word_spans = [WordSpan(words.start, words.stop, state) for words, state in ranges]
            confidences, word_states = [1.0] * len(given), np.zeros((len(essay.words), STATE_COUNT))

        rater = Rater(self.model, essay, np.concatenate([chunk.content for chunk in vectors]))
        tree = link(essay, word_spans)
        elements = _elements(word_spans, offsets, confidences, tree, rater)
        repeats = find_repeats(essay)
        argument = Argument(
            essay, elements, frozenset(tree.previews), repeats, word_states, rater, calibration.weak_threshold
        )
        score = self.model.essay_scorer.score(find_traits(argument))
        return Analysis("ok", "", score, elements, diagnose(argument, options), argument, options.strictness)

    def read(self, text: str, syntax: str = "text", *, whole: bool = False) -> tuple[Essay, list[Chunk]]:
        prose = read(text, syntax, whole=whole)
        if len(text) > MAX_WORDS and sum(len(paragraph.text.split()) for paragraph in prose.paragraphs) > MAX_WORDS:
            raise RefusalError("too-large", f"This has more than {MAX_WORDS:,} words, the most that Suasion reads.")
        too_many = RefusalError("too-large", f"This has over {MAX_SENTENCES:,} sentences, the most that Suasion reads.")
        if len(prose.paragraphs) > MAX_SENTENCES:
            raise too_many
        splits = self.encodings.split([paragraph.text for paragraph in prose.paragraphs])
        kept = [pair for pair in zip(prose.paragraphs, splits, strict=True) if pair[1].chunks]
        if not kept:
            raise RefusalError("empty", "There is no prose here yet.")
        essay = Essay([paragraph for paragraph, _ in kept], [split.segments for _, split in kept], prose.citations)
        if len(essay.sentence_bounds) > MAX_SENTENCES:
            raise too_many
        return essay, [chunk for _, split in kept for chunk in split.chunks]


def _checked(spans: Sequence[GivenSpan], length: int) -> list[GivenSpan]:
    for start, end, kind in spans:
        if kind not in ELEMENT_TYPES:
            raise ValueError(f"unknown element type {kind!r}; choose from {', '.join(ELEMENT_TYPES)}")
        if not 0 <= start <= end <= length:
            raise ValueError(f"the span ({start}, {end}) is not inside the text, which has {length} characters")
    return sorted((int(start), int(end), kind) for start, end, kind in spans)


def _elements(
    spans: list[WordSpan], offsets: list[tuple[int, int]], confidences: list[float], tree: Tree, rater: Rater
) -> tuple[Element, ...]:
    rated = [Probabilities(*row) for row in rater.rate(spans).tolist()] if spans else []
    types = [ELEMENT_TYPES[span.state] for span in spans]
    folded = argument_scores(types, [probabilities.score for probabilities in rated], tree.parents)
    return tuple(
        Element(
            type=types[index],
            start=offsets[index][0],
            end=offsets[index][1],
            confidence=confidences[index],
            rating=RATINGS[probabilities.index(max(probabilities))],
            probabilities=probabilities,
            score=probabilities.score,
            argument_score=folded[index],
            parent=tree.parents[index],
            preview=tree.previewed_by[index],
            words=range(spans[index].start, spans[index].end),
        )
        for index, probabilities in enumerate(rated)
    )
