"""Known plays, written as sheets in every layout and three languages. None may come in wrongly."""

import csv
import io
import re
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pytest
from babel.dates import format_date
from babel.numbers import format_decimal
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import commands
from tests.support.in_process import companion

NAMES = ("Ana", "Ben", "Zoë", "Jean-Luc", "Max", "Oma", "Lucas", "Zbyszek")
TITLES = ("Harbour", "1830", "7 Wonders", "Go, Go!", "Les Aventuriers")
LAYOUTS = ("rows", "columns", "numbered", "lists", "places")
WORDS = {
    "en_US": "Date|Game|Player|Players|Score|Scores|Winner|TRUE|FALSE|Play id|{}{} place",
    "de_DE": "Datum|Spiel|Spieler|Mitspieler|Punkte|Punkte|Sieger|WAHR|FALSCH|Partie Nr.|{}. Platz",
    "fr_FR": "Date|Jeu|Joueur|Joueurs|Score|Scores|Gagnant|VRAI|FAUX|N° partie|{}e place",
}
# Headings that the importer knows, and ones that it does not.
EXTRAS = {
    "id": ("BGG ID", "Kennung", "Fiche"),
    "year": ("Year", "Jahr", "Erschienen", "Parution"),
    "figure": ("Cake", "Würfe", "Jetons"),
    "mark": ("Snacks", "Regen", "Pluie"),
    "note": ("Notes", "Stimmung", "Ambiance"),
}


@dataclass(frozen=True)
class Play:
    day: date
    title: str
    scores: dict
    winner: str


@st.composite
def some_plays(draw):
    plays = []
    one_game = draw(st.none() | st.sampled_from(TITLES))
    unit = draw(st.sampled_from([1, 0.5, 50]))
    days = st.sampled_from(
        draw(st.lists(st.dates(date(2001, 1, 1), date(2026, 12, 31)), min_size=1, max_size=4))
    )
    for _ in range(draw(st.integers(1, 6))):
        names = draw(st.lists(st.sampled_from(NAMES), min_size=2, max_size=4, unique=True))
        points = draw(st.lists(st.integers(-9, 300), min_size=len(names), max_size=len(names), unique=True))
        scores = {name: unit * each for name, each in zip(names, points, strict=True)}
        plays.append(
            Play(draw(days), one_game or draw(st.sampled_from(TITLES)), scores, max(scores, key=scores.get))
        )
    return plays, one_game


class Writer:
    def __init__(self, locale, date_style, has_winners):
        self.locale, self.date_style, self.has_winners = locale, date_style, has_winners
        (self.date, self.game, self.player, self.players, self.score, self.scores, self.winner, *rest) = (
            WORDS[locale].split("|")
        )
        self.yes, self.no, self.play_id, self.place = rest

    def number(self, value):
        return "" if value is None else format_decimal(value, locale=self.locale)

    def cells(self, layout, play, everyone):
        """The play's rows, each as headings with their cells."""
        winner = [(self.winner, play.winner)] if self.has_winners else []
        if layout == "rows":
            return [
                [(self.player, name), (self.score, self.number(score))]
                + [(self.winner, self.yes if name == play.winner else self.no)] * self.has_winners
                for name, score in play.scores.items()
            ]
        if layout == "columns":
            return [[(name, self.number(play.scores.get(name))) for name in everyone] + winner]
        if layout == "lists":
            scores = "; ".join(map(self.number, play.scores.values()))
            return [[(self.players, ", ".join(play.scores)), (self.scores, scores), *winner]]
        names = (
            sorted(play.scores, key=play.scores.get, reverse=True)
            if layout == "places"
            else list(play.scores)
        )
        row = []
        for seat, name in enumerate([*names, "", ""][:4], 1):
            heads = f"{self.player} {seat}", f"{self.score} {seat}"
            if layout == "places":
                heads = self.place.format(seat, ["st", "nd", "rd", "th"][seat - 1]), self.score
            row += zip(heads, (name, self.number(play.scores.get(name))), strict=True)
        return [row + winner * (layout != "places")]

    def text(self, layout, plays, one_game, extras, has_ids):
        everyone = list(dict.fromkeys(name for play in plays for name in play.scores))
        rows = []
        for number, play in enumerate(plays, 1):
            day = (
                play.day.isoformat()
                if self.date_style == "iso"
                else format_date(play.day, self.date_style, self.locale)
            )
            start = (
                [(self.play_id, number)] * has_ids
                + [(self.date, day)]
                + [(self.game, play.title)] * (not one_game)
            )
            values = {
                "id": 170_000 + 1_111 * TITLES.index(play.title),
                "year": 1990 + 7 * TITLES.index(play.title),
                "figure": self.number(median(play.scores.values())),
                "mark": self.yes if number % 2 else self.no,
                "note": ["", "a long one", 'so "close"; again'][number % 3],
            }
            before, after = (
                [(h, values[kind]) for kind, h, first in extras if first == side] for side in (True, False)
            )
            rows += [start + before + own + after for own in self.cells(layout, play, everyone)]
        output = io.StringIO()
        writer = csv.writer(output, delimiter="," if self.locale == "en_US" else ";")
        writer.writerows([[heading for heading, _ in rows[0]], *([cell for _, cell in row] for row in rows)])
        return output.getvalue(), everyone


