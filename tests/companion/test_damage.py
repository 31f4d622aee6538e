"""A history whose file is damaged, emptied or gone, and the automatic backups."""

import os
import re
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from companion.history.database import Database
from companion.history.sqlite_pages import Pages
from companion.history.store import Store
from scoring.cards import Card
from tests.support.commands import (
    living_in,
    plays,
    printed,
)
from tests.support.in_process import companion
from tests.support.process import ROOT, Headless
from tests.support.saved import read_json, save_deck, saved_deck, write_json

PAGE = 4096
MATCHES = 20
FORMAT_1 = (ROOT / "tests/fixtures/format-1/home/history.sqlite").read_bytes()
ROUNDS = int(os.environ.get("DAMAGE_ROUNDS", "12"))


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a history of twenty matches, of which the last is unfinished."""
    folder, records = tmp_path_factory.mktemp("sound"), []
    for number in range(1, MATCHES + 1):
        lines = ["game: any-game", "players: Ana, Ben, Cy", f"id: id-{number}", "date: 2026-01-01T20:00Z"]
        lines += [f"points Ana: {1000 + number}", "points Ben: 7", "score"] * 4 + ["end"] * (number < MATCHES)
        records.append(folder / f"{number}.match")
        records[-1].write_text("\n".join(lines))
    with living_in(folder):
        printed("import", *records)
    return (folder / "history.sqlite").read_bytes()


def lay(home, data):
    shutil.rmtree(home.data, ignore_errors=True)
    home.data.mkdir()
    home.database.write_bytes(data)


SHOWN = []


def show_and_export(play):
    """A play that has come through as before is not shown again."""
    if whole(play) in SHOWN:
        return
    SHOWN.append(whole(play))
    kinds = ("json", "csv", "bgstats", "record")[: 4 if play.stored else 3]
    commands = [("history",), *(("export", f"--format={kind}") for kind in kinds)]
    runs = [companion(*command, play.summary.number) for command in commands]
    assert [run.stderr for run in runs if run.returncode] == []


def use_everything(home):
    """Does all that can be done with a history. Returns every play by its number, and the warnings.

    It opens the store itself, since a command for each play of each damaged copy would take minutes.
    """
    warnings = []
    with Store(home, warnings.append) as store:
        found = {play.number: store.view(str(play.number)) for play in store.history()}
        for play in found.values():
            show_and_export(play)
        newcomer = ("play", "any-game", "--players=Newcomer", "--headless")
        for run in (companion("history"), companion("stats", "--html"), companion(*newcomer, stdin="end")):
            assert run.returncode == 0, run.stderr
            warnings.append(run.stderr)
        for play in found.values():
            store.delete(store.find(play.summary.id).id)
        assert [play.players for play in store.check()] == [("Newcomer",)]
    return found, " ".join(warnings)


def whole(play):
    return play.summary, play.pad, play.stored and play.stored.record()


def zeroed(data, page):
    return data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :]


def test_whichever_page_is_lost_every_result_stays_and_only_its_moves_go(home, sound):
    lay(home, sound)
    before, _ = use_everything(home)
    pages_with_moves = 0
    for page in range(len(sound) // PAGE):
        lay(home, zeroed(sound, page))
        after, warnings = use_everything(home)
        assert after.keys() == before.keys()
        lost = sound[page * PAGE : (page + 1) * PAGE]
        damaged = {number for number, play in after.items() if play.summary.damage}
        assert len(damaged) <= lost.count(b'{"play"')
        for number, play in after.items():
            if number in damaged:
                assert f"match {number} (Any game of " in warnings
                assert play.pad.totals == before[number].pad.totals
                assert before[number].stored.record().startswith(play.stored.record())
            else:
                assert whole(play) == whole(before[number])
        pages_with_moves += bool(damaged)
    assert pages_with_moves >= 3


def test_what_a_lost_page_held_comes_back_from_the_automatic_backup(home, sound):
    lay(home, zeroed(sound, sound.index(b'"working":"1010"') // PAGE))
    (home.data / "backups").mkdir()
    (home.data / "backups/history-2026-01-01.sqlite").write_bytes(sound)
    found, warnings = use_everything(home)
    assert re.search(r"Carried over: 20 plays, \d+ of them from a backup\. The damaged file", warnings)
    assert not any(play.read_only for play in found.values())


def test_a_match_of_which_both_copies_are_lost_is_named(home, sound):
    lay(home, sound.replace(b'"id":"id-7"', b'"id":"id-!"'))
    found, warnings = use_everything(home)
    assert (len(found), 7 in found) == (MATCHES - 1, False)
    assert "Lost: match 7." in warnings


def test_whichever_page_of_format_1_is_lost_the_other_matches_stay(home):
    lay(home, FORMAT_1)
    before, _ = use_everything(home)
    for page in range(len(FORMAT_1) // PAGE):
        lay(home, zeroed(FORMAT_1, page))
        after, warnings = use_everything(home)
        for number, play in before.items():
            if number not in after:
                assert not play.summary.finished
                assert f"match {number}" in warnings
            elif after[number].summary.damage:
                assert after[number].summary.totals == play.summary.totals or not play.summary.finished
            else:
                assert after[number].pad in (play.pad, play.stored.match.pad())  # as kept, or as replayed
                assert after[number].stored.match.listing() == play.stored.match.listing()


def changed_bytes(data, seed):
    """Copies with one byte changed, in a part of the file that is in use, but not its format's number."""
    chance = Random(seed)
    used = [at for at, byte in enumerate(data) if byte and at not in range(60, 64)]
    page_heads = [at for at in used if at % PAGE < 40]
    for _ in range(ROUNDS):
        at = chance.choice(used if chance.random() < 0.7 else page_heads)
        yield (
            at,
            data[:at]
            + bytes([data[at] ^ chance.choice([1, 1, 0x80, chance.randrange(1, 256)])])
            + data[at + 1 :],
        )


