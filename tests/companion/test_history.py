"""History, statistics, exports, import, renaming and deleting."""

import csv
import json
from html.parser import HTMLParser
from urllib.parse import parse_qs, urlparse

import pytest

from companion.exports.formats import FORMATS
from companion.exports.listings import history_line
from companion.store.statistics import Duel, Standing, statistics
from companion.store.store import Store
from scoring import Refusal, replay
from tests.support.process import ROOT, companion
from tests.support.virtual_time import TimedTable

SHARED_WIN = ROOT / "tests/fixtures/records/wheedle-shared-win.match"
ODD = ("[bold]Al", "=1+1", "<b>", "Rob'); DROP TABLE players;--")


@pytest.fixture
def store(home):
    with Store(home, pytest.fail) as store:
        yield store


def play(home, players, *lines, rules=()):
    table = TimedTable(home, "any-game", players=players, rules=rules)
    assert {event["event"] for event in table.enter(*lines)} == {"pad"}
    table.table.close()


def bgstats(stored):
    return json.loads(parse_qs(urlparse(FORMATS["bgstats"](stored).strip()).query)["data"][0])


def test_a_shared_win_is_shared_everywhere(store):
    companion("import", SHARED_WIN)
    stored = store.load()
    assert json.loads(FORMATS["json"](stored))["winners"] == ["Ana", "Ben"]
    assert replay(FORMATS["record"](stored)).winners == ("Ana", "Ben")
    assert {
        row["player"] for row in csv.DictReader(FORMATS["csv"](stored).splitlines()) if row["winner"] == "yes"
    } == {"Ana", "Ben"}
    assert "Ana and Ben share the win" in FORMATS["html"](stored)
    assert [(p["winner"], p["rank"]) for p in bgstats(stored)["players"]] == [
        (True, 1),
        (True, 1),
        (False, 3),
    ]
    assert [standing.wins for standing in statistics(store).standings] == [1, 1, 0]
    assert "★ Ana 29, ★ Ben 29, Cy 13" in history_line(store.latest())


def test_odd_names_stay_text(home, store):
    play(home, ODD, "points =1+1: -3+1", "end")
    stored, texts, tags = store.load(), [], set()
    parser = HTMLParser()
    parser.handle_data, parser.handle_starttag = texts.append, lambda tag, _: tags.add(tag)
    parser.feed(FORMATS["html"](stored))
    assert set(ODD) <= {text.removesuffix(" ★") for text in texts}
    assert not tags & {"script", "link", "img"}
    assert "'=1+1,1,'-3+1,-2,-2,no" in FORMATS["csv"](stored).splitlines()
    assert tuple(player["name"] for player in bgstats(stored)["players"]) == ODD
    assert all(name in companion("history").stdout for name in ODD)


def test_the_bg_stats_link_sends_every_flag(home, store):
    play(home, ("Ana", "Ben"), "points Ana: 5", "end", rules=["lowest-wins"])
    play_data = bgstats(store.load())
    assert play_data["game"] == {
        "name": "Any game",
        "sourceGameId": "any-game",
        "highestWins": False,
        "noPoints": False,
    }
    assert play_data["players"][0] == {
        "name": "Ana",
        "sourcePlayerId": "ana",
        "score": 5,
        "rank": 2,
        "winner": False,
        "startPlayer": True,
    }


def test_statistics(home, store):
    record = ["race Ana: photo finish", "race Ana: certain", "race Ben: certain", "points Ana: 7", "end"]
    play(home, ("Ana", "Ben"), *record)
    play(home, ("Ben", "Ana"), "points Ana: 2", "points Ben: 2", "end")
    play(home, ("Ben", "Ana"), "points Ben: 99")
    found = statistics(store)
    assert found.standings == [
        Standing("Ana", "any-game", 2, 2, 7, 2, 1),
        Standing("Ben", "any-game", 2, 1, 2, 1, 0),
    ]
    assert found.head_to_head == [Duel("Ana", "Ben", "any-game", 1, 0, 1)]
    assert statistics(store, player="ben").head_to_head == [Duel("Ben", "Ana", "any-game", 0, 1, 1)]
    assert json.loads(companion("stats", "--json").stdout)["standings"][0]["wins"] == 2


def test_a_record_is_imported_once_and_keeps_its_date(store, tmp_path):
    dated = tmp_path / "old.match"
    dated.write_text("date: 2019-03-01T20:00Z\n" + SHARED_WIN.read_text())
    assert [companion("import", dated).stdout.split()[0] for _ in range(2)] == ["Stored", "Skipped:"]
    dated.write_text(companion("export", "1").stdout)
    assert companion("import", dated).stdout.startswith("Skipped")
    assert [match.started.isoformat() for match in store.history()] == ["2019-03-01T20:00:00+00:00"]


def test_a_player_is_renamed_everywhere(home, store):
    play(home, ("Ana", "Ben"), "points Ana: 1", "end")
    play(home, ("Anna", "Cy"), "points Anna: 1", "end")
    assert companion("rename", "ben", "Benny").returncode == 0
    assert "players: Ana, Benny" in store.load("1").record()
    with pytest.raises(Refusal, match="played in one match"):
        store.rename("Ana", "Benny", merge=True)
    with pytest.raises(Refusal, match="--merge"):
        store.rename("Anna", "Ana")
    store.rename("Anna", "Ana", merge=True)
    assert (store.load("2").pad().winners, statistics(store).standings[0].wins) == (("Ana",), 2)


def test_deleting_asks_first(home, store):
    play(home, ("Ana",), "end")
    assert (companion("delete", "1", stdin="").returncode, len(store.history())) == (1, 1)
    assert (companion("delete", "1", stdin="y\n").returncode, store.history(), store.players()) == (0, [], {})


def test_one_match_is_shown_with_its_pad_and_plot():
    companion("import", SHARED_WIN)
    shown = companion("history", "1").stdout
    assert "7 Fish, full set" in shown
    assert "totals by round" in shown


def test_a_match_keeps_its_own_spelling_of_a_known_player(home, store):
    play(home, ("ana",), "end")
    play(home, ("Ana",), "end")
    assert (store.load().pad().winners, statistics(store).standings[0].played) == (("Ana",), 2)
