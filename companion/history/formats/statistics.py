"""The statistics as tables and plots, as lines of text, and as JSON."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import pairwise
from typing import Any

from rich.cells import cell_len, set_cell_size

from companion.history.formats.text import figure
from companion.history.statistics import FORM_PLAYS, Form, GameFigures, GameStatistics, Standing, Statistics
from companion.history.summary import key_of
from companion.plots import Curve, Plot, text_plot
from scoring.text import plural, printable

_POINTS_PLOTTED, _PLAYERS_IN_A_MATRIX = 120, 12
EXPECTED = "Expected is the win rate of pure chance: in each play, the winners' share of the seats."


@dataclass(frozen=True)
class Table:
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
    """A matrix of those who met most often. With a chosen player it is one row, with every opponent."""
    cells: dict[tuple[str, str], str] = {}
    meetings: Counter[str] = Counter()
    for duel in statistics.head_to_head(game):
        level = f"–{duel.level}" if duel.level else ""
        cells[duel.player, duel.opponent] = f"{duel.ahead}–{duel.behind}{level}"
        cells[duel.opponent, duel.player] = f"{duel.behind}–{duel.ahead}{level}"
        meetings.update(dict.fromkeys((duel.player, duel.opponent), duel.ahead + duel.behind + duel.level))
    players = sorted(meetings, key=lambda player: (-meetings[player], key_of(player)))
    title = "Head to head: how often the row finished ahead of the column, behind it, and level"
    if statistics.player:
        own = [player for player in players if key_of(player) == key_of(statistics.player)]
        down, across = own, [player for player in players if player not in own]
    else:
        down = across = players[:_PLAYERS_IN_A_MATRIX]
        if players[_PLAYERS_IN_A_MATRIX:]:
            title += f", for the {_PLAYERS_IN_A_MATRIX} who met most"
    rows = [[one, *(cells.get((one, other), "·") for other in across)] for one in down]
    return Table(title, ["player", *across], rows)


def form_plot(form: Form) -> Plot:
    """A point for each play, or in a long history for the mean of a run of plays."""
    count = min(len(form.dates), _POINTS_PLOTTED)
    edges = [step * len(form.dates) // count for step in range(count + 1)]

    def percentages(rates: list[float]) -> list[float]:
        return [100 * sum(rates[start:end]) / (end - start) for start, end in pairwise(edges)]

    expected = Curve(percentages(form.expected_rates), "#777777", dashes="4 3")
    won = Curve(percentages(form.win_rates), "#0072b2", "●")
    days = f"{form.dates[0].astimezone():%Y-%m-%d} to {form.dates[-1].astimezone():%Y-%m-%d}"
    return Plot([expected, won], 0, 100, days, "%")


def _rates(won: float | None, expected: float | None) -> list[str]:
    if won is None or expected is None:
        return ["-", "-", "-"]
    actual, due = round(100 * won), round(100 * expected)
    return [f"{actual}%", f"{due}%", "0" if actual == due else f"{actual - due:+}"]


def _races(standing: Standing) -> str:
    if standing.photo_finishes:
        return f"{standing.races_won} ({standing.photo_finishes} close)"
    return figure(standing.races_won or None)


GAMES_IN_FULL = 6
_NARROWEST_NAME, _WIDEST_NAME, _WIDEST_HEAD = 8, 40, 12
_PLOT_ROWS = 12


def statistics_lines(statistics: Statistics, width: int, more: str) -> list[str]:
    """`more` says how to see one game, for when there are too many to show each in full."""
    games, selection = statistics.games, str(statistics.selection)
    if not games:
        return [f"No finished play fits: {selection}." if selection else "No match is finished yet."]
    sections = [[plural(statistics.played, "play") + (selection and f": {selection}")]]
    if statistics.player:
        sections += [
            [f"{player}'s form", *_form_lines(form, width)]
            for player, form in statistics.form([statistics.player]).items()
            if len(form.dates) > 1
        ]
    if len(games) > 1:
        for table in (overall_table(statistics), games_table(statistics)):
            sections.append([table.title, *table_lines(table, width)])
    if len(games) > GAMES_IN_FULL:
        sections.append([f"  {more}"])
    else:
        sections += [_game_lines(statistics, game, width) for game in games]
    sections.append(_indented(EXPECTED, width))
    lines = [line for section in sections for line in ("", *section)][1:]
    return list(map(printable, lines))


def _game_lines(statistics: Statistics, game: GameStatistics, width: int) -> list[str]:
    standings, duels = standings_table(game), duels_table(statistics, game)
    lines = [standings.title, *(f"  {fact}" for fact in game_facts(game.figures))]
    lines += table_lines(standings, width)
    return [*lines, "", *_indented(duels.title, width), *_matrix_lines(duels, width)] if duels.rows else lines


def _indented(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, max(width, 40), initial_indent="  ", subsequent_indent="  ")


def _matrix_lines(matrix: Table, width: int) -> list[str]:
    """In as many blocks of columns as the width calls for."""
    heads = [_fitted(head, _WIDEST_HEAD).rstrip() for head in matrix.heads]
    widths = [2 + max(map(cell_len, column)) for column in zip(heads, *matrix.rows, strict=True)]
    step = max(1, (width - min(widths[0], _WIDEST_HEAD + 2)) // max(widths[1:]))
    lines = []
    for first in range(1, len(heads), step):
        head, *rows = ([row[0], *row[first : first + step]] for row in (heads, *matrix.rows))
        lines += ["", *table_lines(Table("", head, rows), width)]
    return lines[1:]


def table_lines(table: Table, width: int) -> list[str]:
    if not table.rows:
        return []
    cells = [table.heads, *table.rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for column in table.worded:
        widths[column] = min(widths[column], _WIDEST_NAME)
    while sum(widths) + 2 * len(widths) > width:
        widest = max(table.worded, key=widths.__getitem__)
        if widths[widest] <= _NARROWEST_NAME:
            break
        widths[widest] -= 1
    return [
        "".join(
            "  "
            + (
                _fitted(text, widths[column])
                if column in table.worded
                else " " * (widths[column] - cell_len(text)) + text
            )
            for column, text in enumerate(row)
        ).rstrip()
        for row in cells
    ]


def _fitted(name: str, width: int) -> str:
    return set_cell_size(name, width) if cell_len(name) <= width else set_cell_size(name, width - 1) + "…"


def _form_lines(form: Form, width: int) -> list[str]:
    rows = text_plot(form_plot(form), max(32, min(width - 2, 100)), _PLOT_ROWS)
    legend = f"      ● marks the win rate over up to {FORM_PLAYS} plays; the other line is the expected"
    return [*(f"  {row.plain}".rstrip() for row in rows), legend]


def statistics_json(statistics: Statistics) -> dict[str, list[dict[str, Any]]]:
    forms = statistics.form([statistics.player] if statistics.player else [])
    games = sorted(statistics.games, key=lambda game: game.figures.game)
    duels = (duel for game in games for duel in statistics.head_to_head(game))
    return {
        "standings": [asdict(standing) for game in games for standing in game.standings],
        "head_to_head": list(map(asdict, duels)),
        "overall": [asdict(row) for row in statistics.overall()],
        "games": [asdict(game.figures) for game in games],
        "form": [
            {"date": date.isoformat(), "win_rate": won, "expected_rate": expected}
            for form in forms.values()
            for date, won, expected in zip(form.dates, form.win_rates, form.expected_rates, strict=True)
        ],
    }
