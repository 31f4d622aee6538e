"""The figures, each worked out by hand from a few plays."""

import json
from dataclasses import astuple
from datetime import datetime
from html.parser import HTMLParser

import pytest

from companion.history.formats.statistics import statistics_lines
from companion.history.formats.web_pages import statistics_page
from companion.history.statistics import Duel, Overall, Selection, Statistics
from companion.history.summary import Seat, Summary
from scoring import Refusal
from tests.support.in_process import companion
from tests.support.process import ROOT, modules_loaded_by


def play(day, title, *seats, **facts):
    started = datetime.fromisoformat(f"{day}T20:00").astimezone()
    return Summary(f"{day}{title}", "any-game", title, started, seats, **facts)


PLAYS = [
    play("2025-02-01", "Harbour", Seat("Ana", 999, True), Seat("Ben", 0), counted=False),
    play("2025-01-31", "Harbour", Seat("Ana", 500), Seat("Ben", 0), finished=False),
    play("2025-01-01", "Rescue", Seat("Ana"), Seat("Ben"), cooperative=True, location="The cabin"),
    play("2024-12-31", "harbour", Seat("Ana", 20), Seat("Ben", 20, True), Seat("Cy", 90, left=True)),
    play(
        "2024-06-15", "Harbour", Seat("Ana", 30.5, True), Seat("Ben", 9.5), *[Seat("?", anonymous=True)] * 2
    ),
]


def test_wins_stand_against_the_share_that_chance_would_give():
    assert Statistics(PLAYS).overall() == [
        Overall("Ana", 2, 3, 1, pytest.approx(1 / 3), pytest.approx((1 / 4 + 1 / 2 + 0) / 3)),
        Overall("Ben", 2, 3, 1, pytest.approx(1 / 3), pytest.approx((1 / 4 + 1 / 2 + 0) / 3)),
    ]


@pytest.mark.parametrize("part", ["left", "joined"])
def test_part_of_a_match_is_in_no_figure(part):
    def figures(*seats):
        found = Statistics([play("2025-01-01", "Go", Seat("Ana", 5, True), Seat("Ben", 3), *seats)])
        (game,) = found.games
        own = [row for row in game.standings if row.player != "Cy"]
        return own, found.overall(), game.figures, found.head_to_head(game), found.form(["Ana", "Ben", "Cy"])

    assert figures(Seat("Cy", 90, True, races_won=2, **{part: True})) == figures()


def test_head_to_head_is_a_matrix_in_which_a_place_counts():
    seats = Seat("Ana", won=True, rank=1), Seat("Ben", rank=2), Seat("Cy", rank=3)
    plays = [
        play("2025-01-02", "Go", Seat("Ben", 4, True), Seat("Ana", 4, True)),
        play("2025-01-01", "Go", *seats),
    ]
    lines = statistics_lines(Statistics(plays), 100, "")
    first = next(index for index, line in enumerate(lines) if "Head to head" in line)
    assert [line.split() for line in lines[first + 1 : first + 5]] == [
        ["player", "Ana", "Ben", "Cy"],
        ["Ana", "·", "1–0–1", "1–0"],
        ["Ben", "0–1–1", "·", "1–0"],
        ["Cy", "0–1", "0–1", "·"],
    ]


def test_a_large_matrix_is_cut_into_blocks_that_fit():
    seats = [Seat(f"<b>Player number {number}", number) for number in range(14)]
    found = Statistics([play("2025-01-01", "Go", *seats)])
    lines = statistics_lines(found, 80, "")
    assert max(map(len, lines)) <= 80
    assert sum(line.count("1–0") + line.count("0–1") for line in lines) == 12 * 11
    assert "<b>" not in statistics_page(found)


def test_averages_and_records_leave_out_part_of_a_match_and_plays_that_do_not_count():
    harbour, rescue = Statistics(PLAYS).games
    assert astuple(harbour.figures)[3:] == (2, 20, 25.25, None, 30.5, "Ana", "2024-06-15")
    assert [(s.player, s.average, s.best, s.left) for s in harbour.standings] == [
        ("Ana", 25.25, 30.5, 0),
        ("Ben", 14.75, 20, 0),
        ("Cy", None, None, 1),
    ]
    assert (rescue.figures.played, rescue.figures.record) == (1, None)


