"""The totals, and who leads."""

from collections.abc import Collection, Sequence

from scoring.games.any_game.state import LOWEST_WINS, State
from scoring.pad import PlayerScore, best_seats
from scoring.players import Players


def scores(players: Players, state: State) -> tuple[PlayerScore, ...]:
    rounds = (*state.closed, state.open)
    lines = {seat: [figures[seat] for figures in rounds if seat in figures] for seat in players.seats}
    return state.teams.scores(players, lines)


def leaders(players: Players, rules: Collection[str], scored: Sequence[PlayerScore]) -> tuple[int, ...]:
    sign = -1 if LOWEST_WINS in rules else 1
    return best_seats([sign * score.total for score in scored], players.present)
