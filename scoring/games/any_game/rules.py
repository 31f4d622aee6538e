"""What each move does in any game."""

from dataclasses import replace

from scoring import limits
from scoring.arithmetic import evaluate, within_limit
from scoring.games.any_game.moves import Buzz, Points, Score
from scoring.games.any_game.state import State
from scoring.moves import Arm, End, Move
from scoring.pad import PadLine
from scoring.refusal import Refusal

_LABEL_LENGTH = 60


def apply(state: State, move: Move) -> State:
    match move:
        case Points():
            row = list(state.open)
            row[move.seat] = _add(row[move.seat], state.round, move.working)
            return replace(state, open=tuple(row))
        case Buzz() | Arm():
            return replace(state, caller=move.seat)
        case Score():
            if state.round > limits.ROUNDS:
                raise Refusal("limit", f"A match can have {limits.ROUNDS:,} rounds at most")
            return State((None,) * len(state.open), (*state.closed, state.open))
        case _:
            assert isinstance(move, End)
            return replace(state, finished=True)


def _add(line: PadLine | None, number: int, working: str) -> PadLine:
    """One line a round; when its working grows too long, the earlier part becomes its sum."""
    if line is None:
        return PadLine(number, working, evaluate(working))
    earlier = line.label if len(line.label) <= _LABEL_LENGTH else str(line.points)
    sign = "" if working[0] in "+-−" else "+"
    return PadLine(number, f"{earlier} {sign}{working}", within_limit(line.points + evaluate(working)))
