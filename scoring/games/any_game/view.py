"""What the table shows in any game."""

from collections.abc import Iterator

from scoring.games.any_game.state import State
from scoring.inputs import Situation
from scoring.views.blocks import Block, ScorePad
from scoring.views.scene import Call, RacePolicy, Scene


def scene(now: Situation[State]) -> Scene:
    call = None if now.state.caller is None else Call(now.state.caller, "FIRST")
    return Scene("Press to buzz in", f"Round {now.state.round}", race=RacePolicy(), call=call)


def blocks(now: Situation[State]) -> Iterator[Block]:
    yield ScorePad()
