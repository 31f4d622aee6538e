"""Any other game: a buzzer that re-arms itself, and a pad of rounds."""

from collections.abc import Mapping
from typing import ClassVar

from scoring.game import Game
from scoring.games.any_game import announcements, controls, rules, view
from scoring.games.any_game.moves import MOVES
from scoring.games.any_game.state import State
from scoring.moves import Move
from scoring.pad import Pad, best_seats

REMINDER = """\
A buzzer and a pad, for quizzes and whatever else is on the shelf.

The first press wins the race. The buzzer re-arms itself after two quiet
seconds. If the winner answers wrongly, pass the win to the next presser.

Add points as a number or a sum, such as 3+6-2 or 2*(4+1). Close a round to
start a new row on the pad, and end the match when you like: the highest total
wins, and tied leaders all win."""


class AnyGame(Game[State]):
    name, title = "any-game", "Any game"
    player_counts = range(1, 9)
    house_rules: ClassVar[Mapping[str, str]] = {"lowest-wins": "the lowest total wins"}
    moves = MOVES
    reminder = REMINDER
    scene, blocks = staticmethod(view.scene), staticmethod(view.blocks)
    react, actions = staticmethod(controls.react), staticmethod(controls.actions)

    @property
    def highest_wins(self) -> bool:
        return "lowest-wins" not in self.rules

    def start(self) -> State:
        return State((None,) * len(self.players))

    def apply(self, state: State, move: Move) -> State:
        return rules.apply(state, move)

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        return state.round

    def pad(self, state: State) -> Pad:
        scores = self.scores([list(filter(None, own)) for own in zip(*state.closed, state.open, strict=True)])
        sign = 1 if self.highest_wins else -1
        winners = best_seats([sign * score.total for score in scores]) if state.finished else ()
        return Pad(self.name, scores, state.finished, winners, table={"round": state.round})

    def announce(self, before: State, move: Move, after: State) -> str:
        return announcements.announce(self.players, before, move)
