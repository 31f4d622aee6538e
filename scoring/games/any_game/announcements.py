"""What a move did, in words for the screen and the voice."""

from scoring.arithmetic import evaluate
from scoring.games.any_game.moves import Points, Score
from scoring.games.any_game.state import State
from scoring.moves import Move
from scoring.players import Players


def announce(players: Players, before: State, move: Move) -> str:
    if isinstance(move, Points):
        return f"{players[move.seat]} scores {evaluate(move.working)}."
    return f"Round {before.round} is closed." if isinstance(move, Score) else ""
