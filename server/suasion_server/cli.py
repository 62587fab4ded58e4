"""The `suasion` command. Only the subcommand that runs is imported."""

import argparse
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import get_args

from suasion import ModelError, __version__
from suasion.markup import SYNTAXES
from suasion.options import Device, Strictness


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    # These libraries' thread pools only cost start-up time and battery on inputs as small as ours.
    os.environ.update(OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    logging.basicConfig(format="%(levelname)s %(message)s")
    try:
        exit_code: int = import_module(f"suasion_server.{arguments.module}").run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again on its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except (ModelError, OSError) as error:
        from suasion_server.terminal.console import complain

        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    return exit_code


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="suasion", description="A private writing coach for argumentative essays.")
    parser.add_argument("--version", action="version", version=f"suasion {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    model = argparse.ArgumentParser(add_help=False)
    model.add_argument("--model", type=Path, metavar="FOLDER", help="a model folder in place of the bundled one")
    model.add_argument("--device", choices=get_args(Device), default="auto", help="where the model runs")
    reading = argparse.ArgumentParser(add_help=False, parents=[model])
    reading.add_argument("--syntax", choices=SYNTAXES, help="by default, the file's suffix decides")
    reading.add_argument("--force", action="store_true", help="also read files that would be skipped")
    reading.add_argument("--strictness", choices=get_args(Strictness), help="how readily notes are given")
    reading.add_argument("--require-counterclaim", action="store_true", help="the assignment asks for one")

    check = commands.add_parser(
        "check",
        parents=[reading],
        help="print the notes on essays",
        epilog="Exits with 0 if there are no notes, 1 if there are, and 2 if a file could not be checked.",
    )
    check.add_argument("files", nargs="+", metavar="FILE", help="a file, a folder, or - for standard input")
    check.add_argument("--format", choices=("text", "json", "csv"), default="text")
    check.set_defaults(module="terminal.check")

    report = commands.add_parser("report", parents=[reading], help="write an essay's review as one HTML page")
    report.add_argument("essay", metavar="ESSAY")
    report.add_argument("--since", metavar="OLD", help="an earlier draft to compare with")
    report.add_argument("-o", "--output", metavar="FILE", help="ESSAY.report.html by default; - for standard output")
    report.set_defaults(module="terminal.report")

    serve = commands.add_parser("serve", help="run the language server on standard input and output")
    # Some clients add this flag on their own.
    serve.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)
    serve.set_defaults(module="lsp.serve")
    commands.add_parser("rules", help="explain each kind of note").set_defaults(module="terminal.rules")
    doctor = commands.add_parser("doctor", parents=[model], help="print what a bug report needs")
    doctor.set_defaults(module="terminal.doctor")
    return parser
