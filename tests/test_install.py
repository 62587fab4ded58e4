import json
import subprocess
import venv
from pathlib import Path

import pytest
from essays import WEAK

import suasion

ROOT = Path(__file__).parents[1]


def test_installed_from_git_it_works_outside_the_checkout_without_torch(tmp_path):
    if not (ROOT / ".git").exists():
        pytest.skip("needs a git checkout")
    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / "bin"
    subprocess.run([scripts / "pip", "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True)
    for name in ("essay.txt", "essay.md", "essay.tex", "essay.typ"):
        (tmp_path / name).write_text(WEAK, "utf-8")

    def run(*command):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout

    checked = json.loads(run(scripts / "suasion", "check", "--format", "json", *tmp_path.glob("essay.*")))["documents"]
    assert [bool(entry["elements"]) for entry in checked] == [True] * 4
    assert run(scripts / "suasion", "report", "essay.md").strip() == "essay.report.html"
    packages = {
        package["name"]: package["version"] for package in json.loads(run(scripts / "pip", "list", "--format=json"))
    }
    assert packages["suasion"] == suasion.__version__
    assert not packages.keys() & {"torch", "transformers"}
