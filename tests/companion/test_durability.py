import errno
import json
import resource
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from random import Random

import pytest

from scoring import replay
from scoring.games import GAMES
from scoring.games.wheedle.rules import COPIES
from tests.support.commands import (
    answer,
    exported,
    play_headless,
)
from tests.support.in_process import companion
from tests.support.process import Headless

QUIZ = ("play", "any-game", "--players", "Ana,Ben")


def total(pad):
    return pad["players"][0]["total"]


def stored_total():
    return total(json.loads(companion("export", "--format", "json").stdout))


def test_no_acknowledged_move_is_lost_to_a_kill():
    chance, shown = Random(15), 0
    companion(*QUIZ, "--headless", stdin="points Ana: 0")
    for _ in range(4):
        with Headless("resume") as table:
            before = total(table.expect("ready")["pad"])
            assert shown <= before <= shown + 1
            table.send("\n".join(["points Ana: 1"] * 1000))
            table.expect("pad", line=chance.randint(1, 40))
            threading.Event().wait(chance.uniform(0, 0.004))  # so that the kill falls anywhere in a write
            table.process.kill()
        shown = total(table.all("pad")[-1])


def test_a_full_disk_warns_and_the_match_goes_on_and_is_saved_later(tmp_path):
    with (tmp_path / "stderr").open("w") as stderr, Headless(*QUIZ, stderr=stderr) as table:
        assert table.enter("points Ana: 1")["saved"]
        limit = resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (2000, limit[1]))
        assert [table.enter("points Ana: 1")["saved"] for _ in range(2)] == [False, False]
        table.enter(f"save: {tmp_path}/copy.match")
        assert "exists already" in table.enter(f"save: {tmp_path}/copy.match")["message"]
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, limit)
        assert table.enter("points Ana: 1")["saved"]
    assert (tmp_path / "stderr").read_text().count("Not saved") == 1
    assert (replay((tmp_path / "copy.match").read_text()).totals, stored_total()) == ((3, 0), 4)


def test_the_rescue_from_a_full_disk_completes_the_stored_match(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Headless(*QUIZ, stderr=subprocess.DEVNULL) as table:
        assert table.enter("points Ana: 1")["saved"]
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (2000, 2000))
        assert not table.enter("points Ana: 2")["saved"]
    (rescued,) = tmp_path.glob("*/unsaved.match")
    assert stored_total() == 1
    assert companion("import", rescued).stdout.startswith("Updated match 1")
    assert stored_total() == 3


def test_with_no_home_to_write_to_the_match_is_rescued(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "file" / "home"))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    run = companion(*QUIZ, "--headless", stdin="points Ana: 4\n")
    assert (run.returncode, json.loads(run.stdout.splitlines()[-1])["saved"]) == (0, False)
    (rescued,) = tmp_path.glob("*/unsaved.match")
    assert str(rescued) in run.stderr
    assert replay(rescued.read_text()).totals == (4, 0)


@pytest.mark.parametrize("kept_bytes", [0, 100, 4096])
def test_a_damaged_database_is_set_aside(home, kept_bytes):
    companion(*QUIZ, "--headless", stdin="points Ana: 1")
    damaged = home.database.read_bytes()[:kept_bytes] + b"\x5a" * 40_000
    home.database.write_bytes(damaged)
    run = companion(*QUIZ, "--headless", stdin="points Ana: 2\n")
    (aside,) = home.data.glob("history-damaged-*.sqlite")
    assert str(aside) in run.stderr
    assert (aside.read_bytes(), stored_total()) == (damaged, 2)
    assert len(json.loads(companion("history", "--json").stdout)) == 2  # the first is from the backup


def test_a_history_that_cannot_be_made_whole_does_not_appear(home, tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with monkeypatch.context() as full_disk:
        full_disk.setattr("os.fsync", fail)
        assert "No space left on device" in companion(*QUIZ, "--headless").stderr
    assert {path.name for path in home.data.iterdir()} == {"locks"}
    assert companion(*QUIZ, "--headless").stderr == ""


def test_a_running_match_is_written_whole_into_a_new_database(home):
    with Headless(*QUIZ) as table:
        table.enter("points Ana: 1")
        for part in home.data.glob("history.sqlite*"):
            part.rename(part.with_name(f"old-{part.name}"))
        assert table.enter("points Ana: 1")["saved"]
    assert stored_total() == 2


@pytest.mark.parametrize("command", [(*QUIZ, "--headless"), ("history",), ("export",)])
def test_a_newer_database_is_refused_untouched(home, command):
    companion(*QUIZ, "--headless")
    with closing(sqlite3.connect(home.database)) as db:
        db.execute("PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in home.data.glob("history*")}
    run = companion(*command)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (1, "", 1)
    assert "newer release" in run.stderr
    assert {path: path.read_bytes() for path in home.data.glob("history*")} == before


def test_a_second_companion_cannot_touch_the_running_match_but_can_play_its_own():
    with Headless(*QUIZ) as first:
        first.enter("points Ana: 1")
        for command in (("resume", "--headless"), ("delete", "1", "--yes")):
            assert "open in another companion" in companion(*command).stderr
        with Headless(*QUIZ) as second:
            assert all(table.enter("points Ana: 1")["saved"] for table in (second, first) * 5)
    assert [match["totals"][0] for match in json.loads(companion("history", "--json").stdout)] == [5, 6]


def test_undo_and_redo_work_after_a_restart_and_after_the_end():
    companion(*QUIZ, "--headless", stdin="points Ana: 3\npoints Ana: 4\nundo\n")
    companion("resume", "--headless", stdin="redo\nend\n")
    assert "no unfinished match" in companion("resume", "--headless").stderr
    companion("resume", "1", "--headless", stdin="undo\nundo\n")
    assert stored_total() == 3


def test_a_finished_match_keeps_its_pad_when_the_rules_change(monkeypatch):
    play_headless("wheedle", ("Ana", "Ben", "Cy"), "centre: Wood", "hand Ana: 9 Gold", "score", "end")
    monkeypatch.setitem(COPIES, "Gold", 8)
    monkeypatch.setattr(GAMES["wheedle"], "rules_version", 2)
    pad = answer("history", "1")
    assert ([player.total for player in pad.players], pad.winners) == ([18, 0, 0], ["Ana"])
    assert "refuse move 2" in companion("history", "1").stderr
    assert exported("record").endswith("hand Ana: 9 Gold\nscore\nend\n")


def test_a_backup_that_is_killed_is_absent_and_can_be_made_again(tmp_path):
    companion(*QUIZ, "--headless", stdin="points Ana: 1")
    (folder := tmp_path / "stick").mkdir()
    killed = (
        "import os, zipfile, companion.cli as c; zipfile.ZipFile.write = lambda *_: os._exit(9); c.main()"
    )
    assert subprocess.run([sys.executable, "-c", killed, "backup", folder / "x.zip"]).returncode == 9
    assert not (folder / "x.zip").exists()
    assert "1 play" in companion("backup", folder / "x.zip").stdout
    assert [path.name for path in folder.iterdir()] == ["x.zip"]
