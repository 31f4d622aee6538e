"""History, statistics, exports, import, renaming and deleting."""

import csv
import json
import re
import subprocess
from datetime import timedelta
from html.parser import HTMLParser
from operator import attrgetter
from urllib.parse import parse_qs, urlparse

import pytest
import time_machine

from companion.colours import SEATS
from scoring import Refusal, replay
from tests.support.commands import (
    answer,
    exported,
    play_headless,
    plays,
    printed,
    refused,
    stored_pad,
)
from tests.support.faults import failing_commits
from tests.support.in_process import companion
from tests.support.process import COMMAND, ROOT
from tests.support.saved import saved_table

SHARED_WIN = ROOT / "tests/fixtures/records/wheedle-shared-win.match"
ODD = ("[bold]Al", "=1+1", "<b>", "Rob'); DROP TABLE players;--")


def play(players, *lines, rules=()):
    play_headless("any-game", players, *lines, rules=rules)


def bgstats(*match):
    return json.loads(parse_qs(urlparse(exported("bgstats", *match).strip()).query)["data"][0])


def standings(*flags):
    return answer("stats", *flags).standings


def resumed():
    """The players of the match that `resume` takes."""
    ready = json.loads(printed("resume", "--headless").splitlines()[0])
    return [player["name"] for player in ready["pad"]["players"]]


def test_a_shared_win_is_shared_everywhere():
    companion("import", SHARED_WIN)
    assert stored_pad()["winners"] == ["Ana", "Ben"]
    assert replay(exported("record")).winners == ("Ana", "Ben")
    assert {
        row["player"] for row in csv.DictReader(exported("csv").splitlines()) if row["winner"] == "yes"
    } == {"Ana", "Ben"}
    assert "Ana and Ben share the win" in exported("html")
    assert [(p["winner"], p["rank"]) for p in bgstats()["players"]] == [
        (True, 1),
        (True, 1),
        (False, 3),
    ]
    assert [standing.wins for standing in standings()] == [1, 1, 0]
    assert "★ Ana 29, ★ Ben 29, Cy 13" in printed("history")


def test_odd_names_stay_text():
    play(ODD, "points =1+1: -3+1", "end")
    texts, tags = [], set()
    parser = HTMLParser()
    parser.handle_data, parser.handle_starttag = texts.append, lambda tag, _: tags.add(tag)
    parser.feed(exported("html"))
    assert set(ODD) <= {text.removesuffix(" ★") for text in texts}
    assert not tags & {"script", "link", "img"}
    assert "'=1+1,1,'-3+1,-2,-2,no" in exported("csv").splitlines()
    assert tuple(player["name"] for player in bgstats()["players"]) == ODD
    assert all(name in companion("history").stdout for name in ODD)


def test_the_bg_stats_link_sends_every_flag():
    play(("Ana", "Ben"), "points Ana: 5", "end", rules=["lowest-wins"])
    play_data = bgstats()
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


def test_statistics():
    record = ["race Ana: photo finish", "race Ana: certain", "race Ben: certain", "points Ana: 7", "end"]
    play(("Ana", "Ben"), *record)
    play(("Ben", "Ana"), "points Ana: 2", "points Ben: 2", "end")
    play(("Ben", "Ana"), "points Ben: 99")
    figures = attrgetter("player", "game", "played", "wins", "best", "races_won", "photo_finishes")
    assert list(map(figures, standings())) == [
        ("Ana", "any-game", 2, 2, 7, 2, 1),
        ("Ben", "any-game", 2, 1, 2, 1, 0),
    ]
    duel = attrgetter("player", "opponent", "game", "ahead", "behind", "level", "highest_wins")
    for flags, only in (
        ((), ("Ana", "Ben", "any-game", 1, 0, 1, True)),
        (("--player=ben",), ("Ben", "Ana", "any-game", 0, 1, 1, True)),
    ):
        assert list(map(duel, answer("stats", *flags).head_to_head)) == [only]


def test_a_record_is_imported_once_and_keeps_its_date(tmp_path):
    dated = tmp_path / "old.match"
    dated.write_text("date: 2019-03-01T20:00Z\n" + SHARED_WIN.read_text())
    assert [companion("import", dated).stdout.split()[0] for _ in range(2)] == ["Stored", "Skipped:"]
    dated.write_text(companion("export", "1").stdout)
    assert companion("import", dated).stdout.startswith("Skipped")
    assert [match.started for match in plays()] == ["2019-03-01T20:00:00+00:00"]


def test_a_player_is_renamed_everywhere():
    play(("Ana", "Ben"), "points Ana: 1", "end")
    play(("Anna", "Cy"), "points Anna: 1", "end")
    printed("rename", "ben", "Benny")
    assert "players: Ana, Benny" in exported("record", 1)
    assert "played in one match" in refused("rename", "Ana", "Benny", "--merge")
    assert "--merge" in refused("rename", "Anna", "Ana")
    printed("rename", "Anna", "Ana", "--merge")
    assert (stored_pad(2)["winners"], standings()[0].wins) == (["Ana"], 2)


