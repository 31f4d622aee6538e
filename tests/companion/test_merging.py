"""Records and backups that meet a history which has their matches already."""

import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing

import pytest

from companion.home import Home
from companion.table.requests import Take
from scoring import Refusal, replay
from scoring.cards import Card
from tests.support.commands import (
    answer,
    living_in,
    plays,
    printed,
    stored_moves,
)
from tests.support.in_process import companion
from tests.support.process import ROOT, Headless
from tests.support.saved import read_json, save_deck, saved_deck, write_json
from tests.support.virtual_time import TimedTable

QUIZ = ("play", "any-game", "--players", "Ana,Ben")
LONGEST = 20_000  # entries in a match
GOLD, FISH = Card("Gold", "04A1B2C3"), Card("Fish", "04A1B2C4")


def totals():
    return {play.number: play.totals[0] for play in plays() if play.totals}


def enter(*lines, start=("resume", "1")):
    companion(*start, "--headless", stdin="".join(f"{line}\n" for line in lines))


@pytest.fixture
def short(tmp_path):
    """A stored match, and a way to import its record with more lines."""
    enter("points Ana: 9", "undo", "points Ana: 1", start=QUIZ)
    record = companion("export").stdout

    def import_with(*lines):
        (tmp_path / "rescue.match").write_text(record + "".join(f"{line}\n" for line in lines))
        run = companion("import", tmp_path / "rescue.match")
        return run.stdout or run.stderr

    return import_with


def test_a_record_that_goes_further_updates_the_match(short):
    assert short("points Ana: 2", "end").startswith("Updated match 1")
    assert [short(*lines).split()[0] for lines in ([], ["points Ana: 2", "end"])] == ["Skipped:"] * 2
    assert json.loads(companion("stats", "--json").stdout)["standings"][0]["best"] == 3
    enter("undo", "points Ana: 4")
    assert totals() == {1: 7}


def test_a_record_that_conflicts_is_reported_and_both_are_kept_once(short):
    enter("points Ana: 5")
    assert short("points Ana: 2").startswith("Stored as match 2. But it conflicts with match 1")
    assert short("points Ana: 2") == "Skipped: it is already stored, as match 2.\n"
    assert totals() == {1: 6, 2: 3}


def test_an_old_record_does_not_bring_back_what_was_undone_since(short):
    enter("points Ana: 2", "undo")
    assert "conflicts" in short("points Ana: 2")
    assert totals()[1] == 1


def test_a_running_match_is_not_updated_from_under_its_table(short):
    with Headless("resume") as table:
        table.expect("ready")
        assert "open in another companion" in short("points Ana: 2")


def test_the_record_of_the_longest_match_imports(tmp_path):
    lines = [f"points {'é' * 60}: 1"] * LONGEST
    (tmp_path / "long.match").write_text(
        "\n".join([f"game: any-game\nplayers: {'é' * 60}", *lines, "end"]), "utf-8"
    )
    assert (tmp_path / "long.match").stat().st_size > 2_000_000  # the limit on other files
    assert companion("import", tmp_path / "long.match").stdout == "Stored as match 1.\n"
    assert totals() == {1: LONGEST}


GOLF = "game: any-game\nplayers: Ana, Ben\n", "points Ana: 1\npoints Ben: 5\nend\n"


@pytest.mark.parametrize("header", ["rule: lowest-wins\n", "House rules: lowest-wins\n"])
@pytest.mark.parametrize("place", [0, 1])
def test_a_rule_is_taken_above_and_among_the_headers(header, place):
    assert replay("".join([*GOLF[:place], header, *GOLF[place:]])).winners == ("Ana",)


@pytest.mark.parametrize(
    ("text", "line", "nearest"),
    [
        ("ruels: lowest-wins\n" + "".join(GOLF), 1, "rules"),
        ("titel: Golf\n".join(GOLF), 3, "title"),
        ("game: any-game\nplayer: Ana\nend", 2, "players"),
    ],
)
def test_a_misspelt_header_is_refused_with_the_nearest(text, line, nearest):
    with pytest.raises(Refusal, match=f"unknown header .* the nearest is '{nearest}'") as refused:
        replay(text)
    assert refused.value.line == line


@pytest.mark.parametrize("above", ["Note: a good night", 'Title: "Golf\nat the cabin', "Games: night one"])
def test_other_words_above_the_header_are_still_passed_by(above):
    assert replay(f"{above}\n{''.join(GOLF)}").winners == ("Ben",)


@pytest.mark.parametrize("title", ["Golf", 'Golf: "nine", #2'])
def test_a_title_names_a_generic_game_and_survives_its_record(home, tmp_path, title):
    (tmp_path / "golf.match").write_text(f"title: {title}\n".join(GOLF))
    companion("import", tmp_path / "golf.match")
    enter("undo", "end")
    (tmp_path / "golf.match").write_text(companion("export").stdout)
    assert companion("replay", tmp_path / "golf.match").stdout.startswith(f"{title}: Ben wins")
    assert json.loads(companion("stats", "--game", title, "--json").stdout)["games"][0]["game"] == title


def backed_up(path):
    printed("backup", path)
    return path


