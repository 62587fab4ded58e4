"""One analysis of one version, from a snapshot that the event loop no longer touches."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from suasion.analyzer import Analysis, Analyzer
from suasion.errors import ModelError
from suasion.model.runtime import Model, load_model
from suasion_server.checking import Source, check, load_choices
from suasion_server.choices.choice import Choices
from suasion_server.choices.store import Store
from suasion_server.cores import ENCODER_THREADS
from suasion_server.escaping import printable
from suasion_server.faults import log_fault
from suasion_server.positions import LineIndex
from suasion_server.project import settings_for
from suasion_server.settings import Settings

_TITLE_WORDS = 8


class SupersededError(Exception):
    """There is newer work than this."""


@dataclass(frozen=True)
class Snapshot:
    source: Source
    version: int
    encoding: str
    settings: Settings
    roots: tuple[Path, ...]
    unsaved_choices: Choices
    is_accepted: bool
    # Names the document's cache.
    uri: str


@dataclass(frozen=True)
class Outcome:
    version: int
    lines: LineIndex
    analysis: Analysis
    settings: Settings
    choices: Choices = Choices()  # noqa: RUF009 (frozen)
    # Per element, the stretches of the source that are its prose.
    prose_ranges: tuple[list[tuple[int, int]], ...] = ()
    problems: tuple[str, ...] = ()

    @cached_property
    def titles(self) -> list[str]:
        """The elements' names in the outline, which is asked for again and again while the writer types."""
        if (argument := self.analysis.argument) is None:
            return []
        return [
            f"{element.type.capitalize()}: {printable(argument.essay.excerpt(element.words, _TITLE_WORDS))}"
            for element in argument.elements
        ]


class Worker:
    """Lives on the analysis thread."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._analyzers: dict[str, Analyzer] = {}
        self._failures: dict[tuple[str, str], str] = {}

    def forget(self, uri: str) -> None:
        self._analyzers.pop(uri, None)

    def model(self, settings: Settings) -> Model | str:
        """The model, or why it cannot be had. A damaged one is tried once, not on every keystroke."""
        key = (settings.model_path, settings.device)
        if key not in self._failures:
            self._failures.clear()
            try:
                folder = Path(settings.model_path).expanduser() if settings.model_path else None
                return load_model(folder, settings.device, ENCODER_THREADS)
            except (ModelError, RuntimeError) as error:  # The second is a "~name" without a home.
                self._failures[key] = str(error)
        return self._failures[key]

    def analyse(self, snapshot: Snapshot, checkpoint: Callable[[], None]) -> Outcome:
        lines = LineIndex(snapshot.source.text, snapshot.encoding)
        model = self.model(snapshot.settings)
        if isinstance(model, str):
            return Outcome(snapshot.version, lines, Analysis("error", model), snapshot.settings, problems=(model,))
        analyzer = self._analyzers.get(snapshot.uri)
        if analyzer is None or analyzer.model is not model:
            analyzer = self._analyzers[snapshot.uri] = Analyzer(model)
        try:
            return self._analyse(snapshot, analyzer, lines, checkpoint)
        except SupersededError:
            raise
        except Exception as error:  # One document's failure must not take the server down.
            return Outcome(snapshot.version, lines, Analysis("error", log_fault(error)), snapshot.settings)

    def _analyse(
        self, snapshot: Snapshot, analyzer: Analyzer, lines: LineIndex, checkpoint: Callable[[], None]
    ) -> Outcome:
        source = snapshot.source
        in_force = settings_for(source.path, snapshot.settings, snapshot.roots)
        choices, problems = load_choices(self._store, source.path) if source.path else (snapshot.unsaved_choices, ())
        analysis = check(source, analyzer, in_force, choices, assume_essay=snapshot.is_accepted, checkpoint=checkpoint)
        argument = analysis.argument
        ranges = tuple(argument.essay.source_ranges(element.words) for element in argument.elements) if argument else ()
        return Outcome(
            snapshot.version, lines, analysis, in_force.settings, choices, ranges, in_force.problems + problems
        )