def test_a_named_winner_is_ahead_whatever_the_totals_and_partners_are_no_opponents():
    teams = play(
        "2025-03-01", "Tricks", Seat("Ana", 1, True, team="A"), Seat("Ben", 1, True, team="A"), Seat("Cy", 7)
    )
    found = Statistics([teams, *PLAYS])
    duels = {game.figures.title: found.head_to_head(game) for game in found.games}
    assert duels["Tricks"] == [Duel(name, "Cy", "Tricks", 1, 0, 0, True) for name in ("Ana", "Ben")]
    assert duels["Rescue"] == []


@pytest.mark.parametrize(
    ("selection", "days"),
    [
        ({"since": "2025"}, ["2025-02-01", "2025-01-31", "2025-01-01"]),
        ({"until": "2024"}, ["2024-12-31", "2024-06-15"]),
        ({"since": "2024-12-31", "until": "2025-01"}, ["2025-01-31", "2025-01-01", "2024-12-31"]),
        ({"game": "HARBOUR", "player": "cy"}, ["2024-12-31"]),
        ({"words": "harb CY"}, ["2024-12-31"]),
        ({"words": "cabin"}, ["2025-01-01"]),
        ({"location": "CABIN"}, ["2025-01-01"]),
        ({"location": "rescue"}, []),
        ({"game": "wheedle"}, []),
        ({"game": "any-game"}, []),
    ],
)
def test_plays_are_chosen_by_date_game_player_and_words(selection, days):
    assert [each.day for each in Selection(**selection).among(PLAYS)] == days


@pytest.mark.parametrize(
    ("selection", "message"),
    [
        ({"game": "Harbor"}, "the nearest is 'harbour'"),
        ({"player": "Anna"}, "the nearest is 'Ana'"),
        ({"since": "1/2/2024"}, "write a date as"),
        ({"until": "2024-13"}, "write a date as"),
        ({"since": "2025", "until": "2024"}, "before it starts"),
    ],
)
def test_a_slip_in_a_selection_is_named(selection, message):
    with pytest.raises(Refusal, match=f"(?i){message}"):
        Selection(**selection).among(PLAYS)


def test_form_follows_the_last_ten_plays():
    plays = [
        play(f"2025-01-{day:02}", "Duel", Seat("Ana", won=day > 10), Seat("Ben", won=day <= 10))
        for day in range(20, 0, -1)
    ]
    form = Statistics(plays).form(["ana"])["Ana"]
    assert (form.win_rates, form.expected_rates) == ([n / 10 for n in range(11)], [0.5] * 11)
    lines = statistics_lines(Statistics(plays, Selection(player="ana")), 80, "")
    plot = lines[lines.index("Ana's form") + 1 :]
    assert (plot[0][:8], plot[0][-1], plot[10][:8]) == ("   100%│", "●", "     0%│")
    assert plot[10][8] != " "
    assert "─ 2025-01-10 to 2025-01-20 ─" in plot[11]


def test_long_names_fit_a_narrow_screen():
    plays = [
        play("2025-01-01", title * 30, Seat("名" * 60, 1, True), Seat("B" * 60, 0)) for title in ("Ab", "Cd")
    ]
    tables = [line for line in statistics_lines(Statistics(plays), 80, "") if "…" in line]
    assert 0 < max(map(len, tables)) <= 80


def test_names_stay_text_on_the_page():
    plays = [play(f"2025-01-0{day}", "<i>Go</i>", Seat('"><script>', 1, True)) for day in (3, 2, 1)]
    texts, tags, parser = [], set(), HTMLParser()
    parser.handle_data, parser.handle_starttag = texts.append, lambda tag, _: tags.add(tag)
    parser.feed(statistics_page(Statistics(plays, Selection("<i>Go</i>"))))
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
