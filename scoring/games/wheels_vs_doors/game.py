"""Wheels vs Doors: bet on which there are more of, and collect ten of one kind."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from scoring.game import Game
from scoring.games.wheels_vs_doors import commentary
from scoring.games.wheels_vs_doors import moves as lines
from scoring.games.wheels_vs_doors.cards import BOX
from scoring.games.wheels_vs_doors.gestures import Gestures
from scoring.games.wheels_vs_doors.prompts import Prompter
from scoring.games.wheels_vs_doors.rules import Rules
from scoring.games.wheels_vs_doors.state import State, Team
from scoring.inputs import Input, Moment, Reaction, Scene
from scoring.moves import Move
from scoring.pad import Pad

LIGHT = "light"

if TYPE_CHECKING:
    from scoring.script import Script

REMINDER = """\
Every team begins with three cards, face up. The dealer turns two VS cards and
reads a question. Clockwise, dealer last, each team puts chips on the one that
it thinks has more. Then the next team deals.

  right    draw a card for each chip
  wrong    give back a card for each chip; you choose which
  the cap  3 chips; 4 once everyone has dealt; 5 once everyone has dealt twice
  to win   ten wheels or ten doors when a question closes (not nine and nine)

Our rulings: a bet is at least 1 chip. You may bet more than you hold, and
lose only what you have. With no cards, bet up to 3 and lose nothing. Equal
answers move no cards. If several teams have ten, the one with the most cards
wins; if that is level too, everyone plays on to twelve, judged the same way."""


class WheelsVsDoors(Game[State]):
    name, title = "wheels-vs-doors", "Wheels vs Doors"
    round_word = "question"
    player_counts = range(2, 5)
    house_rules: ClassVar[Mapping[str, str]] = {LIGHT: "enter no bets: recount cards, and a press moves on"}
    moves = (
        *(lines.Holds, lines.Bet, lines.Answer, lines.Gain, lines.Lose, lines.Next),
        *(lines.Start, lines.Versus, lines.Back, lines.Both, lines.Done),
        *(lines.CountCard, lines.DrawCard, lines.ReturnCard),
    )
    box = BOX
    reminder = REMINDER

    @classmethod
    def demo(cls) -> "Script":
        from scoring.games.wheels_vs_doors.demo import demo_script

        return demo_script()

    @property
    def light(self) -> bool:
        return LIGHT in self.rules

    def start(self) -> State:
        return State((Team(),) * len(self.players))

    def apply(self, state: State, move: Move) -> State:
        return Rules(self.players, self.light).apply(state, move)

    def finished(self, state: State) -> bool:
        return bool(state.winners)

    def round(self, state: State) -> int:
        return state.closed

    def pad(self, state: State) -> Pad:
        teams = [state.booked(seat) for seat in self.players.seats]
        warnings = []
        for name, team in zip(self.players, teams, strict=True):
            if not team.counted:
                warnings.append(f"{name}'s three opening cards are not entered, so the pad leaves them out")
            if team.doubt:
                warnings.append(f"{name} {team.doubt}")
        scores = self.scores([team.lines for team in teams])
        return Pad(
            self.name, scores, self.finished(state), state.winners, tuple(warnings), self._table(state)
        )

    def _table(self, state: State) -> dict[str, Any]:
        seats = list(enumerate(self.players))
        teams = zip(self.players, state.teams, strict=True)
        return {
            "question": state.question,
            "dealer": self.players[state.dealer],
            "order": [self.players[seat] for seat in state.order],
            "cap": state.cap,
            "target": state.target,
            "holdings": {name: dict(vars(state.hand(seat))) for seat, name in seats},
            "bets": {name: {"chips": team.chips, "side": team.side} for name, team in teams if team.chips},
            "answer": state.answer,
            "due": {
                name: state.owed(seat) if state.right(seat) else -state.owed(seat)
                for seat, name in seats
                if state.owed(seat)
            },
        }

    def scene(self, state: State, moment: Moment) -> Scene:
        return Prompter(self.players, self.light, state, moment).scene()

    def react(self, state: State, happened: Input, moment: Moment) -> Reaction:
        return Gestures(self.players, self.light, state, moment).react(happened)

    def announce(self, before: State, move: Move, after: State) -> str:
        return commentary.announce(self.players, before, move, after)

    def words(self, state: State) -> Collection[str]:
        return ("wheels", "doors", "equal", "nothing")
