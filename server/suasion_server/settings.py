"""The one set of settings. A bad value gives a message and leaves the value beneath it in force."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, get_args

from suasion.options import Device, Severity, Strictness
from suasion.rules import RULES

MAX_DEBOUNCE_MS = 10_000
# These belong to the editors' plugins, which keep them in the same section.
_CLIENT_KEYS = ("serverPath", "highlights", "trace")
_LEVELS = ("off", *get_args(Severity))


@dataclass(frozen=True)
class Settings:
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    rules: Mapping[str, Severity | Literal["off"]] = field(default_factory=dict)
    strictness: Strictness = "normal"
    require_counterclaim: bool = False
    debounce_ms: float = 150
    type_labels: bool = False
    model_path: str = ""
    device: Device = "auto"


class Key(NamedTuple):
    attribute: str
    expected: str
    accepts: Callable[[Any], bool]


def _one_of(attribute: str, names: tuple[str, ...]) -> Key:
    return Key(attribute, "one of " + ", ".join(f'"{name}"' for name in names), lambda value: value in names)


def _switch(attribute: str) -> Key:
    return Key(attribute, "true or false", lambda value: isinstance(value, bool))


def _globs(attribute: str) -> Key:
    # Lua has one empty table for both lists and maps.
    return Key(attribute, "a list of globs", lambda v: v == {} or (type(v) is list and all(type(g) is str for g in v)))


KEYS = {
    "include": _globs("include"),
    "exclude": _globs("exclude"),
    "rules": Key("rules", "a table of rule codes", lambda value: value == [] or isinstance(value, dict)),
    "strictness": _one_of("strictness", get_args(Strictness)),
    "requireCounterclaim": _switch("require_counterclaim"),
    "debounceMs": Key(
        "debounce_ms",
        f"a number from 0 to {MAX_DEBOUNCE_MS}",
        lambda value: type(value) in (int, float) and 0 <= value <= MAX_DEBOUNCE_MS,
    ),
    "typeLabels": _switch("type_labels"),
    "modelPath": Key("model_path", "the path of a folder", lambda value: isinstance(value, str)),
    "device": _one_of("device", get_args(Device)),
}


def overlay(settings: Settings, given: Any) -> tuple[Settings, list[str]]:
    """`settings` with the given values on top, and a sentence for each value that could not be used."""
    # Clients say "nothing is set" in all three ways.
    if given in (None, [], {}):
        return settings, []
    if not isinstance(given, dict):
        return settings, ['"suasion" must be a table of settings.']
    problems = []
    for name, value in given.items():
        if name in _CLIENT_KEYS:
            continue
        if name not in KEYS:
            problems.append(f'"{name}" is not a setting.')
        elif not KEYS[name].accepts(value):
            problems.append(f'"{name}" must be {KEYS[name].expected}.')
        elif name == "rules":
            settings = replace(settings, rules={**settings.rules, **_rule_levels(value or {}, problems)})
        else:
            frozen: Any = tuple(value) if isinstance(value, list | dict) else value
            settings = replace(settings, **{KEYS[name].attribute: frozen})
    return settings, problems


def _rule_levels(given: dict[str, Any], problems: list[str]) -> dict[str, Any]:
    levels = {}
    for code, level in given.items():
        if code not in RULES:
            problems.append(f'"rules" names "{code}", which is not a rule.')
        elif level not in _LEVELS:
            problems.append(f'"rules.{code}" must be {_one_of(code, _LEVELS).expected}.')
        else:
            levels[code] = level
    return levels
