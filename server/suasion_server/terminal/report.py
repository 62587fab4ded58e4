"""`suasion report`."""

from argparse import Namespace
from pathlib import Path

from suasion_server.checking import OVERRULABLE
from suasion_server.escaping import printable
from suasion_server.report.page import GENERATOR, render_report
from suasion_server.review_sections import draft_of
from suasion_server.terminal.console import complain, output
from suasion_server.terminal.file_checker import STANDARD_INPUT, CheckedFile, FileChecker


def run(arguments: Namespace) -> int:
    checker = FileChecker(arguments)
    essay = checker.check(arguments.essay)
    old = checker.check(arguments.since) if arguments.since else None
    usable = [_is_usable(checked) for checked in (essay, old) if checked]
    if not all(usable) or essay.analysis.argument is None:
        return 2
    name = "essay" if essay.name == STANDARD_INPUT else Path(essay.name).name
    earlier, earlier_name = (draft_of(old.analysis), Path(old.name).name) if old else (None, "")
    page = render_report(name, essay.analysis, essay.analysis.argument, earlier, earlier_name)
    if arguments.output == STANDARD_INPUT:
        print(page, end="")
        return 0
    target = Path(arguments.output or Path(essay.name).with_name(f"{Path(name).stem}.report.html"))
    if target.is_file() and target.stat().st_size and GENERATOR.encode() not in target.read_bytes():
        complain(f"{target} is not a report of Suasion's, so it was left as it is. Choose another --output.")
        return 2
    target.write_text(page, "utf-8")
    output.print(printable(str(target)))
    return 0


def _is_usable(checked: CheckedFile) -> bool:
    analysis = checked.analysis
    for problem in checked.problems:
        complain(problem, "warning")
    if analysis.status != "ok":
        advice = " Use --force to review it anyway." if analysis.status in OVERRULABLE else ""
        complain(f"{checked.name}: {analysis.message}{advice}")
    return analysis.status == "ok"
