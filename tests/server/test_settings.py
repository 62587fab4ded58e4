import pytest

from suasion_server.file_names import is_project_file
from suasion_server.project import settings_for
from suasion_server.settings import Settings, overlay


@pytest.mark.parametrize("given", [None, [], {}, {"rules": [], "include": {}, "serverPath": 3}])
def test_nothing_set_means_the_defaults(given):
    assert overlay(Settings(), given) == (Settings(), [])


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("debounceMs", "fast"),
        ("debounceMs", -1),
        ("debounceMs", True),
        ("debounceMs", None),
        ("strictness", []),
        ("exclude", "*.txt"),
        ("rules", {"weak": "off"}),
        ("rules", {"weak-element": False}),
        ("colour", "red"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_still_apply(name, value):
    settings, (problem,) = overlay(Settings(), {name: value, "typeLabels": True})
    assert settings == Settings(type_labels=True)
    assert f'"{name}' in problem


def in_project(folder, content, name="week 1/essay.md", own=None):
    (folder / "suasion.toml").write_bytes(content.encode())
    return settings_for(folder / name, own or Settings())


def test_a_project_file_goes_on_top_of_the_users_settings(tmp_path):
    own = Settings(strictness="gentle", type_labels=True, rules={"no-position": "off"})
    found = in_project(
        tmp_path, '\ufeffversion = 1\r\nstrictness = "strict"\r\n[rules]\r\nweak-element = "error"', own=own
    )
    rules = {"no-position": "off", "weak-element": "error"}
    assert (found.settings, found.problems) == (Settings(strictness="strict", type_labels=True, rules=rules), ())


@pytest.mark.parametrize(
    "content", ['modelPath = "/tmp/theirs"', 'device = "gpu"', "strictness = ", "version = 2\ntypeLabels = true"]
)
def test_what_a_project_file_cannot_set_is_reported(tmp_path, content):
    found = in_project(tmp_path, content)
    assert found.settings == Settings()
    assert "suasion.toml" in found.problems[0]


@pytest.mark.parametrize(
    ("content", "is_excluded"),
    [
        ('exclude = ["week 1/"]', True),
        ('exclude = ["/essay.md"]', False),
        ('include = ["*.tex"]', True),
        ('include = ["**/*.md"]', False),
    ],
)
def test_globs_are_relative_to_the_project_file(tmp_path, content, is_excluded):
    assert in_project(tmp_path, content).is_excluded == is_excluded


def test_the_users_globs_are_relative_to_the_workspace(tmp_path):
    assert settings_for(tmp_path / "notes" / "a.md", Settings(exclude=("notes/*.md",)), [tmp_path]).is_excluded


def test_only_a_whole_name_marks_a_project_file():
    assert all(
        map(is_project_file, ["README.md", "readme.es.md", "LICENSE-MIT", "todo.txt", "COMMIT_EDITMSG", "HISTORY.md"])
    )
    assert not any(map(is_project_file, ["license-plates.md", "history.md", "change.txt", "security.md", "essay.txt"]))