def test_a_changed_byte_costs_at_most_moves_and_never_changes_a_match_silently(home, sound):
    lay(home, sound)
    before, _ = use_everything(home)
    for at, data in changed_bytes(sound, 16):
        lay(home, data)
        after, _ = use_everything(home)
        assert after.keys() == before.keys(), at
        for number, play in after.items():
            assert play.summary.totals == before[number].summary.totals, at
            assert play.summary.damage or whole(play) == whole(before[number]), at


def test_a_changed_byte_in_format_1_stops_nothing(home):
    for at, data in changed_bytes(FORMAT_1, 1):
        lay(home, data)
        assert len(use_everything(home)[0]) >= 5, at


def test_a_changed_move_marks_its_match_and_all_else_works(home, sound, tmp_path):
    lay(home, sound.replace(b'"working":"1003"', b'"working":"1903"', 1))
    listing = companion("history")
    assert [line.split()[0] for line in listing.stdout.splitlines() if "(damaged)" in line] == ["3"]
    assert "Damaged: match 3 " in listing.stderr
    shown = companion("history", "3")
    assert "Ana: 4012" in shown.stdout
    assert "read-only: it is damaged" in shown.stderr
    assert '"code": "read-only"' in companion("resume", "3", "--headless", stdin="undo\n").stdout
    (tmp_path / "copy").write_bytes(sound)
    assert "1 updated, 19 skipped" in companion("import", tmp_path / "copy").stdout
    assert "damaged" not in companion("history").stdout


def test_a_running_match_survives_a_salvage_by_another_companion(home, sound):
    lay(home, sound.replace(b'"working":"1003"', b'"working":"1903"', 1))
    with Headless("resume") as table:
        table.enter("points Cy: 1")
        assert "Damaged: match 3 " in companion("history").stderr
        assert "Cy 1 (unfinished)" in companion("history").stdout
        assert table.enter("points Cy: 1")["saved"]
    assert "Cy 2 (unfinished)" in companion("history").stdout


def test_a_deleted_match_does_not_come_back_with_a_salvage(home, sound):
    lay(home, sound)
    companion("delete", "20", "--yes")
    home.database.write_bytes(zeroed(home.database.read_bytes(), 0))
    companion("play", "any-game", "--players=Di", "--headless", stdin="points Di: 1")
    assert [play.number for play in plays()] == [*range(1, 20), 21]


def test_pages_give_the_rows_that_sqlite_does(tmp_path):
    rows = [[n, -(7**n), n / 3, "é" * 3**n, None] for n in range(11)]
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        for table, option in (("plain", ""), ("keyed", "WITHOUT ROWID")):
            db.execute(f"CREATE TABLE {table} (a PRIMARY KEY, b, c, d, e) {option}")
            db.executemany(f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?)", rows)
        found = Pages((tmp_path / "db").read_bytes(), (tmp_path / "db-wal").read_bytes()).rows()
    assert sorted(row.values for row in found if isinstance(row.values[0], int) and row.values[2:]) == sorted(
        rows * 2
    )


@pytest.mark.parametrize(
    "lose", [lambda path: path.write_bytes(b""), lambda path: path.unlink()], ids=["empty", "gone"]
)
def test_a_lost_history_is_warned_of_and_the_latest_backup_is_offered(home, lose):
    quiz = ("play", "any-game", "--players=Ana", "--headless")
    companion(*quiz, stdin="points Ana: 5\n")
    lose(home.database)
    (backup,) = (home.data / "backups").iterdir()
    assert f'companion import "{backup}"' in companion("history").stderr
    offered = re.search('companion import "(.*)"', companion(*quiz, stdin="points Ana: 6\n").stderr)[1]
    assert "1 added" in companion("import", offered).stdout
    assert re.findall(r"Ana (\d)", companion("history").stdout) == ["6", "5"]