def test_a_backup_in_mid_match_brings_everything_to_another_machine(home, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "tests/fixtures/format-1/home", home.data)
    home.games.mkdir()
    (home.games / "harbour.toml").write_text('title = "Harbour"')
    companion("import", ROOT / "tests/fixtures/histories/bgstats.json")
    with Headless(*QUIZ, "--button=Ana=nowhere") as table:
        table.enter("points Ana: 4")
        assert "13 plays, 1 deck, 1 game file" in companion("backup", tmp_path / "all.zip").stdout
        listing = companion("history", "--json").stdout
        assert table.enter("points Ana: 1")["saved"]
    assert "exists already" in companion("backup", tmp_path / "all.zip").stderr
    other = Home.at(tmp_path / "other")
    later = backed_up(tmp_path / "later.zip")
    monkeypatch.setenv("COMPANION_HOME", str(other.data))
    assert "13 added" in companion("import", tmp_path / "all.zip").stdout
    assert companion("history", "--json").stdout == listing
    for name in ("decks/whale-tale/whale-tale.json", "games/harbour.toml", "table.json", "preferences.json"):
        assert (other.data / name).read_bytes() == (home.data / name).read_bytes()
    assert printed("import", later).endswith("Done: 0 added, 1 updated, 12 skipped, 0 doubtful.\n")
    assert printed("import", tmp_path / "all.zip").endswith("Done: 0 added, 13 skipped, 0 doubtful.\n")
    enter("undo", start=("resume", "--button=Ana=nowhere"))
    assert totals()[13] == 4


def test_a_backup_takes_nothing_from_the_machine_that_it_arrives_on(home, tmp_path):
    other = Home.at(tmp_path / "other")
    for each, card in ((home, GOLD), (other, FISH)):
        save_deck(each, "wheedle", [card])
        write_json(each.preferences, muted=each is home)
        each.games.mkdir()
        (each.games / "go.toml").write_text(card.face)
    backup = backed_up(tmp_path / "all.zip")
    with living_in(other.data):
        printed("import", backup)
        assert answer("import", backup).files[0].notes == ["This machine keeps its own preferences.json."]
        decks = [answer("deck", "check", "wheedle", deck.name) for deck in answer("deck", "list")]
        assert [card.card for card in answer("deck", "check", "wheedle").cards] == ["Fish"]
    assert saved_deck(other, "wheedle").cards == (FISH,)
    assert sorted(deck.cards[0].card for deck in decks) == ["Fish", "Gold"]
    assert sorted(file.read_text() for file in other.games.iterdir()) == ["Fish", "Gold"]
    assert not read_json(other.preferences)["muted"]


def test_a_backup_gives_moves_to_a_play_that_came_as_a_result(tmp_path):
    enter("points Ana: 3", "end", start=QUIZ)
    (tmp_path / "all.csv").write_text(companion("export", "--all").stdout)
    backup = backed_up(tmp_path / "all.zip")
    with living_in(tmp_path / "other"):
        printed("import", tmp_path / "all.csv", backup)
        (play,) = plays()
        assert (play.source, stored_moves(play.id)) == (None, ["points Ana: 3", "end"])


def test_a_backup_writes_nowhere_but_in_the_home(tmp_path):
    with zipfile.ZipFile(backed_up(tmp_path / "all.zip"), "a") as archive:
        for name in ("../out.json", "games/../../out.json", "decks/../out.json", "games/..\\out.json"):
            archive.writestr(name, '{"format": 2, "game": "wheedle"}')
    printed("import", tmp_path / "all.zip")
    assert list(tmp_path.rglob("*out.json")) == []


def test_a_backup_whose_files_cannot_be_written_stores_nothing(home, tmp_path):
    enter("end", start=QUIZ)
    save_deck(home, "wheedle", [GOLD])
    home.games.mkdir()
    (home.games / "go.toml").touch()
    other = Home.at(tmp_path / "other")
    other.data.mkdir()
    other.games.touch()
    backup = backed_up(tmp_path / "all.zip")
    with living_in(other.data):
        run = companion("import", backup)
        assert (run.returncode, "go.toml" in run.stderr) == (1, True)
        assert (plays(), answer("deck", "list")) == ([], [])


@pytest.mark.parametrize(
    ("statement", "message"),
    [("PRAGMA user_version = 99", "newer release"), ("CREATE TABLE cats (name)", "not a history")],
)
def test_another_database_is_refused(tmp_path, statement, message):
    with closing(sqlite3.connect(tmp_path / "other.db")) as db:
        db.execute(statement)
    run = companion("import", tmp_path / "other.db")
    assert (run.returncode, message in run.stderr) == (1, True)


@pytest.mark.parametrize("own_name", ["harbour.toml.txt", "harbour.toml", "Harbour.toml"])
def test_a_game_file_that_differs_arrives_on_the_shelf(home, tmp_path, own_name):
    home.games.mkdir(parents=True)
    (home.games / "harbour.toml.txt").write_text('title = "Their harbour"')
    companion("backup", tmp_path / "all.zip").check_returncode()
    (home.games / "harbour.toml.txt").unlink()
    (home.games / own_name).write_text('title = "Our harbour"')
    for _ in range(2):
        companion("import", tmp_path / "all.zip").check_returncode()
    assert re.findall(r"(\w+) harbour, for", companion("games").stdout) == ["Our", "Their"]


def test_a_record_that_goes_further_leaves_the_matchs_place_and_note(home, tmp_path):
    table = TimedTable(home, "any-game")
    table.enter("points Ana: 1")
    table.request(Take("describe", ("Kitchen", "Birthday")))
    table.table.close()
    (file := tmp_path / "further.match").write_text(printed("export") + "points Ben: 2\n")
    assert "Updated" in printed("import", file)
    assert [(play.location, play.comment) for play in plays()] == [("Kitchen", "Birthday")]
