"""What a press means in any game, and what is offered."""

from collections.abc import Iterator
from functools import partial

from scoring.actions import Action, Answers, confirmed
from scoring.arithmetic import SUM_KEYS
from scoring.games.any_game.moves import Buzz, Points, Score
from scoring.games.any_game.state import State
from scoring.inputs import Input, Reaction, Situation, Won, play
from scoring.moves import End


def react(now: Situation[State], happened: Input) -> Reaction:
    return play(Buzz(seat=happened.seat)) if isinstance(happened, Won) else Reaction()


def actions(now: Situation[State]) -> Iterator[Action]:
    for seat in now.players.seats:
        yield Action(f"points:{seat}", "Points", partial(_points, now, seat), str(seat + 1), seat)
    if (caller := now.state.caller) is not None:
        yield Action("point", f"+1 {now.players[caller]}", Points(seat=caller, working="1"), "space")
    yield Action("score", "Next round", Score(), "n")
    yield Action("finish", "Finish", confirmed("Finish the match as it stands?", "Finish", End()), "f")


def _points(now: Situation[State], seat: int, ask: Answers) -> Reaction:
    working = ask.words(f"Points for {now.players[seat]}, or a sum such as 3+6-2", keypad=SUM_KEYS)
    return play(Points(seat=seat, working=working)) if working else Reaction()
