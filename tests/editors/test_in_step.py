"""The clients repeat some of the server's facts. These tests keep the copies equal."""

import json
import re
import subprocess

import pytest

from editors.tools import ROOT, find_tool
from suasion import __version__
from suasion.labels import ELEMENT_TYPES
from suasion.rules import RULES
from suasion_server.report.palette import HUES
from suasion_server.settings import KEYS, Settings, overlay

EXTENSION = ROOT / "editors" / "vscode"
PLUGIN = ROOT / "editors" / "nvim"
MANIFEST = json.loads((EXTENSION / "package.json").read_text())
SCHEMAS = {
    name.removeprefix("suasion."): schema
    for name, schema in MANIFEST["contributes"]["configuration"]["properties"].items()
}
CLIENT_SETTINGS = {"highlights", "serverPath"}


def choices_named_in(complaint):
    return set(re.findall(r'"(\w+)"', complaint.partition("one of")[2]))


def test_the_extension_has_the_servers_version():
    assert MANIFEST["version"] == __version__


def test_the_extension_offers_the_servers_settings_with_its_defaults():
    assert SCHEMAS.keys() == KEYS.keys() | CLIENT_SETTINGS
    assert overlay(Settings(), {name: schema["default"] for name, schema in SCHEMAS.items()}) == (Settings(), [])


@pytest.mark.parametrize("name", KEYS)
def test_the_extension_offers_the_values_that_the_server_takes(name):
    schema = SCHEMAS[name]
    assert set(schema.get("enum", ())) == choices_named_in(KEYS[name].expected)
    for limit, beyond in (("minimum", -1), ("maximum", 1)):
        if limit in schema:
            assert KEYS[name].accepts(schema[limit]) and not KEYS[name].accepts(schema[limit] + beyond)


def test_the_extension_offers_every_rule_at_every_level():
    rules = SCHEMAS["rules"]["properties"]
    assert rules.keys() == RULES.keys()
    for code, schema in rules.items():
        (complaint,) = overlay(Settings(), {"rules": {code: "?"}})[1]
        assert set(schema["enum"]) == choices_named_in(complaint)


def test_no_workspace_can_set_what_runs():
    assert {SCHEMAS[name].get("scope") for name in ("serverPath", "modelPath", "device")} == {"machine"}


def test_the_plugins_help_lists_every_setting():
    example = (PLUGIN / "doc" / "suasion.txt").read_text().partition("setup({")[2].partition("  })")[0]
    assert set(re.findall(r"^ +(\w+) =", example, re.MULTILINE)) == KEYS.keys() | CLIENT_SETTINGS


def test_every_type_has_the_reports_hue_in_both_editors():
    colours = {colour["id"]: colour["defaults"] for colour in MANIFEST["contributes"]["colors"]}
    lua = (PLUGIN / "lua" / "suasion" / "highlights.lua").read_text()
    for kind in ELEMENT_TYPES:
        assert {colour[:7] for colour in colours[f"suasion.{kind}Background"].values()} == {HUES[kind]}
        assert f'name = "{kind}", hue = 0x{HUES[kind][1:]}' in lua


def test_the_lock_file_names_no_registry():
    packages = json.loads((EXTENSION / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []


def test_the_extension_passes_its_type_check():
    if not (EXTENSION / "node_modules").is_dir():
        pytest.skip("The extension's packages are not installed: run .ci/install-editors")
    assert subprocess.run([find_tool("npm"), "--prefix", EXTENSION, "run", "check"]).returncode == 0
