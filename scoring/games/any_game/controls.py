"""What a press means in any game."""

from scoring.games.any_game.state import State
from scoring.inputs import Input, Reaction, Situation, Won, play
from scoring.scorekeeping.moves import Buzz


def react(now: Situation[State], happened: Input) -> Reaction:
    return play(Buzz(seat=happened.seat)) if isinstance(happened, Won) else Reaction()
