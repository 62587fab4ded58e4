"""`suasion check`."""

import glob
import os
from argparse import Namespace
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress

from suasion.markup import syntax_for
from suasion_server.checking import FAILURES
from suasion_server.files import OFFICE_SUFFIXES
from suasion_server.terminal.console import complain, errors, output
from suasion_server.terminal.file_checker import CheckedFile, FileChecker
from suasion_server.terminal.readable import write_readable
from suasion_server.terminal.tables import write_csv, write_json

_WRITERS = {"text": write_readable, "json": write_json, "csv": write_csv}
_MAX_THREADS = 8
_SHELL_EXPANDS_WILDCARDS = os.name != "nt"


def run(arguments: Namespace) -> int:
    names = [name for given in arguments.files for match in _matches(given) for name in _expand(match)]
    # Readable output on the same screen shows the progress itself.
    shows_bar = len(names) > 1 and errors.is_terminal and not (arguments.format == "text" and output.is_terminal)
    exit_codes = {0}
    checker = FileChecker(arguments, side_by_side=len(names) > 1)
    with closing(_check_all(checker, names, shows_bar)) as results:
        _WRITERS[arguments.format](_with_complaints(results, exit_codes))
    return max(exit_codes)


def _check_all(checker: FileChecker, names: Sequence[str], shows_bar: bool) -> Generator[CheckedFile, None, None]:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=errors, transient=True, redirect_stdout=False, disable=not shows_bar)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MAX_THREADS))
    try:
        with progress:
            yield from progress.track(pool.map(checker.check, names), len(names), description="Checking")
    finally:
        pool.shutdown(cancel_futures=True)


def _with_complaints(results: Iterable[CheckedFile], exit_codes: set[int]) -> Iterator[CheckedFile]:
    told: set[str] = set()
    for checked in results:
        for problem in sorted(set(checked.problems) - told):
            complain(problem, "warning")
        told.update(checked.problems)
        if checked.analysis.status in FAILURES:
            complain(f"{checked.name}: {checked.analysis.message}")
            exit_codes.add(2)
        elif checked.analysis.diagnostics:
            exit_codes.add(1)
        yield checked


def _matches(name: str) -> Sequence[str]:
    if _SHELL_EXPANDS_WILDCARDS or os.path.lexists(name):
        return [name]
    matches = glob.glob(name)  # noqa: PTH207 (Path.glob takes no absolute pattern)
    return sorted(match for match in matches if not _is_lock_or_hidden(Path(match).name)) or [name]


def _is_lock_or_hidden(file_name: str) -> bool:
    return file_name.startswith((".", "~$"))


def _expand(name: str) -> Sequence[str]:
    """A folder stands for its documents, without hidden ones and Word's lock files.

    A folder without any stands for itself, and is then reported like any file that cannot be read.
    """
    found = []
    for folder, subfolders, files in os.walk(name) if name != "-" else ():
        subfolders[:] = sorted(sub for sub in subfolders if not sub.startswith(".") and sub != "node_modules")
        documents = (file for file in sorted(files) if syntax_for(file) or file.lower().endswith(OFFICE_SUFFIXES))
        found += [str(Path(folder, file)) for file in documents if not _is_lock_or_hidden(file)]
    return found or [name]
