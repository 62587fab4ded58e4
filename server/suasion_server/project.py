"""The settings in force for one file: the user's own, under those of the nearest `suasion.toml`."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pathspec import GitIgnoreSpec

from suasion_server.settings import Settings, overlay

FILE_NAME = "suasion.toml"
FORMAT_VERSION = 1
# A folder that came from someone else must not choose what runs on this machine.
_USERS_OWN = ("modelPath", "device", "serverPath")


@dataclass(frozen=True)
class FileSettings:
    settings: Settings
    is_excluded: bool = False
    problems: tuple[str, ...] = ()


def settings_for(path: Path | None, own: Settings, roots: Sequence[Path] = ()) -> FileSettings:
    """The user's own globs are relative to the one of `roots` that holds the file; a project's, to its folder."""
    if path is None:
        return FileSettings(own)
    root = max((root for root in roots if path.is_relative_to(root)), default=Path(path.anchor))
    bases = {"include": root, "exclude": root}
    settings = own
    problems: list[str] = []
    if project_file := find_project_file(path):
        given, problems = _read(project_file)
        settings, more = overlay(own, given)
        problems = [f"{project_file}: {problem}" for problem in problems + more]
        bases |= {name: project_file.parent for name in bases if getattr(settings, name) is not getattr(own, name)}

    def matches(name: str) -> bool | None:
        """None where there are no globs to match."""
        if not (globs := getattr(settings, name)):
            return None
        try:
            return _compile(globs).match_file(path.relative_to(bases[name]))
        except (ValueError, re.error) as error:
            problems.append(f'"{name}" holds a bad glob: {error}.')
            return None

    is_excluded = matches("include") is False or matches("exclude") is True
    return FileSettings(settings, is_excluded, tuple(problems))


def find_project_file(path: Path) -> Path | None:
    return next((file for folder in path.parents if (file := folder / FILE_NAME).is_file()), None)


def _read(file: Path) -> tuple[dict[str, object], list[str]]:
    try:
        given = tomllib.loads(file.read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        return {}, [f"it cannot be read ({error})."]
    if (version := given.pop("version", FORMAT_VERSION)) != FORMAT_VERSION:
        return {}, [f"it has version {version}, and this Suasion reads version {FORMAT_VERSION}."]
    problems = [f'"{name}" is your own setting, and never a project\'s.' for name in _USERS_OWN if name in given]
    return {name: value for name, value in given.items() if name not in _USERS_OWN}, problems


@lru_cache(maxsize=16)
def _compile(globs: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(globs)
