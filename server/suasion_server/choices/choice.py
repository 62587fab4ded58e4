"""One decision of the writer's, and what a document's decisions add up to."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, cast

from suasion.anchors import Anchor, Locator
from suasion.corrections import Correction
from suasion.essay import Essay
from suasion.labels import ElementType
from suasion.results import Diagnostic
from suasion.rules import RULES

Kind = Literal["dismiss", "label", "rule-off", "file"]
NO_LABEL = "none"
LABEL_NAMES = {
    "position": "my position",
    "claim": "a claim",
    "evidence": "evidence",
    "counterclaim": "a counterclaim",
    "rebuttal": "a rebuttal",
    "lead": "my lead",
    "conclusion": "my conclusion",
    NO_LABEL: "not part of the argument",
}
_VALUES: dict[str, Sequence[str]] = {
    "dismiss": tuple(RULES),
    "label": tuple(LABEL_NAMES),
    "rule-off": tuple(RULES),
    "file": ("on", "off", "auto"),
}
# To the writer these are one note: a small edit can turn either into the other.
_SAME_NOTE = {"could-be-stronger": "weak-element"}


@dataclass(frozen=True)
class Choice:
    """`value` is a rule's code, a label, or "on", "off" or "auto". `id` is given by the store."""

    kind: Kind
    value: str
    anchor: Anchor | None = None
    id: int = 0

    def describe(self) -> str:
        if self.kind == "label":
            return f"marking a passage as {LABEL_NAMES[self.value]}"
        if self.kind == "file":
            return "leaving this file to Suasion" if self.value == "auto" else f"switching this file {self.value}"
        return f"dismissing a note ({self.value})" if self.kind == "dismiss" else f"switching off {self.value}"

    def to_row(self) -> tuple[str, str, str]:
        anchor = self.anchor and {
            "sentences": [f"{fingerprint:064x}" for fingerprint in self.anchor.fingerprints],
            "before": self.anchor.words_before,
            "after": self.anchor.words_after,
        }
        return self.kind, self.value, json.dumps(anchor)

    @staticmethod
    def from_row(kind: str, value: str, anchor: str = "null", number: int = 0) -> "Choice":
        if value not in _VALUES[kind]:
            raise ValueError(f"{kind} takes one of {', '.join(_VALUES[kind])}")
        stored = json.loads(anchor)
        place = stored and Anchor(tuple(int(one, 16) for one in stored["sentences"]), stored["before"], stored["after"])
        return Choice(cast(Kind, kind), value, place, number)


@dataclass(frozen=True)
class Choices:
    """Oldest first."""

    history: Sequence[Choice] = ()

    def of_kind(self, kind: Kind) -> list[Choice]:
        return [choice for choice in self.history if choice.kind == kind]

    @property
    def file_switch(self) -> str:
        return next((choice.value for choice in reversed(self.of_kind("file"))), "auto")

    @property
    def corrections(self) -> list[Correction]:
        return [
            Correction(choice.anchor, None if choice.value == NO_LABEL else cast(ElementType, choice.value))
            for choice in self.of_kind("label")
            if choice.anchor
        ]

    @property
    def rules_off(self) -> frozenset[str]:
        return frozenset(choice.value for choice in self.of_kind("rule-off"))

    def keep(self, essay: Essay, notes: Sequence[Diagnostic]) -> list[Diagnostic]:
        """The notes that are not dismissed. No other note moves up, or dismissing would never quiet the page."""
        kept = list(notes)
        locator = Locator(essay)
        for choice in self.of_kind("dismiss"):
            code = _SAME_NOTE.get(choice.value, choice.value)
            if meant := [note for note in kept if _SAME_NOTE.get(note.code, note.code) == code]:
                passages = locator.locate(choice.anchor) if choice.anchor else [range(len(essay.words))]
                dismissed = [note for note in meant if any(_is_same_passage(note.words, one) for one in passages)]
                kept = [note for note in kept if note not in dismissed]
        return kept


def _is_same_passage(one: range, other: range) -> bool:
    return 2 * (min(one.stop, other.stop) - max(one.start, other.start)) >= min(len(one), len(other))
