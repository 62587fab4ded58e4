"""The choices that a caller can make about an analysis."""

from dataclasses import dataclass
from typing import Literal

Device = Literal["auto", "cpu", "gpu"]
Strictness = Literal["gentle", "normal", "strict"]
Severity = Literal["hint", "information", "warning", "error"]


@dataclass(frozen=True)
class Options:
    strictness: Strictness = "normal"
    require_counterclaim: bool = False
    assume_essay: bool = False
    rules_off: frozenset[str] = frozenset()
