"""The shipped model on the study's test essays, with its own decoder and with the paper's."""

import numpy as np

from suasion.analyzer import Analyzer
from suasion.labels import OUTSIDE
from suasion.model.runtime import load_model
from suasion_training.corpora.essay import LabelledEssay, LabelledSpan
from suasion_training.evaluation.spans import Words, to_words
from suasion_training.studies.ding.decoding import to_spans


def both_decodings(labelled: LabelledEssay) -> tuple[list[Words], list[Words]]:
    """The product's elements, and the spans that each word's likeliest IOB tag gives."""
    model = load_model()
    analyzer = Analyzer(model)
    analysis = analyzer.analyze(labelled.text)
    if analysis.argument is None:
        return [], []
    essay, chunks = analyzer.read(labelled.text)
    posterior = model.tag(essay.segments, analyzer.encodings.vectors(chunks, lambda: None))
    inner = np.stack([posterior.begins, posterior.states - posterior.begins], axis=2)[:, :OUTSIDE]
    tags = np.column_stack([posterior.states[:, OUTSIDE], inner.reshape(len(inner), -1)]).argmax(axis=1)
    plain = [LabelledSpan(*essay.source_span(range(s.start, s.end)), s.type) for s in to_spans(tags.tolist())]
    return to_words(labelled.text, analysis.elements), to_words(labelled.text, plain)
