"""What each move does in any game."""

from dataclasses import replace

from scoring import limits
from scoring.games.any_game.state import State
from scoring.moves import Arm, End, Move
from scoring.players import Players
from scoring.refusal import Refusal
from scoring.scorekeeping.figures import summed, written
from scoring.scorekeeping.moves import Buzz, Points, Rewrite, Score, Team, Winner


def apply(players: Players, state: State, move: Move) -> State:
    match move:
        case Rewrite(round=int(number)) if number != state.round:
            if not 1 <= number < state.round:
                raise Refusal("no-such-round", f"There is no round {number}; this is round {state.round}")
            old = state.figures(number)
            new = written(old, number, move)
            earned = summed(summed(state.earned, old, -1), new)
            return replace(state, closed=state.closed.with_item(number - 1, new), earned=earned)
        case Points() | Rewrite():
            return replace(state, open=written(state.open, state.round, move), last_written=move.seat)
        case Buzz() | Arm():
            return replace(state, caller=move.seat, buzzer_used=True)
        case Score():
            if state.round > limits.ROUNDS:
                raise Refusal("limit", f"A match can have {limits.ROUNDS:,} rounds at most")
            closed, earned = state.closed.plus(state.open), summed(state.earned, state.open)
            return replace(state, open={}, closed=closed, earned=earned, last_written=-1, caller=None)
        case Team():
            return replace(state, teams=state.teams.changed(move, players))
        case Winner():
            return replace(state, finished=True, named=state.teams.winners(move, players))
        case _:
            assert isinstance(move, End)
            return replace(state, finished=True)
