"""What a move did, in words for the screen and the voice."""

from scoring.arithmetic import evaluate
from scoring.games.any_game.state import State
from scoring.moves import Move
from scoring.players import Players
from scoring.scorekeeping.moves import NOTHING, Points, Rewrite, Score, Team


def announce(players: Players, before: State, move: Move) -> str:
    match move:
        case Points():
            return f"{before.teams.name_of(move.seat) or players[move.seat]} scores {evaluate(move.working)}."
        case Rewrite():
            figure = NOTHING if move.working == NOTHING else evaluate(move.working)
            return f"{players[move.seat]} now has {figure} in round {move.round or before.round}."
        case Score():
            return f"Round {before.round} is closed."
        case Team():
            return f"{move.name}: {players.listed(move.members) or 'nobody'}."
    return ""
