"""A deck's taught faces go into a backup, and come out of it with their deck."""

import json
import os
import shutil
import zipfile
from base64 import b64encode

import pytest

from companion.home import Home
from tests.support import process
from tests.support.commands import living_in
from tests.support.in_process import companion
from tests.support.saved import read_json, save_deck, write_json

SAMPLE = process.ROOT / "tests/fixtures/faces-format-1"
MEMBER = "decks/wheedle/wheedle.faces"
OWN = [{"card": "Gold", "picture": b64encode(b"another picture").decode(), "details": {}}]


@pytest.fixture
def backup(tmp_path):
    with living_in(shutil.copytree(SAMPLE, tmp_path / "old")):
        companion("backup", tmp_path / "all.zip").check_returncode()
    return tmp_path / "all.zip"


def taught(home):
    """By the deck's name."""
    decks = {read_json(path)["name"]: path.with_suffix(".faces") for path in home.decks.glob("*/*.json")}
    return {name: read_json(path)["faces"] if path.exists() else [] for name, path in decks.items()}


def teach(home, faces):
    if not (home.decks / "wheedle/wheedle.json").exists():
        save_deck(home, "wheedle")
    write_json(home.data / MEMBER, format=1, faces=faces)


def rewritten(backup, name, content):
    with zipfile.ZipFile(backup) as old, zipfile.ZipFile(new := backup.with_stem("new"), "w") as archive:
        for other in set(old.namelist()) - {name}:
            archive.writestr(other, old.read(other))
        if content is not None:
            archive.writestr(name, content)
    return new


SAVED = taught(Home.at(SAMPLE))["wheedle"]


def test_they_arrive_with_no_camera_extra_and_are_taken_back(home, backup, tmp_path, monkeypatch):
    for name in ("cv2", "numpy", "PIL"):
        (tmp_path / f"{name}.py").write_text("raise ModuleNotFoundError(name=__name__)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    companion("import", backup, "--dry-run")
    assert taught(home) == {}
    process.companion("import", backup).check_returncode()
    assert SAVED
    assert taught(home) == {"wheedle": SAVED}
    companion("import", "--undo")
    assert list(home.decks.glob("*/*")) == []


def test_a_deck_with_no_faces_gains_them(home, backup):
    shutil.copytree(SAMPLE / "decks", home.decks, ignore=shutil.ignore_patterns("*.faces"))
    companion("import", backup)
    assert taught(home) == {"wheedle": SAVED}
    companion("import", "--undo")
    assert taught(home) == {"wheedle": []}


def test_a_deck_with_other_faces_keeps_them_and_the_backups_arrive_beside_it_once(home, backup):
    teach(home, OWN)
    report = companion("import", backup).stdout
    twin = max(taught(home))
    assert f"it arrives as '{twin}'" in report
    assert "arrives" not in companion("import", backup).stdout
    assert taught(home) == {"wheedle": OWN, twin: SAVED}
    companion("import", "--undo")
    assert taught(home) == {"wheedle": OWN}
    assert len(list(home.decks.glob("*/*"))) == 2


def test_a_deck_that_has_learnt_more_takes_nothing(home, backup):
    teach(home, more := SAVED + OWN)
    companion("import", backup)
    assert taught(home) == {"wheedle": more}


def test_a_deck_that_was_taught_since_is_not_taken_back(home, backup):
    companion("import", backup)
    teach(home, OWN)
    companion("import", "--undo")
    assert taught(home) == {"wheedle": OWN}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"faces": [{"card": "Gold"', "this is not JSON"),
        ('{"format": 2}', "a newer release"),
        (json.dumps({"faces": OWN * 601}), "600 pictures"),
        ('{"faces": [' + "{}," * 60_000 + "{}]}", "60,000 values"),
    ],
    ids=["cut short", "newer", "too many", "swelling"],
)
def test_faces_that_cannot_be_read_are_named_and_never_stored(home, backup, content, cause):
    assert cause in companion("import", rewritten(backup, MEMBER, content)).stdout
    assert [path.name for path in home.decks.glob("*/*")] == ["wheedle.json"]


def test_faces_with_no_deck_are_named(home, backup):
    report = companion("import", rewritten(backup, "decks/wheedle/wheedle.json", None)).stdout
    assert f"{MEMBER} is passed by" in report
    assert not home.decks.exists()
