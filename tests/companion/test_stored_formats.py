"""What a release stored opens, whole, in every later one. The fixtures are never made anew."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.history.rows import read_summary
from companion.history.summary import NO_DATE, Seat, Summary
from companion.home.settings import Preferences
from scoring import replay
from scoring.games import GAMES
from tests.support.commands import (
    exported,
    play_headless,
    printed,
    stored_moves,
    stored_pad,
)
from tests.support.in_process import companion
from tests.support.process import ROOT
from tests.support.saved import (
    saved_deck,
    saved_table,
    stored_seats,
)

FORMAT_1, FORMAT_2 = ROOT / "tests/fixtures/format-1", ROOT / "tests/fixtures/format-2"


@pytest.fixture(params=["format 1", "format 2", "format 2's backup"])
def stored(home, request):
    """Format 2's history is format 1's, migrated, with a titled match and imported plays."""
    if request.param.endswith("backup"):
        companion("import", FORMAT_2 / "backup.zip").check_returncode()
        return request.param
    shutil.copytree(FORMAT_1 / "home", home.data)
    if request.param == "format 2":
        shutil.copy(FORMAT_2 / "home/history.sqlite", home.database)
    return request.param


pytestmark = pytest.mark.usefixtures("stored")


def outcome(pad):
    return pad["winners"], [(player["name"], player["total"]) for player in pad["players"]]


@pytest.mark.parametrize("game", ["wheedle", "whale-tale", "wheels-vs-doors", "heap-of-trouble", "any-game"])
def test_a_finished_match_opens_with_its_pad_and_every_move(game):
    pad = json.loads((FORMAT_1 / f"{game}.json").read_text(encoding="utf-8"))
    record = (FORMAT_1 / f"{game}.match").read_text(encoding="utf-8")
    assert printed("history", game)  # with no warning that today's rules refuse it
    assert stored_pad(game) == pad
    assert stored_moves(game) == record.partition("format: 1\n")[2].splitlines()
    today = replay(exported("record", game))
    assert outcome(today.as_json()) == outcome(replay(record).as_json()) == outcome(pad)
    assert today.game == game


def test_an_unfinished_match_resumes_with_its_corrections_and_its_redo():
    lines = companion(
        "resume", "--headless", "--button=Zoë=nowhere", stdin="redo\nundo\nundo\n"
    ).stdout.splitlines()
    pads = [event for event in map(json.loads, lines) if event["event"] == "pad"]
    assert [pad["players"][0]["total"] for pad in pads] == [25, 20, 10]


def test_the_saved_table_the_deck_and_the_preferences(home):
    """A match reads the first two, and writes them anew."""
    assert saved_table(home).last_players == ["Zoë", "", "Ben"]
    play_headless("whale-tale", ("Zoë", "-", "Cy"), "pair: Sei, Shark", flags=["--button=Zoë=nowhere"])
    table, deck = saved_table(home), saved_deck(home, "whale-tale")
    assert table.seats == [{"button": "no-such-board#2", "board_id": "c0ffee", "reader": "usb:9-9.9"}]
    assert (table.shared_readers, table.last_players) == (["lines:no-such-port@9600"], ["Zoë", "", "Cy"])
    assert (deck.faces["04A1B2C3D4E580"], deck.cards[0].details) == ("Sei L3", {"colour": "orange"})
    assert deck.lasting == ["pair: Humpback, Penguin", "pair: Sei, Shark"]
    assert Preferences.load(home) == Preferences(muted=True, light=True)


def test_every_play_is_listed_as_it_was(stored):
    plays = json.loads((FORMAT_2 / "history.json").read_text())
    if stored == "format 1":
        plays = [play for play in plays if play["number"] <= 6]
    listed = json.loads(companion("history", "--json").stdout)
    assert [{key: play[key] for key in plays[0]} for play in listed] == plays


def test_races_stay_counted(home):
    with closing(
        sqlite3.connect(f"{(FORMAT_1 / 'home/history.sqlite').as_uri()}?immutable=1", uri=True)
    ) as db:
        races = db.execute("SELECT match, seat, place, races_won, photo_finishes FROM seats").fetchall()
    seats = stored_seats(home)
    assert any(won for *_, won, _ in races)
    for number, index, *facts in races:
        seat = seats[number][index]
        assert [seat.place, seat.races_won, seat.photo_finishes] == facts


@pytest.mark.parametrize("rules_remain", [True, False], ids=["replayed", "by its kept pad"])
def test_a_renamed_player_has_the_new_name_throughout_the_pad(monkeypatch, rules_remain):
    before = companion("export", "whale-tale", "--format=json").stdout
    old = json.loads(before)["players"][0]["name"]
    companion("rename", old, "Quentin").check_returncode()
    if not rules_remain:
        monkeypatch.setattr(GAMES["whale-tale"], "moves", ())
    renamed = json.loads(companion("export", "whale-tale", "--format=json").stdout)
    assert renamed == json.loads(json.dumps(json.loads(before), ensure_ascii=False).replace(old, "Quentin"))


def test_a_field_from_a_later_release_is_passed_by():
    summary = Summary("id", "any-game", "Go", NO_DATE, (Seat("Ana", 3),), number=7)
    seat = {"name": "Ana", "mood": "glad", "total": 3}
    later = {
        "rain": 1,
        "id": "id",
        "game": "any-game",
        "title": "Go",
        "started": str(NO_DATE),
        "seats": [seat],
    }
    assert read_summary(json.dumps(later), 7) == summary