def test_deleting_asks_first():
    play(("Ana",), "end")
    assert (companion("delete", "1", stdin="").returncode, len(plays())) == (1, 1)
    assert (companion("delete", "1", stdin="y\n").returncode, plays()) == (0, [])
    assert "unknown player" in refused("stats", "--player=Ana")


def test_one_match_is_shown_with_its_pad_and_plot():
    companion("import", SHARED_WIN)
    shown = companion("history", "1").stdout
    assert "7 Fish, full set" in shown
    assert "totals by round" in shown


def test_a_match_keeps_its_own_spelling_of_a_known_player():
    play(("ana",), "end")
    play(("Ana",), "end")
    assert (stored_pad()["winners"], standings()[0].played) == (["Ana"], 2)


def test_the_bg_stats_link_sends_the_end_and_a_titles_own_id(tmp_path):
    (tmp_path / "skat.csv").write_text("date,game,player,minutes\n2026-03-01T19:30:00+00:00,Skat,Ana,45\n")
    printed("import", tmp_path / "skat.csv")
    data = bgstats()
    assert (data["playDate"], data["durationMin"]) == ("2026-03-01 20:15:00", 45)
    assert (data["game"]["name"], data["game"]["sourceGameId"]) == ("Skat", "title:skat")


def test_lowest_wins_and_highest_wins_share_no_best():
    play(("Ana", "Ben"), "points Ana: 29", "points Ben: 40", "end", rules=["lowest-wins"])
    play(("Ana", "Ben"), "points Ana: 3", "end")
    anas = standings("--player=Ana")
    assert {standing.highest_wins: standing.best for standing in anas} == {False: 29, True: 3}
    assert "Any game (lowest wins)" in companion("stats").stdout


def test_an_old_unfinished_record_is_not_the_one_to_resume(tmp_path):
    play(("Ana", "Ben"), "points Ana: 1")
    for year in (2019, 2018):
        (tmp_path / "old.match").write_text(
            f"game: any-game\nplayers: Cy {year}\ndate: {year}-03-01\nscore\n"
        )
        companion("import", tmp_path / "old.match")
    assert resumed() == ["Ana", "Ben"]
    printed("delete", "1", "--yes")
    assert resumed() == ["Cy 2019"]


def test_a_clock_that_was_an_hour_fast_changes_neither_the_latest_nor_a_duration():
    with time_machine.travel(timedelta(hours=1)):
        play(("Ana",), "points Ana: 1")
    play(("Ben",), "points Ben: 1")
    assert resumed() == ["Ben"]
    printed("resume", "1", "--headless", stdin="end\n")
    assert (stored_pad()["winners"], bgstats(1)["durationMin"]) == (["Ana"], 0)


def test_renaming_with_a_broken_saved_table_renames_nobody(home):
    play(("Ana", "Ben"), "end")
    home.saved_table.write_text("{,")
    run = companion("rename", "Ben", "Benny")
    assert (run.returncode, plays()[0].players) == (1, ["Ana", "Ben"])
    assert run.stderr.startswith(f"{home.saved_table}:1:")


def test_a_rename_that_cannot_be_committed_leaves_the_saved_table_too(home):
    play(("Ana", "Ben"), "end")
    with failing_commits("disk I/O error"):
        assert "disk I/O error" in refused("rename", "Ben", "Benny")
    assert saved_table(home).last_players == plays()[0].players == ["Ana", "Ben"]


@pytest.mark.parametrize("arguments", [("export", "--format=html"), ("export",)], ids=["long", "buffered"])
def test_output_to_a_full_disk_is_one_line(arguments):
    companion("import", SHARED_WIN)
    with open("/dev/full", "w") as full:
        run = subprocess.run([*COMMAND, *arguments], stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    assert (run.returncode, run.stderr) == (1, "cannot write the output: No space left on device\n")


def test_a_finished_match_opens_when_its_game_is_gone(monkeypatch):
    companion("import", SHARED_WIN)
    pad = stored_pad()

    def gone(name):
        raise Refusal("unknown-game", f"unknown game '{name}'")

    monkeypatch.setattr("scoring.games.game_name", gone)
    assert (stored_pad(), plays()[0].title) == (pad, "Wheedle")
    assert "7 Fish, full set" in exported("html")
    assert "its game cannot be opened" in refused("resume", "1", "--headless")


def test_the_score_sheet_has_the_screens_colours():
    companion("import", SHARED_WIN)
    strokes = re.findall(r'<polyline [^>]*stroke="(#\w+)"', exported("html"))
    assert strokes == [look.on_light for look in SEATS[:3]]