def test_a_few_days_backups_are_kept_and_the_one_from_before_the_migration(home):
    lay(home, FORMAT_1)
    (backups := home.data / "backups").mkdir()
    for day in range(1, 9):
        (backups / f"history-2020-01-0{day}.sqlite").touch()
    companion("delete", "1", "--yes")
    assert [path.stem[-2:] for path in sorted(backups.glob("history-*"))[:-1]] == ["05", "06", "07", "08"]
    (old,) = backups.glob("format-1-*.sqlite")
    with closing(sqlite3.connect(old)) as db:
        assert db.execute("SELECT user_version, count(*) FROM pragma_user_version, matches").fetchone() == (
            1,
            6,
        )
    assert "1 added, 5 skipped" in companion("import", old).stdout


@pytest.mark.parametrize("damage", [lambda data: data, lambda data: zeroed(data, 0)], ids=["old", "damaged"])
def test_a_history_that_cannot_be_replaced_is_still_read(home, damage):
    lay(home, damage(FORMAT_1))
    (
        home.data / "locks"
    ).touch()  # as a read-only folder does, this stops every change; and it stops root too
    assert companion("history").stdout.count("\n") == 6
    assert home.database.read_bytes() == damage(FORMAT_1)


def test_every_commit_asks_for_a_full_sync_in_a_new_history_and_after_a_copy(home, tmp_path):
    database = Database(home.database, pytest.fail)
    with closing(database):
        database.write(lambda _: None)
        database.copy_to(tmp_path / "copy")
        settings = database.write(
            lambda db: [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")]
        )
    assert settings == [1, 2]


@pytest.mark.parametrize("name", ["wheedle.json", "._wheedle.json"])
def test_a_broken_deck_file_is_named_and_passed_by_and_never_overwritten(home, tmp_path, name):
    save_deck(home, "wheedle", [Card("Gold", "04A1B2C3")], "spare")
    broken = home.decks / "wheedle" / name
    broken.write_bytes(b"\0\5\26\7\0\2\0\0Mac OS X")
    run = companion("play", "wheedle", "--players=A,B,C", "--headless")
    assert (run.returncode, run.stderr.count("\n"), str(broken) in run.stderr) == (0, 1, True)
    assert companion("deck", "list").stdout.startswith("spare (wheedle)")
    (tmp_path / "wheedle.csv").write_text("uid,card\n04A1B2C4,Fish\n")
    assert companion("deck", "import", "wheedle", tmp_path / "wheedle.csv").returncode == 0
    assert saved_deck(home, "wheedle").cards[0].face == "Fish"
    assert any(file.read_bytes().endswith(b"Mac OS X") for file in broken.parent.iterdir())


def test_a_deck_from_a_newer_release_is_not_replaced(home, tmp_path):
    write_json(newer := home.decks / "wheedle/wheedle.json", format=99)
    (tmp_path / "wheedle.csv").write_text("uid,card\n04A1B2C4,Fish\n")
    run = companion("deck", "import", "wheedle", tmp_path / "wheedle.csv")
    assert (run.returncode, read_json(newer)) == (1, {"format": 99})
    assert "newer release" in run.stderr.splitlines()[-1]


def test_the_doctor_says_where_the_data_is_and_finds_damage_without_changing_it(home, sound):
    damaged = sound.replace(b'"working":"1003"', b'"working":"1903"', 1)
    lay(home, damaged)
    report = printed("doctor", "--seconds=0", "--reader=keyboard")
    assert f"history: {home.database} (20 plays, 1 damaged)" in report
    assert "Damaged: match 3 " in report
    assert [(file, file.read_bytes()) for file in home.data.iterdir()] == [(home.database, damaged)]


def test_a_match_whose_spare_cannot_be_found_is_still_deleted_for_good(home, sound):
    lay(home, sound)
    with closing(sqlite3.connect(home.database)) as db, db:
        db.execute("UPDATE spares SET number = 99 WHERE number = 14")
    assert "was damaged" in companion("delete", "id-14", "--yes").stderr
    assert "(19 plays)" in printed("doctor", "--seconds=0", "--reader=keyboard")
    assert "id-14" not in [play.id for play in plays()]


def test_a_damaged_history_never_replaces_a_good_backup(home):
    play = ("play", "any-game", "--players=Ana", "--headless")
    companion(*play, stdin="points Ana: 1003\nend\n")
    record = companion("export", "1").stdout
    home.database.write_bytes(home.database.read_bytes().replace(b'"working":"1003"', b'"working":"1903"'))
    assert "1 of them from a backup" in companion(*play, stdin="points Ana: 6\nend\n").stderr
    assert companion("export", "1").stdout == record
    (backup,) = (home.data / "backups").iterdir()
    home.database.unlink()
    assert "2 added, 0 skipped, 0 doubtful" in companion("import", backup).stdout


def test_an_imported_history_that_is_cut_short_gives_what_is_left_and_says_so(sound, tmp_path):
    (tmp_path / "short").write_bytes(sound[: -2 * PAGE])
    report = companion("import", tmp_path / "short").stdout
    assert "damaged" in report
    assert companion("history").stdout.count("Ana 40") == MATCHES
    (tmp_path / "stump").write_bytes(sound[:200])
    assert companion("import", tmp_path / "stump").returncode == 1
