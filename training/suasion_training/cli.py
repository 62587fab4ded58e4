"""The `suasion-train` command. Each subcommand imports what it needs, so that only training waits for PyTorch."""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from suasion.errors import ModelError
from suasion.model.runtime import BUNDLED_FOLDER, Model
from suasion_training.config import ConfigError, RunConfig, load_config
from suasion_training.corpora.essay import CorpusError, LabelledEssay
from suasion_training.corpora.marked import load_marked, without_judgements
from suasion_training.corpora.persuade import load_persuade
from suasion_training.evaluation.figures import Figure

_PATHS: dict[str, Any] = {"type": Path, "nargs": "+", "default": []}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.command(arguments)
    except (ConfigError, CorpusError, ModelError, OSError) as error:
        print(f"suasion-train: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="suasion-train", description="Train, export and measure Suasion's model.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    data = argparse.ArgumentParser(add_help=False)
    data.add_argument("--data", type=Path, required=True, help="a PERSUADE CSV file")
    marked = argparse.ArgumentParser(add_help=False, parents=[data])
    marked.add_argument("--marked", **_PATHS, metavar="XML", help="university essays, scored and marked")

    workers = argparse.ArgumentParser(add_help=False)
    workers.add_argument(
        "--workers", type=int, default=min(os.cpu_count() or 1, 4), help="the cores that feed a GPU, or else train"
    )
    without = argparse.ArgumentParser(add_help=False)
    without.add_argument("--without", action="append", default=[], metavar="PROMPT", help="leave its essays out")

    train = commands.add_parser("train", parents=[marked, workers], help="train, or resume a run that was stopped")
    train.add_argument("config", type=Path)
    train.add_argument("run", type=Path, help="the folder for the run's checkpoint")
    train.add_argument(
        "--start-from", **_PATHS, metavar="FOLDER", help="begin with these runs' or models' mean weights"
    )
    train.add_argument("--lessons", type=Path, metavar="FILE", help="learn from what `teach` wrote too")
    train.set_defaults(command=_train)

    teach = commands.add_parser(
        "teach", parents=[data, workers, without], help="rate and tag softly, for a run to learn"
    )
    teach.add_argument("teachers", type=Path, nargs="+", help="runs or models")
    teach.add_argument("lessons", type=Path, help="the file to write")
    teach.add_argument("--dev", type=Path, required=True, help="a PERSUADE CSV file that the teachers did not train on")
    teach.set_defaults(command=_teach)

    export = commands.add_parser("export", help="write a model folder from a run")
    export.add_argument("run", type=Path)
    export.add_argument("model", type=Path, help="a new folder")
    export.add_argument("--float", action="store_true", help="skip int8, to measure what it costs")
    export.add_argument("--blend", **_PATHS, metavar="FOLDER", help="average its weights with those of related runs")
    export.set_defaults(command=_export)

    calibrate = commands.add_parser("calibrate", parents=[marked, without], help="fit thresholds and the essay scorer")
    calibrate.add_argument("model", type=Path)
    calibrate.set_defaults(command=_calibrate)

    gate = commands.add_parser("gate", parents=[data], help="teach a model folder to tell essays from other files")
    gate.add_argument("model", type=Path)
    for name, kind in (("--essays", "more essays"), ("--others", "documents that are not essays")):
        gate.add_argument(name, type=Path, nargs="+", required=True, help=f"{kind}: folders or JSON Lines files")
    gate.set_defaults(command=_fit_gate)

    evaluate = commands.add_parser("evaluate", parents=[marked], help="measure a model folder from raw text")
    evaluate.add_argument("model", type=Path, nargs="?", default=BUNDLED_FOLDER, help="the bundled one by default")
    evaluate.add_argument("--prompt", action="append", help="only essays on this prompt; may be repeated")
    evaluate.add_argument("--argrewrite", type=Path, help="ArgRewrite's drafts, as JSON Lines")
    evaluate.add_argument("--brat", type=Path, action="append", default=[], help="a folder of essays with human links")
    evaluate.add_argument("--others", type=Path, nargs="+", help="documents that are not essays")
    evaluate.add_argument("--json", action="store_true")
    evaluate.set_defaults(command=_evaluate)

    papers = commands.add_parser("study", help="run a paper's systems beside ours").add_subparsers(required=True)
    study = argparse.ArgumentParser(add_help=False)
    study.add_argument("config", type=Path)
    study.add_argument("run", type=Path, help="the folder that keeps finished work, so that the study can resume")
    study.add_argument("--only", nargs="+", default=[], metavar="NAME", help="only these systems or parts")
    alzaidee = papers.add_parser("alzaidee", parents=[study], help="Alzaidee et al. 2024: persuasiveness")
    alzaidee.add_argument("--data", type=Path, required=True, help="Carlile et al.'s folder of brat files")
    alzaidee.set_defaults(command=_study_alzaidee)
    ding = papers.add_parser("ding", parents=[study, data], help="Ding et al. 2022: tagging, and the topic's part")
    ding.add_argument("--test", type=Path, required=True, help="a PERSUADE CSV file to test on")
    ding.set_defaults(command=_study_ding)
    return parser


def _train(arguments: argparse.Namespace) -> None:
    from suasion_training.lessons import with_lessons
    from suasion_training.loop import Trainer

    config, essays = load_config(arguments.config, RunConfig), load_persuade(arguments.data)
    if arguments.lessons:
        essays = with_lessons(essays, arguments.lessons)
    essays += [without_judgements(essay) for essay in _marked_essays(arguments)] * config.marked_repeats
    Trainer(config, arguments.run, arguments.start_from).train(essays, max(arguments.workers, 1))


def _marked_essays(arguments: argparse.Namespace) -> list[LabelledEssay]:
    return [essay for path in arguments.marked for essay in load_marked(path)]


def _teach(arguments: argparse.Namespace) -> None:
    from suasion_training.export.restoring import load_network
    from suasion_training.teacher import teach

    essays, dev = (_load_without(path, arguments.without) for path in (arguments.data, arguments.dev))
    lessons, figures = teach(map(load_network, arguments.teachers), essays, dev, max(arguments.workers, 1))
    lessons.save(arguments.lessons)
    _print_figures(figures)


def _load_without(path: Path, prompts: Sequence[str]) -> list[LabelledEssay]:
    return [essay for essay in load_persuade(path) if essay.prompt not in prompts]


def _export(arguments: argparse.Namespace) -> None:
    from suasion_training.export.folder import export_run

    export_run(arguments.run, arguments.model, quantise=not arguments.float, blend=arguments.blend)


def _calibrate(arguments: argparse.Namespace) -> None:
    from suasion_training.calibration import calibrate

    print(calibrate(arguments.model, _load_without(arguments.data, arguments.without), _marked_essays(arguments)))


def _fit_gate(arguments: argparse.Namespace) -> None:
    from suasion_training.corpora.documents import load_documents
    from suasion_training.gate import fit_gate

    essays, others = load_documents(arguments.essays), load_documents(arguments.others)
    _print_figures(fit_gate(arguments.model, load_persuade(arguments.data), essays, others))


def _evaluate(arguments: argparse.Namespace) -> None:
    from suasion_training.evaluation.suite import evaluate

    essays = [e for e in load_persuade(arguments.data) if not arguments.prompt or e.prompt in arguments.prompt]
    if not essays:
        raise CorpusError(f"{arguments.data} holds no essays to measure")
    model, marked = Model(arguments.model, "cpu"), _marked_essays(arguments)
    figures = evaluate(model, essays, marked, arguments.argrewrite, arguments.brat, arguments.others)
    if arguments.json:
        print(json.dumps({name: {"value": value, "cases": cases} for name, value, cases in figures}, indent=1))
    else:
        _print_figures(figures)


def _study_alzaidee(arguments: argparse.Namespace) -> None:
    from suasion_training.corpora.brat import load_brat
    from suasion_training.studies.alzaidee.study import run_study
    from suasion_training.studies.config import AlzaideeConfig

    config = load_config(arguments.config, AlzaideeConfig)
    for line in run_study(config, load_brat(arguments.data), arguments.run, arguments.only):
        print(line, flush=True)


def _study_ding(arguments: argparse.Namespace) -> None:
    from suasion_training.studies.config import DingConfig
    from suasion_training.studies.ding.study import run_study

    config, essays = load_config(arguments.config, DingConfig), load_persuade(arguments.data)
    for line in run_study(config, essays, load_persuade(arguments.test), arguments.run, arguments.only):
        print(line, flush=True)


def _print_figures(figures: Iterable[Figure]) -> None:
    for name, value, cases in figures:
        print(f"{name:<68}{'-' if value is None else f'{value:.3f}':>7}  (of {cases:,})", flush=True)
