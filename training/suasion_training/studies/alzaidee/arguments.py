"""An argument is a component with all that stands under it in the essay's tree."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from suasion_training.corpora.brat import BratEssay

_KINDS = {"MajorClaim": "major claim", "Claim": "claim", "Premise": "premise"}
_OPENER_WORDS = 4


class Form(NamedTuple):
    is_enriched: bool
    is_postorder: bool


FORMS = {
    "Plain": Form(False, False),
    "Plain, postorder": Form(False, True),
    "Enriched": Form(True, False),
    "Enriched, postorder": Form(True, True),
}


@dataclass(frozen=True)
class Argument:
    """`root` is the place, among the components' texts and scores, of the one that heads the argument."""

    essay: int
    texts: tuple[str, ...]
    scores: tuple[float, ...]
    root: int

    def __len__(self) -> int:
        return len(self.texts)


class Features(NamedTuple):
    """What the enriched forms add. None of them is a rater's judgement of quality."""

    kind: str
    attacks: bool
    children: int
    paragraph: int
    paragraphs: int
    is_first: bool
    is_last: bool
    words: int
    opener: str


def children_of(essay: BratEssay, index: int) -> list[int]:
    """The corpus draws no link from a claim to a major claim: an unlinked claim bears on each of them."""
    is_major = essay.components[index].kind == "MajorClaim"
    return [
        other
        for other, component in enumerate(essay.components)
        if component.parent == index or (is_major and component.parent is None and component.kind != "MajorClaim")
    ]


def postorder(essay: BratEssay, index: int) -> Iterator[int]:
    for child in children_of(essay, index):
        yield from postorder(essay, child)
    yield index


def features_of(essay: BratEssay, index: int) -> Features:
    component, text = essay.components[index], essay.text
    paragraphs = [len(re.findall(r"\n+", text[: other.start])) for other in essay.components]
    own = paragraphs[index]
    return Features(
        kind=_KINDS.get(component.kind, component.kind),
        attacks=component.type in ("counterclaim", "rebuttal"),
        children=len(children_of(essay, index)),
        paragraph=own,
        paragraphs=len(re.findall(r"\n+", text.rstrip())),
        is_first=own not in paragraphs[:index],
        is_last=own not in paragraphs[index + 1 :],
        words=len(text[component.start : component.end].split()),
        opener=" ".join(re.split(r"[.!?\n]", text[: component.start])[-1].split()[-_OPENER_WORDS:]),
    )


def build_arguments(essays: Sequence[BratEssay], form: Form, reworded: Mapping[str, str] = {}) -> list[Argument]:
    """One per component, in the corpus's order. `reworded` replaces components' texts."""
    arguments = []
    for number, essay in enumerate(essays):
        texts = [reworded.get(text, text) for text in essay.component_texts]
        if form.is_enriched:
            texts = [f"{_in_words(features_of(essay, index))} {text}" for index, text in enumerate(texts)]
        for index in range(len(texts)):
            members = list(postorder(essay, index)) if form.is_postorder else sorted(postorder(essay, index))
            scores = tuple(essay.components[member].persuasiveness or 0.0 for member in members)
            arguments.append(Argument(number, tuple(texts[member] for member in members), scores, members.index(index)))
    return arguments


def _in_words(features: Features) -> str:
    place = {(True, True): "alone", (True, False): "first", (False, True): "last", (False, False): "midway"}
    support = f"backed by {features.children} reasons" if features.children else "unsupported"
    return (
        f"A {features.kind} {'against' if features.attacks else 'in favour'}, {support}, "
        f"{place[features.is_first, features.is_last]} in paragraph {features.paragraph} of {features.paragraphs}, "
        f"{features.words} words, after {features.opener or 'nothing'}:"
    )