def could_be_told_apart(plays):
    """With a row for each player and no ids, nothing at all may show where one table ends."""
    return len({(play.day, play.title) for play in plays}) == len(plays)


EXTRA_COLUMNS = st.lists(
    st.sampled_from(sorted(EXTRAS)).flatmap(
        lambda kind: st.tuples(st.just(kind), st.sampled_from(EXTRAS[kind]), st.booleans())
    ),
    unique_by=lambda extra: extra[0],
)


@pytest.mark.parametrize("locale", WORDS)
@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=20, phases=["generate"])
@given(
    some_plays(),
    st.sampled_from(["iso", "short", "medium", "long", "full"]),
    st.booleans(),
    EXTRA_COLUMNS,
    st.booleans(),
)
def test_a_sheet_comes_in_exactly_or_is_refused_and_with_flags_exactly(
    layout, locale, drawn, date_style, has_winners, extras, has_ids
):
    plays, one_game = drawn
    has_ids |= layout == "rows" and not has_winners and not could_be_told_apart(plays)
    text, everyone = Writer(locale, date_style, has_winners).text(layout, plays, one_game, extras, has_ids)
    game = ["--game", one_game] if one_game else []
    flags = [
        *("--dates", "mdy" if locale == "en_US" else "dmy"),
        *("--rows", "together"),
        *("--decimal", "point" if locale == "en_US" else "comma"),
        *(
            ("--players", ",".join(everyone), "--cells", "points")
            if layout == "columns"
            else ("--others", "ignore")
        ),
    ]
    expected = [(play.day.isoformat(), play.title, play.scores, [play.winner]) for play in plays]

    def imported(text, *flags):
        with TemporaryDirectory() as folder, commands.living_in(folder):
            (file := Path(folder) / "plays.csv").write_text(text, encoding="utf-8", newline="")
            run = companion("import", file, *game, *flags)
            found = [
                (
                    x.started[:10],
                    x.title,
                    dict(zip(x.players, x.totals, strict=True)),
                    x.winners,
                )
                for x in commands.plays()
            ]
        assert found == ([] if run.returncode else expected), (text, run.stdout)
        assert not run.returncode or " --" in run.stderr, (text, run.stderr)
        return run

    imported(text)
    if layout == "rows" and not could_be_told_apart(plays):
        text, _ = Writer(locale, date_style, has_winners).text(layout, plays, one_game, extras, True)
    assert imported(text, *flags).stderr == "", text


TABLES = st.dictionaries(st.sampled_from(NAMES[:5]), st.integers(0, 30), min_size=2, max_size=4)


@settings(max_examples=40)
@given(st.lists(TABLES, min_size=2, max_size=6))
def test_with_nothing_between_the_plays_each_that_is_not_doubted_is_a_true_one(tables):
    rows = [
        f"Go,{name},{score},{int(score == max(table.values()))}"
        for table in tables
        for name, score in table.items()
    ]
    with TemporaryDirectory() as folder, commands.living_in(folder):
        (file := Path(folder) / "plays.csv").write_text("\n".join(["game,player,score,won", *rows]), "utf-8")
        (report,) = commands.answer("import", file, "--rows=by-winners").files
        doubted = {int(re.match(r"match (\d+)", doubt)[1]) for doubt in report.doubts}
        trusted = [play for play in commands.plays() if play.number not in doubted]
    assert all(dict(zip(play.players, play.totals, strict=True)) in tables for play in trusted)
