"""Wheedle: trade at once, call STOP, count majorities."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from scoring.cards import Box
from scoring.game import Game
from scoring.games.wheedle import controls, rules, view
from scoring.games.wheedle.demo import demo_script
from scoring.games.wheedle.pictures import PICTURES
from scoring.games.wheedle.rules import COPIES, MOVES, Score, State
from scoring.inputs import Moment, Situation
from scoring.moves import Move
from scoring.pad import Pad, best_seats

REMINDER = """\
Everyone trades at once, with each other or with the centre card. Call STOP
when each good in your hand is a majority. One round for each player.

  more than half of a good     1 a card
  all of a good                2 a card
  the centre card's good      −1 a card, and nothing else
  a true STOP  +5              a false STOP  −5

5 each: Bricks, Grain, Wood. 7: Sheep, Fish, Piglets, Coffee. 9: Herbs, Gold.

Our rulings: a majority of the centre's good keeps a STOP true. After a false
STOP the goods still score. STOP with no cards earns 0. Cards that score
nothing may be skipped, except the STOP caller's. Tied leaders all win."""


class Wheedle(Game[State]):
    name, title = "wheedle", "Wheedle"
    player_counts = range(3, 7)
    house_rules: ClassVar[Mapping[str, str]] = {
        rules.STRICT_STOP: "holding the centre's good makes a STOP false"
    }
    moves = MOVES
    box, pictures = Box(COPIES), PICTURES
    reminder = REMINDER
    scene, blocks = staticmethod(view.scene), staticmethod(view.blocks)
    react, actions = staticmethod(controls.react), staticmethod(controls.actions)
    mends, open_round = staticmethod(controls.mends), staticmethod(controls.open_round)
    demo = staticmethod(demo_script)

    def photo_subject(self, now: Situation[State], seat: int) -> str | None:
        return controls.photo_subject(now, seat)

    def start(self) -> State:
        return State(lines=((),) * len(self.players), starters=tuple(self.players.seats))

    def apply(self, state: State, move: Move) -> State:
        return rules.apply(self.players, self.rules, state, move)

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        return state.scored + 1

    def setup(self) -> str:
        return view.how_to_deal(self.players)

    def reseated(self, state: State) -> State:
        return rules.without_leavers(self.players, state)

    def pad(self, state: State) -> Pad:
        scores = self.scores(state.lines)
        winners = (
            best_seats([score.total for score in scores], self.players.present) if state.finished else ()
        )
        table = {
            "round": state.round,
            "starter": self.players[state.starter],
            "phase": "finished" if state.finished else state.phase,
            "stop": None if state.stopper is None else self.players[state.stopper],
            "centre": state.centre,
            "hands": {name: state.hand(seat) for seat, name in enumerate(self.players)},
        }
        return Pad(self.name, scores, state.finished, winners, state.warnings, table)

    def sequel(self, state: State, moment: Moment) -> Move | None:
        is_in = state.done.issuperset(self.players.present) and state.short_caller(self.players) is None
        return Score() if state.scorable and is_in else None

    def cards_entered(self, state: State, seat: int) -> Sequence[tuple[str, str]]:
        return [(card.face, card.tag) for card in state.cards if card.seat == seat]

    def cards_shared(self, state: State) -> Sequence[tuple[str, str]]:
        return [("the centre", card.tag) for card in state.cards if card.seat is None]

    def announce(self, before: State, move: Move, after: State) -> str:
        return view.announce(self.players, before, move, after)
