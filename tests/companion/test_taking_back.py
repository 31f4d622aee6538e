"""`companion import --undo`."""

import json

from tests.support.commands import plays
from tests.support.in_process import companion
from tests.support.process import ROOT
from tests.support.sheets import listing

SAMPLES = ROOT / "tests/fixtures/histories"
BGSTATS, BGG, CSV = (SAMPLES / name for name in ("bgstats.json", "bgg.xml", "plays.csv"))
OPEN_MATCH = "game: any-game\nplayers: Ana, Ben\nid: night\npoints Ana: 3\n"


def undo(*flags):
    return companion("import", "--undo", *flags)


def test_each_import_goes_whole_and_the_latest_first():
    companion("import", CSV)
    before = plays()
    companion("import", BGSTATS, BGG)
    companion("import", BGG)  # it changes nothing, so it is no import to take back
    assert undo("--dry-run").stdout.startswith("Dry run")
    assert undo().stdout == "Took back the import of bgstats.json and bgg.xml: 10 plays deleted.\n"
    assert plays() == before
    undo()
    assert (plays(), undo().stderr) == ([], "There is no import to take back\n")


def test_an_updated_play_is_put_back_under_todays_names(tmp_path):
    companion("import", BGSTATS)
    (tmp_path / "new.json").write_text(
        BGSTATS.read_text(encoding="utf-8").replace("13.5", "14"), encoding="utf-8"
    )
    companion("import", tmp_path / "new.json")
    companion("rename", "Ben", "Benjamin")
    assert "0 plays deleted, 1 put back as before" in undo().stdout
    assert listing()[0].endswith("Harbour: Ana 208, ★ Benjamin 13.5")
    assert "0 added, 6 skipped" in companion("import", BGSTATS).stdout


def test_a_record_that_went_further_goes_back_and_one_that_was_played_on_stays(tmp_path):
    record = tmp_path / "night.match"
    for text in (OPEN_MATCH, OPEN_MATCH + "points Ben: 4\n"):
        record.write_text(text)
        companion("import", record)
    undo()
    assert [play.totals for play in plays()] == [[3, 0]]
    companion("resume", "--headless", stdin="points Ben: 9\n")
    assert "What was played on since stays: match 1." in undo().stdout
    assert [play.totals for play in plays()] == [[3, 9]]


def test_a_backups_files_go_too_unless_they_were_changed(home, tmp_path, monkeypatch):
    home.games.mkdir(parents=True)
    for name in ("one", "two"):
        (home.games / f"{name}.toml").write_text(f'title = "{name}"\n')
    companion("import", CSV), companion("backup", tmp_path / "all.zip")
    monkeypatch.setenv("COMPANION_HOME", str(other := tmp_path / "other"))
    companion("import", tmp_path / "all.zip")
    (other / "games/two.toml").write_text('title = "Mine"\n')
    assert json.loads(undo("--json").stdout)["removed_files"] == 1
    assert (plays(), [path.name for path in (other / "games").iterdir()]) == ([], ["two.toml"])


def test_the_last_ten_imports_are_kept(tmp_path):
    for day in range(1, 13):
        (tmp_path / f"{day}.csv").write_text(f"date,game\n2026-01-{day:02},Go\n")
        companion("import", tmp_path / f"{day}.csv")
    assert [undo().returncode for _ in range(11)] == [0] * 10 + [1]
    assert len(plays()) == 2
