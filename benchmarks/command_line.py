"""The `suasion` command, from process start to exit."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from tests.formats import SUFFIXES, render_docx

from benchmarks.workload import SIZES, Result, Workload, milliseconds, versions


def _run(workload: Workload, *arguments: str | Path) -> float:
    def run() -> None:
        environment = os.environ | {"SUASION_DATA_DIR": str(workload.folder / "data")}
        command = [sys.executable, "-m", "suasion_server", *arguments]
        if subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=False).returncode > 1:
            raise RuntimeError(f"suasion {arguments[0]} failed")

    return milliseconds(run)


def command_line(workload: Workload) -> Iterator[Result]:
    for words in SIZES:
        paragraphs = workload.document(words)
        files = {suffix: versions(paragraphs, 0, syntax)[0].encode() for syntax, suffix in SUFFIXES.items()}
        for suffix, content in (files | {".docx": render_docx(paragraphs)}).items():
            path = workload.folder / f"essay{suffix}"
            path.write_bytes(content)
            yield Result(f"check, {words:,} words, {suffix}", _run(workload, "check", path), "ms")
        yield Result(f"report, {words:,} words", _run(workload, "report", path), "ms")
    folder = workload.folder / "class"
    folder.mkdir()
    essays = workload.essays[:1000]
    for number, essay in enumerate(essays):
        (folder / f"{number}.txt").write_text(essay, "utf-8")
    took = _run(workload, "check", folder, "--format", "csv")
    yield Result(f"check, {len(essays):,} essays", 1000 * len(essays) / took, "essays/s")
