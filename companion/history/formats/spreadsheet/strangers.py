"""Signs that a column of numbers, under an unknown heading, is no player's. Each leads to a question."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean, median

from companion.history.formats.cells import read_score
from companion.history.formats.spreadsheet.grid import Sheet
from companion.history.formats.spreadsheet.words import may_be_a_name, names_in, player_in
from companion.history.summary import key_of

_ROWS_WEIGHED, _PAIRS_WEIGHED = 500, 2_000_000  # each number is compared with all others in its row
_UNLIKELY = 0.01  # for a player's luck


@dataclass(frozen=True)
class _Play:
    game: str
    winners: set[str]
    numbers: dict[int, float]  # by column


def strangers(sheet: Sheet, columns: list[int], games: list[str], winners: list[str]) -> dict[int, str]:
    """Those of the columns that may be no player's, each with the reason. Whoever has won is a player."""
    keys = {index: key_of(player_in(sheet.headings[index])) for index in columns}
    have_won = {key_of(name) for cell in set(winners) for name in (cell, *names_in(cell))}
    rows = sheet.rows[: min(_ROWS_WEIGHED, _PAIRS_WEIGHED // len(columns) ** 2)]
    plays = [
        _Play(
            key_of(game),
            set(map(key_of, names_in(winner))),
            {n: total for n in columns if (total := read_score(row.cells[n], ".").total) is not None},
        )
        for row, game, winner in zip(rows, games, winners, strict=False)
    ]
    filled = [index for index, cells in enumerate(sheet.filled) if cells]
    runs: list[list[int]] = []
    for before, index in pairwise([-1, *filled]):
        if index in keys:
            runs += [] if before in keys and all(sheet.headings[before:index]) else [[]]
            runs[-1].append(index)
    block = max(runs, key=lambda run: (sum(keys[index] in have_won for index in run), len(run)), default=[])
    firsts = {keys[index]: index for index in columns[::-1]}
    reasons = {index: "is that player's second column" for index in columns if firsts[keys[index]] != index}
    for index in (index for index in columns if keys[index] not in have_won):
        if not may_be_a_name(sheet.headings[index]):
            reasons[index] = "does not look like a name"
        elif index not in block and len(block) > 1:
            reasons[index] = "stands apart from the players"
        elif _is_a_part(keys[index], set(keys.values())):
            reasons[index] = "may be a part of a player's score"
        elif reason := _oddity(index, keys[index], plays) or _ill_luck(index, plays, keys):
            reasons[index] = reason
    return reasons


def _is_a_part(name: str, names: set[str]) -> bool:
    """'Ana eggs' is, beside 'Ana', or beside both 'Ana birds' and 'Ben eggs'."""
    own, others = name.split(), [other.split() for other in names - {name}]
    if len(own) < 2:
        return False
    return any([word] in others for word in own) or all(
        any(word in other for other in others) for word in own
    )


def _oddity(index: int, name: str, plays: list[_Play]) -> str:
    own = [play for play in plays if index in play.numbers]
    values = [play.numbers[index] for play in own]
    met = [(play.numbers[index], [v for n, v in play.numbers.items() if n != index]) for play in own]
    if not (rest := [other for _, others in met for other in others]):
        return ""
    if all(1900 <= value <= 2100 for value in values) and not 900 <= median(rest) <= 4000:
        return "may hold years"
    if all(value > 50 * max([200, *map(abs, others)]) for value, others in met):
        return "may hold ids"
    # Of two columns, either could be the odd one.
    if not (met := [(value, others) for value, others in met if len(others) > 1]):
        return ""
    is_evident = len(met) > 1 or name.endswith("s") or name == "max"  # one row is enough for a likely word
    if all(abs(value) > 5 * max(2, *map(abs, others)) for value, others in met):
        return "has far larger numbers than the others"
    if is_evident and all(0 <= 3 * value < min(others) for value, others in met):
        return "has far smaller numbers than the others"
    if len(values) > 2 and all(after - before == 1 for before, after in pairwise(values)):
        return "counts the rows"
    if len(met) > 2 and set(values) <= {0, 1} and max(rest) > 3:
        return "may hold yes and no"
    by_game = defaultdict(set)
    for play in own:
        by_game[play.game].add(play.numbers[index])
    if len(own) - len(by_game) > 1 and all(len(seen) == 1 for seen in by_game.values()):
        return "never changes within a game"
    formulas: tuple[Callable[[list[float]], float], ...] = (
        sum,
        max,
        min,
        mean,
        len,
        lambda x: max(x) - min(x),
    )
    if is_evident and any(all(value == formula(others) for value, others in met) for formula in formulas):
        return "may be worked out from the others"
    return ""


def _ill_luck(index: int, plays: list[_Play], keys: dict[int, str]) -> str:
    """It has never won. That is suspect if it should have, or if it always comes out at one end."""
    met = [play for play in plays if index in play.numbers and len(play.numbers) > 2]
    winless, at_an_end, is_outdone = 1.0, 1.0, False
    ends = set()
    for play in met:
        value, others = play.numbers[index], [v for n, v in play.numbers.items() if n != index]
        winning = [v for n, v in play.numbers.items() if keys[n] in play.winners]
        if winning:
            winless *= 1 - 1 / len(play.numbers)
            is_outdone |= max(others) == max(winning) < value and min(others) < max(others)
        at_an_end /= len(play.numbers)
        ends.add("high" if value >= max(others) else "low" if value <= min(others) else "")
    if is_outdone:
        return "has the highest number in a play that another wins"
    if winless < _UNLIKELY:
        return "never wins"
    if ends in ({"high"}, {"low"}) and at_an_end < _UNLIKELY / 2:
        return f"always has the {ends.pop()}est number"
    return ""
