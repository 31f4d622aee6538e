"""Any other game: a pad of rounds, and a buzzer that re-arms itself."""

from collections.abc import Mapping
from typing import ClassVar

from scoring import limits
from scoring.game import Game
from scoring.games.any_game import announcements, controls, offers, pad, rules, view
from scoring.games.any_game.moves import MOVES
from scoring.games.any_game.state import LOWEST_WINS, NO_BUZZER, State
from scoring.moves import Move
from scoring.pad import Pad
from scoring.scorekeeping.figures import summed

REMINDER = """\
A pad for whatever else is on the shelf, with a buzzer if you want one.

Type a player's points and Enter, as a number or a sum such as 2*(4+1)/2. The
pad moves on to the next player, and a full row closes the round. The arrows
go back to any figure; start with + to add to it.

Finish when you like. The highest total wins and tied leaders all win, or you
name the result: a player, a team, everyone or nobody. The menu makes teams.

The first press wins a race. The buzzer re-arms itself after two quiet
seconds. If the winner answers wrongly, pass the win to the next presser."""


class AnyGame(Game[State]):
    name, title = "any-game", "Any game"
    player_counts = range(1, limits.PLAYERS + 1)
    house_rules: ClassVar[Mapping[str, str]] = {
        LOWEST_WINS: "the lowest total wins",
        NO_BUZZER: "a press does nothing",
    }
    moves = MOVES
    reminder = REMINDER
    takes_newcomers = True
    scene, blocks = staticmethod(view.scene), staticmethod(view.blocks)
    react, actions = staticmethod(controls.react), staticmethod(offers.actions)

    @property
    def highest_wins(self) -> bool:
        return LOWEST_WINS not in self.rules

    def start(self) -> State:
        return State()

    def apply(self, state: State, move: Move) -> State:
        return rules.apply(self.players, state, move)

    def footing(self, state: State) -> object:
        return state.round, state.open, state.teams, state.finished

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        return state.round

    def pad(self, state: State) -> Pad:
        scores, table = pad.scores(self.players, state), {"round": state.round}
        if state.named is not None:
            return Pad(self.name, scores, True, state.named, table=table, named=True)
        winners = pad.leaders(self.players, self.rules, scores) if state.finished else ()
        return Pad(self.name, scores, state.finished, winners, table=table)

    def totals(self, state: State) -> tuple[float, ...]:
        return state.teams.totals(self.players, summed(state.earned, state.open))

    def rematch_moves(self, state: State) -> tuple[Move, ...]:
        return state.teams.moves(self.players)

    def announce(self, before: State, move: Move, after: State) -> str:
        return announcements.announce(self.players, before, move)
