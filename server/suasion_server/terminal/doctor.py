"""`suasion doctor`: what a bug report needs, and no essay text."""

import platform
import sys
from argparse import Namespace
from importlib.metadata import version
from pathlib import Path

import suasion
from suasion.errors import ModelError
from suasion.model.devices import describe_runtime
from suasion.model.runtime import load_model
from suasion_server.checking import load_choices
from suasion_server.choices.store import SCHEMA_VERSION, Store
from suasion_server.project import FILE_NAME, find_project_file, settings_for
from suasion_server.settings import Settings
from suasion_server.terminal.console import complain


def run(arguments: Namespace) -> int:
    store, here = Store(), Path.cwd() / FILE_NAME
    problems = [*load_choices(store, here)[1], *settings_for(here, Settings()).problems]
    facts = {
        "suasion": f"{suasion.__version__} in {Path(suasion.__file__).parent}",
        "python": f"{platform.python_version()} at {sys.executable}",
        "system": platform.platform(),
        "onnxruntime": describe_runtime(),
        **{package: version(package) for package in ("pygls", "tokenizers", "numpy")},
        "choices": f"{store.database} (format {SCHEMA_VERSION})",
        "settings": str(find_project_file(here) or f"no {FILE_NAME} here or above"),
    }
    try:
        model = load_model(arguments.model, arguments.device)
    except ModelError as error:
        problems.append(str(error))
    else:
        manifest = model.manifest
        facts["model"] = f"{manifest.name} (format {manifest.format_version}, {manifest.licence}) in {model.folder}"
        facts["device"] = f"{arguments.device}: {model.provider}"
    for name, fact in facts.items():
        print(f"{name:<12} {fact}")
    for problem in problems:
        complain(problem)
    return 2 if problems else 0
