"""The statistics as tables of text cells and runs to plot, which the terminal and the HTML page lay out."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.exports.listings import figure
from companion.store.statistics import Form, GameFigures, GameStatistics, Standing, Statistics

EXPECTED = "Expected is the win rate of pure chance: in each play, the winners' share of the seats."


class Table(NamedTuple):
    title: str
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    worded: tuple[int, ...] = (0,)  # the columns that hold names; the others hold numbers


def game_title(game: GameFigures) -> str:
    return game.title if game.highest_wins else f"{game.title} (lowest wins)"


def overall_table(statistics: Statistics) -> Table:
    rows = [
        [row.player, str(row.games), str(row.played), str(row.wins), *_rates(row.win_rate, row.expected_rate)]
        for row in statistics.overall()
    ]
    return Table("All games", ["player", "games", "played", "wins", "win rate", "expected", "+/-"], rows)


def games_table(statistics: Statistics) -> Table:
    rows = [
        [
            game_title(game),
            str(game.played),
            figure(game.average, 1),
            figure(game.record),
            game.record_holder or "",
            game.record_date or "",
        ]
        for game in (each.figures for each in statistics.games)
    ]
    return Table("Games", ["game", "played", "average", "record", "held by", "since"], rows, (0, 4, 5))


def game_facts(game: GameFigures) -> list[str]:
    facts = []
    if game.record is not None:
        facts.append(f"Record: {figure(game.record)}, by {game.record_holder} ({game.record_date}).")
        to_win = (
            "" if game.winning_average is None else f", and {figure(game.winning_average, 1)} for a winner"
        )
        facts.append(f"Average: {figure(game.average, 1)}{to_win}.")
    if game.minutes:
        facts.append(f"A play takes {game.minutes} minutes.")
    return facts


def standings_table(game: GameStatistics) -> Table:
    """Columns that would be empty are left out."""
    standings = game.standings
    heads = ["player", "played", "wins", "win rate", "expected", "+/-"]
    rows = [[s.player, str(s.played), str(s.wins), *_rates(s.win_rate, s.expected_rate)] for s in standings]

    def add(head: str, cells: list[str]) -> None:
        heads.append(head)
        for row, cell in zip(rows, cells, strict=True):
            row.append(cell)

    if any(s.best is not None for s in standings):
        add("average", [figure(s.average, 1) for s in standings])
        add("best", [figure(s.best) for s in standings])
    if any(s.races_won for s in standings):
        add("races", list(map(_races, standings)))
    if any(s.left for s in standings):
        add("left", [figure(s.left or None) for s in standings])
    if any(s.joined for s in standings):
        add("joined", [figure(s.joined or None) for s in standings])
    return Table(game_title(game.figures), heads, rows)


def duels_table(statistics: Statistics, game: GameStatistics) -> Table:
    rows = [
        [duel.player, duel.opponent, str(duel.ahead), str(duel.behind), str(duel.level)]
        for duel in statistics.head_to_head(game)
    ]
    return Table("", ["head to head", "against", "ahead", "behind", "level"], rows, (0, 1))


def runs(rates: list[float], count: int) -> list[list[float]]:
    """The rates in so many even runs. Where there are fewer rates than runs, they repeat."""
    edges = [step * len(rates) // count for step in range(count + 1)]
    return [rates[start : max(start + 1, end)] for start, end in pairwise(edges)]


def first_and_last_day(form: Form) -> tuple[str, str]:
    return f"{form.dates[0].astimezone():%Y-%m-%d}", f"{form.dates[-1].astimezone():%Y-%m-%d}"


def _rates(won: float | None, expected: float | None) -> list[str]:
    if won is None or expected is None:
        return ["-", "-", "-"]
    actual, due = round(100 * won), round(100 * expected)
    return [f"{actual}%", f"{due}%", "0" if actual == due else f"{actual - due:+}"]


def _races(standing: Standing) -> str:
    if standing.photo_finishes:
        return f"{standing.races_won} ({standing.photo_finishes} close)"
    return figure(standing.races_won or None)
