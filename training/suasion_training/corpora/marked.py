"""Reads essays whose elements are marked in XML: `<essay score="4"><claim rating="weak">…</claim></essay>`."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from cattrs import BaseValidationError, structure

from suasion_training.corpora.essay import CorpusError, LabelledEssay, LabelledSpan


def load_marked(path: Path) -> list[LabelledEssay]:
    """An essay's `stage` stands for its prompt, so that scores are compared among writers of one stage."""
    try:
        nodes = ElementTree.parse(path).iter("essay")
        essays = [_essay(node, path.stem, number) for number, node in enumerate(nodes, 1)]
    except (OSError, ValueError, ElementTree.ParseError) as error:
        raise CorpusError(f"{path}: {error}") from error
    if not essays:
        raise CorpusError(f"{path}: holds no <essay>")
    return essays


def without_judgements(essay: LabelledEssay) -> LabelledEssay:
    """Only the elements' types are learnt: model-labelled ratings took the scorer further from human raters."""
    return replace(essay, spans=tuple(replace(span, rating=None) for span in essay.spans), holistic=None)


def _essay(node: ElementTree.Element, name: str, number: int) -> LabelledEssay:
    text, spans = node.text or "", []
    for part in node:
        words = "".join(part.itertext())
        span = {"start": len(text), "end": len(text) + len(words), "type": part.tag, "rating": part.get("rating")}
        try:
            spans.append(structure(span, LabelledSpan))
        except BaseValidationError as error:
            raise ValueError(f"essay {number} has an unknown type or rating: {part.tag} {part.attrib}") from error
        text += words + (part.tail or "")
    score = node.get("score")
    return LabelledEssay(f"{name}-{number}", text, tuple(spans), float(score) if score else None, node.get("stage", ""))
