"""Tests go through the front door, so that moving a file breaks at most that file's own test."""

import ast
from collections import defaultdict

from tests.support.process import ROOT

# The command and its home, the table's requests and events, the views, the boards' contract, and what stands
# in for cards and devices.
FRONT_DOOR = {
    "scoring",
    "scoring.cards",
    "scoring.demo_script",
    "scoring.games",
    "scoring.inputs",
    "scoring.views",
    "companion.application",
    "companion.cli",
    "companion.home",
    "companion.table.events",
    "companion.table.requests",
    "firmware_bridge.boards",
    "firmware_bridge.events",
    "firmware_bridge.protocol",
    "hardware.device",
    "hardware.virtual.board",
    "hardware.virtual.pn532",
}
PACKAGES = ("companion", "firmware_bridge", "hardware", "scoring")
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in PACKAGES
    for path in (ROOT / package).rglob("*.py")
}


def names_in(source):
    """The dotted names that it imports, or gives as text, as to monkeypatch."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=module, names=names):
                yield from (f"{module}.{name.name}" for name in names)
            case ast.Import(names=names):
                yield from (name.name for name in names)
            case ast.Constant(value=str(text)):
                yield text


def module_of(name):
    while name and name not in MODULES:
        name = name.rpartition(".")[0]
    return name


def test_a_module_behind_the_door_is_named_by_one_test_file_at_most():
    named_by = defaultdict(set)
    for path in (ROOT / "tests").rglob("test_*.py"):
        for name in names_in(path.read_text(encoding="utf-8")):
            if "." in name and (module := module_of(name)) not in {"", *PACKAGES, *FRONT_DOOR}:
                named_by[module].add(str(path.relative_to(ROOT / "tests")))
    assert {"scoring/test_series.py"} in named_by.values()
    assert {module: files for module, files in named_by.items() if len(files) > 1} == {}
