"""Wheedle: trade at once, call STOP, count majorities."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from scoring.cards import Box
from scoring.game import Game
from scoring.games.wheedle import gestures
from scoring.games.wheedle.goods import COPIES, goods_lines, stop_line
from scoring.games.wheedle.moves import Centre, CentreCard, Count, Deal, Done, Hand, HandCard, Score, Stop
from scoring.games.wheedle.state import Seen, State
from scoring.inputs import Input, Moment, Reaction, Scene
from scoring.moves import Arm, End, Move
from scoring.pad import Pad, best_seats
from scoring.refusal import Refusal
from scoring.words import listed

if TYPE_CHECKING:
    from scoring.script import Script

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
    house_rules: ClassVar[Mapping[str, str]] = {"strict-stop": "holding the centre's good makes a STOP false"}
    moves = (Deal, Stop, Centre, Hand, Score, Count, HandCard, CentreCard, Done)
    box = Box(COPIES)
    reminder = REMINDER

    @classmethod
    def demo(cls) -> "Script":
        from scoring.games.wheedle.demo import demo_script

        return demo_script()

    def start(self) -> State:
        return State(lines=((),) * len(self.players))

    def apply(self, state: State, move: Move) -> State:
        match move:
            case Deal() if state.phase == "counting":
                raise Refusal(
                    "out-of-phase", "This round is being counted: score it, or undo, before dealing"
                )
            case Deal() | Arm():
                return replace(state, phase="trading", stopper=None, done=frozenset())
            case Stop():
                return replace(state, phase="counting", stopper=move.seat)
            case Centre():
                return state.recount(lambda card: card.seat is None, [Seen(move.good, None)])
            case CentreCard():
                centre = Seen(move.good, None, move.tag)
                return state.recount(lambda card: card.seat is None or card.tag == move.tag, [centre])
            case HandCard():
                state = state.recount(
                    lambda card: card.tag == move.tag, [Seen(move.good, move.seat, move.tag)]
                )
                return replace(state, done=state.done - {move.seat})
            case Hand() | Count():
                named = COPIES if isinstance(move, Hand) else dict(move.cards)
                typed = [Seen(good, move.seat) for good, count in move.cards for _ in range(count)]
                return state.recount(lambda card: card.seat == move.seat and card.good in named, typed)
            case Done():
                return replace(state, phase="counting", done=state.done | {move.seat})
            case Score():
                return self._score(state)
            case _:
                assert isinstance(move, End)
                return State(state.lines, state.warnings, state.scored, finished=True)

    def _score(self, state: State) -> State:
        centre = state.centre
        if centre is None:
            raise Refusal("no-centre", "The round cannot be scored without its centre card")
        lines = []
        for seat, earlier in enumerate(state.lines):
            hand = state.hand(seat)
            stop = [stop_line(state.round, hand, centre, "strict-stop" in self.rules)]
            own = goods_lines(state.round, hand, centre)
            lines.append((*earlier, *(stop if seat == state.stopper else ()), *own))
        scored = state.scored + 1
        return State(tuple(lines), state.warnings + _warnings(state), scored, scored == len(self.players))

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        return state.scored

    def pad(self, state: State) -> Pad:
        scores = self.scores(state.lines)
        winners = best_seats([score.total for score in scores]) if state.finished else ()
        table = {
            "round": state.round,
            "starter": self.players[state.starter],
            "phase": "finished" if state.finished else state.phase,
            "stop": None if state.stopper is None else self.players[state.stopper],
            "centre": state.centre,
            "hands": {name: state.hand(seat) for seat, name in enumerate(self.players)},
        }
        return Pad(self.name, scores, state.finished, winners, state.warnings, table)

    def scene(self, state: State, moment: Moment) -> Scene:
        return gestures.scene(self.players, state, moment)

    def react(self, state: State, happened: Input, moment: Moment) -> Reaction:
        return gestures.react(self.players, state, happened, moment)

    def sequel(self, state: State, moment: Moment) -> Move | None:
        return Score() if state.centre and len(state.done) == len(self.players) else None

    def announce(self, before: State, move: Move, after: State) -> str:
        match move:
            case Centre() | CentreCard():
                return f"The centre card is {move.good}."
            case HandCard() if (old := before.find(move.tag)) and old.seat != move.seat:
                origin = "the centre" if old.seat is None else self.players[old.seat]
                return f"That {move.good} card moves from {origin} to {self.players[move.seat]}."
            case Score():
                gains = (
                    f"{name} {sum(line.points for line in lines if line.round == before.round)}"
                    for name, lines in zip(self.players, after.lines, strict=True)
                )
                return f"Round {before.round}: {', '.join(gains)}."
        return ""


def _warnings(state: State) -> tuple[str, ...]:
    missing = dict(state.missing())
    warnings = []
    if state.centre in missing:
        warnings.append(
            f"round {state.round}: {missing.pop(state.centre)} {state.centre} not accounted for, "
            "and each card of the centre's good costs its holder a point"
        )
    if missing:
        goods = listed(f"{count} {good}" for good, count in missing.items())
        warnings.append(f"round {state.round}: {goods} not accounted for")
    return tuple(warnings)
