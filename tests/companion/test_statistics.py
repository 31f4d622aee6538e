"""The figures, each worked out beforehand from a few plays."""

import csv
import json
import os
from html.parser import HTMLParser
from operator import attrgetter
from unittest.mock import patch

import pytest

from tests.support.commands import answer, local_time, printed
from tests.support.in_process import companion
from tests.support.process import ROOT, modules_loaded_by


def seat(player, score="", winner=False, **more):
    return {"player": player, "score": score, "winner": winner, **more}


def play(day, title, *seats, **facts):
    """Its rows, as `export --all` writes them."""
    facts = {
        "date": f"{day} 20:00",
        "game": title,
        "id": day + title,
        "scoring": "highest",
        "finished": True,
        "counted": True,
        **facts,
    }
    return [facts | each for each in seats]


@pytest.fixture
def store(tmp_path):
    def store_plays(*given):
        rows = [row for each in given for row in each]
        with (tmp_path / "plays.csv").open("w", encoding="utf-8", newline="") as file:
            sheet = csv.DictWriter(file, printed("export", "--all").splitlines()[0].split(","))
            sheet.writeheader()
            sheet.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
        assert answer("import", tmp_path / "plays.csv").added == len(given)

    return store_plays


def _cell(value):
    return ("no", "yes")[value] if isinstance(value, bool) else value


def lines_of_stats(width, *flags):
    with patch.dict(os.environ, COLUMNS=str(width)):
        return printed("stats", *flags).splitlines()


PLAYS = [
    play("2025-02-01", "Harbour", seat("Ana", 999, True), seat("Ben", 0), counted=False),
    play("2025-01-31", "Harbour", seat("Ana", 500), seat("Ben", 0), finished=False),
    play("2025-01-01", "Rescue", seat("Ana"), seat("Ben"), cooperative=True, location="The cabin"),
    play("2024-12-31", "harbour", seat("Ana", 20), seat("Ben", 20, True), seat("Cy", 90, left=True)),
    play(
        "2024-06-15", "Harbour", seat("Ana", 30.5, True), seat("Ben", 9.5), *[seat("?", anonymous=True)] * 2
    ),
]


def test_wins_stand_against_the_share_that_chance_would_give(store):
    store(*PLAYS)
    figures = attrgetter("player", "games", "played", "wins", "win_rate", "expected_rate")
    assert list(map(figures, answer("stats").overall)) == [
        ("Ana", 2, 3, 1, pytest.approx(1 / 3), pytest.approx((1 / 4 + 1 / 2 + 0) / 3)),
        ("Ben", 2, 3, 1, pytest.approx(1 / 3), pytest.approx((1 / 4 + 1 / 2 + 0) / 3)),
    ]


@pytest.mark.parametrize("part", ["left", "joined"])
def test_part_of_a_match_is_in_no_figure(store, part):
    def figures(*seats):
        store(play("2025-01-01", "Go", seat("Ana", 5, True), seat("Ben", 3), *seats))
        found, forms = answer("stats"), [answer("stats", "--player", name).form for name in ("Ana", "Ben")]
        found.standings = [row for row in found.standings if row.player != "Cy"]
        return found, forms

    with_cy = figures(seat("Cy", 90, True, races_won=2, **{part: True}))
    assert answer("stats", "--player=Cy").form == []
    printed("delete", "1", "--yes")
    assert with_cy == figures()


def test_head_to_head_is_a_matrix_in_which_a_place_counts(store):
    seats = seat("Ana", winner=True, rank=1), seat("Ben", rank=2), seat("Cy", rank=3)
    store(
        play("2025-01-02", "Go", seat("Ben", 4, True), seat("Ana", 4, True)),
        play("2025-01-01", "Go", *seats),
    )
    lines = lines_of_stats(100)
    first = next(index for index, line in enumerate(lines) if "Head to head" in line)
    assert [line.split() for line in lines[first + 1 : first + 5]] == [
        ["player", "Ana", "Ben", "Cy"],
        ["Ana", "·", "1–0–1", "1–0"],
        ["Ben", "0–1–1", "·", "1–0"],
        ["Cy", "0–1", "0–1", "·"],
    ]


def test_a_large_matrix_is_cut_into_blocks_that_fit(store):
    seats = [seat(f"<b>Player number {number}", number) for number in range(14)]
    store(play("2025-01-01", "Go", *seats))
    lines = lines_of_stats(80)
    assert max(map(len, lines)) <= 80
    assert sum(line.count("1–0") + line.count("0–1") for line in lines) == 12 * 11
    assert "<b>" not in printed("stats", "--html")


def test_averages_and_records_leave_out_part_of_a_match_and_plays_that_do_not_count(store):
    store(*PLAYS)
    harbour, rescue = answer("stats").games
    figures = attrgetter(
        "played", "average", "winning_average", "minutes", "record", "record_holder", "record_date"
    )
    assert figures(harbour) == (2, 20, 25.25, None, 30.5, "Ana", "2024-06-15")
    assert [(s.player, s.average, s.best, s.left) for s in answer("stats", "--game=harbour").standings] == [
        ("Ana", 25.25, 30.5, 0),
        ("Ben", 14.75, 20, 0),
        ("Cy", None, None, 1),
    ]
    assert (rescue.played, rescue.record) == (1, None)


