"""Reads a folder of brat files: Argument Annotated Essays, or Carlile et al.'s ratings of some of them."""

from dataclasses import dataclass
from pathlib import Path

from suasion.labels import ElementType
from suasion_training.corpora.essay import CorpusError


@dataclass(frozen=True)
class Component:
    """`parent` is the index of the component that this one supports or attacks, where the corpus draws that link."""

    start: int
    end: int
    type: ElementType
    parent: int | None
    persuasiveness: float | None
    # The corpus's own type: MajorClaim, Claim or Premise.
    kind: str


@dataclass(frozen=True)
class BratEssay:
    text: str
    components: tuple[Component, ...]

    @property
    def spans(self) -> list[tuple[int, int, str]]:
        """The components as the engine takes them."""
        return [(component.start, component.end, component.type) for component in self.components]

    @property
    def component_texts(self) -> list[str]:
        return [self.text[component.start : component.end] for component in self.components]


def load_brat(folder: Path) -> list[BratEssay]:
    paths = sorted(folder.glob("*.ann"))
    if not paths:
        raise CorpusError(f"{folder}: there are no brat files (*.ann) here")
    essays = []
    for path in paths:
        try:
            essays.append(_essay(path.with_suffix(".txt").read_text("utf-8"), path.read_text("utf-8")))
        except (OSError, ValueError, LookupError) as error:
            raise CorpusError(f"{path}: not a brat essay ({error})") from error
    return essays


def _essay(text: str, annotations: str) -> BratEssay:
    spans: dict[str, tuple[int, int, str]] = {}
    links: dict[str, tuple[str, str]] = {}
    attributes: dict[tuple[str, str], str] = {}
    for line in filter(str.strip, annotations.splitlines()):
        name, fields, *quoted = line.split("\t")
        kind, first, second = (*fields.split(), "")[:3]
        if name.startswith("T"):
            # Offsets drift in some copies, so the quoted words decide.
            start = text.find(quoted[0], max(int(first) - 5, 0), int(second) + 5)
            start = int(first) if start < 0 else start
            spans[name] = (start, min(start + int(second) - int(first), len(text)), kind)
        elif name.startswith("R"):
            links[first.removeprefix("Arg1:")] = (kind, second.removeprefix("Arg2:"))
        elif name.startswith("A"):
            attributes[kind, first] = second
    names = sorted(spans, key=spans.__getitem__)

    def element_type(name: str) -> ElementType:
        relation, target = links.get(name, ("", ""))
        if spans[name][2] == "MajorClaim":
            return "position"
        if relation == "attacks":
            return "rebuttal" if element_type(target) == "counterclaim" else "counterclaim"
        if spans[name][2] == "Claim":
            return "counterclaim" if attributes.get(("Stance", name)) == "Against" else "claim"
        return "evidence"

    components = []
    for name in names:
        parent = names.index(links[name][1]) if name in links else None
        score = attributes.get(("Persuasiveness", name))
        start, end, kind = spans[name]
        components.append(Component(start, end, element_type(name), parent, float(score) if score else None, kind))
    return BratEssay(text, tuple(components))
