"""Runs the benchmarks one after another. The machine should be otherwise idle."""

import argparse
import tempfile
from pathlib import Path
from random import Random

from benchmarks import command_line, library, peers, server
from benchmarks.workload import Workload
from suasion_training.corpora.persuade import load_persuade

BENCHMARKS = {
    "harper": peers.harper,
    "edits": server.edits,
    "start": server.start,
    "requests": server.requests,
    "memory": server.memory,
    "library": library.library,
    "scaling": library.scaling,
    "command-line": command_line.command_line,
    "papers": peers.papers,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("--data", type=Path, required=True, help="a PERSUADE CSV file with 1,000 essays or more")
parser.add_argument("--only", nargs="+", choices=BENCHMARKS, default=list(BENCHMARKS))
parser.add_argument("--seed", type=int, default=0, help="picks the essays")
arguments = parser.parse_args()

essays = [essay.text for essay in load_persuade(arguments.data)]
Random(arguments.seed).shuffle(essays)
with tempfile.TemporaryDirectory() as folder:
    for name in arguments.only:
        for result in BENCHMARKS[name](Workload(essays, Path(folder))):
            print(f"{result.name:<62}{result.value:>10,.1f} {result.unit}", flush=True)
