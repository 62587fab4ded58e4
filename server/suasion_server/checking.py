"""An analysis as the writer wants it: with settings, file names and stored choices applied. Every front end uses it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from suasion.analyzer import Analysis, Analyzer
from suasion.options import Options
from suasion_server.choices.choice import Choices
from suasion_server.choices.store import Store, StoreError
from suasion_server.file_names import is_project_file
from suasion_server.project import FileSettings

# Statuses of a file that could not be checked, as against one that was passed over.
FAILURES = ("error", "unreadable", "unsupported", "binary", "too-large", "too-deep")
# Statuses that "analyse this file anyway" lifts.
OVERRULABLE = ("not-an-essay", "not-english", "too-short", "excluded", "off")


@dataclass(frozen=True)
class Source:
    text: str
    syntax: str
    path: Path | None = None


def load_choices(store: Store, path: Path | None) -> tuple[Choices, tuple[str, ...]]:
    """A database that cannot be read costs the writer a message, not the analysis."""
    try:
        return store.load(path) if path else Choices(), ()
    except StoreError as error:
        return Choices(), (str(error),)


def check(
    source: Source,
    analyzer: Analyzer,
    in_force: FileSettings,
    choices: Choices,
    *,
    assume_essay: bool = False,
    checkpoint: Callable[[], None] = lambda: None,
) -> Analysis:
    is_overruled = choices.file_switch == "on"
    if choices.file_switch == "off":
        return Analysis("off", "You switched Suasion off for this file.")
    if in_force.is_excluded and not is_overruled:
        return Analysis("excluded", 'The "include" or "exclude" setting leaves this file out.')
    if source.path and is_project_file(source.path.name) and not is_overruled:
        return Analysis("not-an-essay", "The file's name says that it is not an essay.")

    settings = in_force.settings
    severities = {code: level for code, level in settings.rules.items() if level != "off"}
    rules_off = choices.rules_off.union(settings.rules.keys() - severities.keys())
    options = Options(settings.strictness, settings.require_counterclaim, assume_essay or is_overruled, rules_off)
    analysis = analyzer.analyze(
        source.text, source.syntax, options=options, corrections=choices.corrections, checkpoint=checkpoint
    )
    if analysis.argument is None:
        return analysis
    kept = choices.keep(analysis.argument.essay, analysis.diagnostics)
    notes = (replace(note, severity=severities.get(note.code, note.severity)) for note in kept)
    return replace(analysis, diagnostics=tuple(notes))
