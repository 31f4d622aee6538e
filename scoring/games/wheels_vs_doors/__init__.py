"""Wheels vs Doors: bet on which there are more of, and collect ten of one kind."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar

from scoring.cards import Card
from scoring.game import Game
from scoring.games.wheels_vs_doors import controls, rules, view
from scoring.games.wheels_vs_doors.demo import demo_script
from scoring.games.wheels_vs_doors.moves import BOX, MOVES
from scoring.games.wheels_vs_doors.rules import LIGHT, Rules, State, Team, without_leavers
from scoring.inputs import Input, Situation
from scoring.moves import Move
from scoring.pad import TIE_BREAK, Pad, PadLine

REMINDER = """\
Every team begins with three random cards. The dealer turns two VS cards and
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
    has_races = False
    house_rules: ClassVar[Mapping[str, str]] = {
        LIGHT: "bet with real chips, and enter only each team's cards"
    }
    moves = MOVES
    box = BOX
    reminder = REMINDER
    scene, blocks = staticmethod(view.scene), staticmethod(view.blocks)
    react, actions = staticmethod(controls.react), staticmethod(controls.actions)
    mends, open_round = staticmethod(controls.mends), staticmethod(controls.open_round)
    demo = staticmethod(demo_script)

    def photo_subject(self, now: Situation[State], seat: int) -> str | None:
        """A bet's VS card is quicker to choose by touch."""
        is_counting = now.state.opening or now.state.answer or LIGHT in self.rules
        subject = super().photo_subject(now, seat) if is_counting else None
        if subject and now.state.answer:
            return "your new cards" if now.state.right(seat) else "your lost cards"
        return subject

    def cards_entered(self, state: State, seat: int) -> Sequence[tuple[str, str]]:
        return [(card.kind, card.tag) for card in state.teams[seat].shown]

    def holders_of_old_cards(self, state: State, seat: int) -> Collection[int]:
        """A team that draws shows only new cards, but one that gives back or recounts shows its old ones."""
        return [other for other in self.players.present if other != seat or state.right(seat)]

    def photographed(
        self, now: Situation[State], seat: int | None, cards: Sequence[Card], offer: str
    ) -> Sequence[Input]:
        """Those that may be counted already go first, since the last card due ends the team's turn."""
        again, rest = [], list(cards)
        for shown in () if seat is None else now.state.teams[seat].shown:
            if alike := [card for card in rest if card.face == shown.kind]:
                again.append(next((card for card in alike if card.tag == shown.tag), alike[0]))
                rest.remove(again[-1])
        return super().photographed(now, seat, again + rest, offer)

    def start(self) -> State:
        return State((Team(),) * len(self.players))

    def apply(self, state: State, move: Move) -> State:
        return Rules(self.players, LIGHT in self.rules).apply(state, move)

    def finished(self, state: State) -> bool:
        return bool(state.winners)

    def round(self, state: State) -> int:
        return state.question

    def setup(self) -> str:
        return "Each team takes a set of chips and three cards. Shuffle the VS cards."

    def reseated(self, state: State) -> State:
        return without_leavers(self.players, state)

    def pad(self, state: State) -> Pad:
        teams = [state.booked(seat) for seat in self.players.seats]
        lines = [[*team.lines] for team in teams]
        for seat in state.winners:
            rivals = (teams[other].held for other in self.players.present if other not in state.winners)
            if any(hand.best >= min(state.target, teams[seat].held.best) for hand in rivals):
                last = max((line.round for line in lines[seat]), default=1)
                lines[seat].append(PadLine(last, f"{TIE_BREAK}: the most cards, {teams[seat].held.size}", 0))
        scores, warnings = self.scores(lines), rules.warnings(self.players, teams)
        table = rules.pad_table(self.players, state)
        return Pad(self.name, scores, self.finished(state), state.winners, warnings, table)

    def totals(self, state: State) -> tuple[int, ...]:
        return tuple(state.hand(seat).best for seat in self.players.seats)

    def announce(self, before: State, move: Move, after: State) -> str:
        return view.announce(self.players, before, move, after)

    def words(self, state: State) -> Collection[str]:
        return ("wheels", "doors", "equal", "nothing")
