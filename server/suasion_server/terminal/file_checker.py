"""Checks a file, or standard input, as the command line's options ask."""

import os
import sys
from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path

from suasion.analyzer import Analysis, Analyzer
from suasion.errors import RefusalError
from suasion.model.runtime import load_model
from suasion_server.checking import Source, check, load_choices
from suasion_server.choices.choice import Choice, Choices
from suasion_server.choices.store import Store
from suasion_server.cores import ENCODER_THREADS
from suasion_server.faults import log_fault
from suasion_server.files import MAX_BYTES, decode, read_document
from suasion_server.project import settings_for
from suasion_server.settings import Settings, overlay

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class CheckedFile:
    name: str
    text: str
    analysis: Analysis
    # Trouble with settings or stored choices, which did not stop the check.
    problems: tuple[str, ...] = ()


class FileChecker:
    """Safe to share between threads."""

    def __init__(self, arguments: Namespace, *, side_by_side: bool = False) -> None:
        self._model = load_model(arguments.model, arguments.device, 1 if side_by_side else ENCODER_THREADS)
        self._syntax: str | None = arguments.syntax
        self._force: bool = arguments.force
        given = {"strictness": arguments.strictness, "requireCounterclaim": arguments.require_counterclaim}
        self._flags = {name: value for name, value in given.items() if value}
        self._store = Store()

    def check(self, name: str) -> CheckedFile:
        try:
            return self._check(name)
        except RefusalError as refusal:
            return CheckedFile(name, "", Analysis(refusal.status, str(refusal)))
        except Exception as error:  # One file's failure must not cost the others their check.
            return CheckedFile(name, "", Analysis("error", log_fault(error)))

    def _check(self, name: str) -> CheckedFile:
        if name == STANDARD_INPUT:
            path, text, syntax = None, decode(sys.stdin.buffer.read(MAX_BYTES + 1)), self._syntax or "text"
        else:
            path = Path(os.path.abspath(name))  # noqa: PTH100 (unlike `resolve`, it follows no link)
            text, syntax = read_document(path, self._syntax)
        in_force = settings_for(path, Settings())
        in_force = replace(in_force, settings=overlay(in_force.settings, self._flags)[0])
        choices, problems = load_choices(self._store, path)
        if self._force:
            choices = Choices([*choices.history, Choice("file", "on")])
        analysis = check(Source(text, syntax, path), Analyzer(self._model), in_force, choices)
        return CheckedFile(name, text, analysis, in_force.problems + problems)