def test_a_named_winner_is_ahead_whatever_the_totals_and_partners_are_no_opponents(store):
    teams = play(
        "2025-03-01", "Tricks", seat("Ana", 1, True, team="A"), seat("Ben", 1, True, team="A"), seat("Cy", 7)
    )
    store(teams, *PLAYS)
    duel = attrgetter("player", "opponent", "game", "ahead", "behind", "level", "highest_wins")
    assert list(map(duel, answer("stats", "--game=Tricks").head_to_head)) == [
        (name, "Cy", "Tricks", 1, 0, 0, True) for name in ("Ana", "Ben")
    ]
    assert answer("stats", "--game=Rescue").head_to_head == []


@pytest.mark.parametrize(
    ("flags", "days"),
    [
        (["--since=2025"], ["2025-02-01", "2025-01-31", "2025-01-01"]),
        (["--until=2024"], ["2024-12-31", "2024-06-15"]),
        (["--since=2024-12-31", "--until=2025-01"], ["2025-01-31", "2025-01-01", "2024-12-31"]),
        (["--game=HARBOUR", "--player=cy"], ["2024-12-31"]),
        (["--search=harb CY"], ["2024-12-31"]),
        (["--search=cabin"], ["2025-01-01"]),
        (["--location=CABIN"], ["2025-01-01"]),
        (["--location=rescue"], []),
        (["--game=wheedle"], []),
        (["--game=any-game"], []),
    ],
)
def test_plays_are_chosen_by_date_game_player_and_words(store, flags, days):
    store(*PLAYS)
    assert [local_time(each)[:10] for each in answer("history", *flags)] == days


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--game=Harbor"], "the nearest is 'harbour'"),
        (["--player=Anna"], "the nearest is 'Ana'"),
        (["--since=1/2/2024"], "write a date as"),
        (["--until=2024-13"], "write a date as"),
        (["--since=2025", "--until=2024"], "before it starts"),
    ],
)
def test_a_slip_in_a_selection_is_named(store, flags, message):
    store(*PLAYS)
    run = companion("history", *flags)
    assert (run.returncode, message.lower() in run.stderr.lower()) == (1, True)


def test_form_follows_the_last_ten_plays(store):
    plays = [
        play(f"2025-01-{day:02}", "Duel", seat("Ana", winner=day > 10), seat("Ben", winner=day <= 10))
        for day in range(20, 0, -1)
    ]
    store(*plays)
    form = answer("stats", "--player=ana").form
    assert [(each.win_rate, each.expected_rate) for each in form] == [(n / 10, 0.5) for n in range(11)]
    lines = lines_of_stats(80, "--player=ana")
    plot = lines[lines.index("Ana's form") + 1 :]
    assert (plot[0][:8], plot[0][-1], plot[10][:8]) == ("   100%│", "●", "     0%│")
    assert plot[10][8] != " "
    assert "─ 2025-01-10 to 2025-01-20 ─" in plot[11]


def test_long_names_fit_a_narrow_screen(store):
    plays = [
        play("2025-01-01", title * 30, seat("名" * 60, 1, True), seat("B" * 60, 0)) for title in ("Ab", "Cd")
    ]
    store(*plays)
    tables = [line for line in lines_of_stats(80) if "…" in line]
    assert 0 < max(map(len, tables)) <= 80


def test_names_stay_text_on_the_page(store):
    plays = [play(f"2025-01-0{day}", "<i>Go</i>", seat('"><script>', 1, True)) for day in (3, 2, 1)]
    texts, tags, parser = [], set(), HTMLParser()
    parser.handle_data, parser.handle_starttag = texts.append, lambda tag, _: tags.add(tag)
    store(*plays)
    parser.feed(printed("stats", "--game=<i>Go</i>", "--html"))
    assert {"<i>Go</i>", '"><script>'} <= set(texts)
    assert "polyline" in tags
    assert not tags & {"script", "i", "link", "img"}


def test_the_commands_take_a_date_range_and_a_search():
    companion("import", ROOT / "tests/fixtures/histories/bgstats.json")
    found = json.loads(companion("stats", "--since=2021", "--until=2021-03", "--player=ana", "--json").stdout)
    assert [(row["game"], row["played"]) for row in found["standings"]] == [("Harbour", 1)]
    assert "Ana's form" in companion("stats", "--player=Ana").stdout
    assert companion("history", "--search=golf ben").stdout.count("\n") == 1
    assert companion("history", "--location=cabin").stdout.count("\n") == 1
    assert companion("stats", "--location=cabin").stdout.startswith("1 play: at cabin")
    assert companion("history", "--search=chess").stdout == "No play fits.\n"


def test_looking_back_does_not_load_the_screen():
    loaded = modules_loaded_by("stats", "--since", "2020")
    assert {"companion.history.statistics", "textual"} & loaded == {"companion.history.statistics"}
