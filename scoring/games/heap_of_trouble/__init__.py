"""A Heap of Trouble: bid in secret, pick countries, satisfy three of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import ClassVar

from scoring.cards import Card
from scoring.game import Game
from scoring.games.heap_of_trouble import gestures, offers, rules, view
from scoring.games.heap_of_trouble.cards import ITEM_NAMES, HeapBox, face_of
from scoring.games.heap_of_trouble.demo import demo_script
from scoring.games.heap_of_trouble.moves import MOVES, Bid, Leader, Withdraw
from scoring.games.heap_of_trouble.pictures import PICTURES
from scoring.games.heap_of_trouble.state import State, Turn
from scoring.inputs import Input, Moment, Situation
from scoring.moves import Move
from scoring.pad import Pad, best_seats
from scoring.views import Viewer

REMINDER = """\
Satisfy three characters, each with an item it likes, and you win at once.
The lowest opening hand leads (an event counts 5 there; a tie goes by lot).

  1  The leader deals everyone one item, seeing only its coins.
  2  Two countries are turned up beside Leadership.
  3  All bid in secret: items worth 1 to 3 each, an event, or Nothing alone.
  4  From the highest bid down, each picks a card. Use a country's ability.
     Satisfy a character as soon as you can: you must.

Pass only if there are fewer cards than players still to choose, you included.
The last player takes all that is left. Leadership leads from the turn's end.

Our rulings: the leader settles every tie, their own too. Any event voids all
money and sets the order; of several, the leader chooses one. Bid Nothing, and
you draw an item at your place, even if no card is left. A bid can be mended
until the first pick. A character that changes hands stays satisfied."""


class HeapOfTrouble(Game[State]):
    name, title = "heap-of-trouble", "A Heap of Trouble"
    round_word = "turn"
    player_counts = range(2, 7)
    has_races = False
    house_rules: ClassVar[Mapping[str, str]] = {ITEM_NAMES: "show the names of items; some are for adults"}
    moves = MOVES
    box, pictures = HeapBox(), PICTURES
    reminder = REMINDER
    scene, blocks = staticmethod(view.scene), staticmethod(view.blocks)
    react, actions = staticmethod(gestures.react), staticmethod(offers.actions)
    mends, open_round = staticmethod(offers.mends), staticmethod(offers.open_round)
    demo = staticmethod(demo_script)

    @property
    def _named(self) -> bool:
        return ITEM_NAMES in self.rules

    def start(self) -> State:
        nobody = (None,) * len(self.players)
        return State(Turn(nobody), nobody)

    def apply(self, state: State, move: Move) -> State:
        return rules.apply(self.players, state, move)

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        return state.turn.number

    def setup(self) -> str:
        return (
            "Give everyone a Nothing, and five cards from the shuffled items and events. "
            "Whoever has the fewest coins leads."
        )

    def reseated(self, state: State) -> State:
        return rules.without_leavers(self.players, state)

    def pad(self, state: State) -> Pad:
        scores = self.scores([rules.pad_lines(state, seat) for seat in self.players.seats])
        winners = (
            best_seats([score.total for score in scores], self.players.present) if state.finished else ()
        )
        table = rules.pad_table(self.players, state, self._named)
        return Pad(self.name, scores, state.finished, winners, rules.warnings(self.players, state), table)

    def photo_subject(self, now: Situation[State], seat: int) -> str | None:
        return gestures.photo_subject(now, seat)

    def photographed(
        self, now: Situation[State], seat: int | None, cards: Sequence[Card], offer: str
    ) -> Sequence[Input]:
        return gestures.sealed_gestures(now, seat, cards, offer) or super().photographed(
            now, seat, cards, offer
        )

    def totals(self, state: State) -> tuple[int, ...]:
        return tuple(map(state.characters.satisfied_by, self.players.seats))

    def prelude(self, state: State, move: Move, moment: Moment) -> tuple[Move, ...]:
        return gestures.withdrawals(self.situation(state, moment), move.seat) if isinstance(move, Bid) else ()

    def sequel(self, state: State, moment: Moment) -> Move | None:
        opening = state.turn.number == 1 and not state.turn.ready and state.all_hands_in
        if opening and len(state.lowest_hands) > 1 and not state.leader_named:
            return Leader(seat=moment.lots.choice(state.lowest_hands))
        return None

    def announce(self, before: State, move: Move, after: State) -> str:
        return view.announce(self.players, self._named, before, move, after)

    def label(self, card: Card) -> str:
        return card.face if self._named else face_of(card)

    def visible(self, state: State, viewer: Viewer) -> State:
        if state.turn.revealed:
            return state
        blanks = tuple(
            bid if bid is None or seat == viewer else () for seat, bid in enumerate(state.turn.bids)
        )
        return replace(state, turn=replace(state.turn, bids=blanks))

    def sealed(self, state: State, moves: Sequence[Move]) -> Collection[int]:
        entries = (index for index in reversed(range(len(moves))) if isinstance(moves[index], Bid | Withdraw))
        return () if state.turn.revealed else tuple(islice(entries, state.turn.entries))

    def words(self, state: State) -> Collection[str]:
        return (*filter(None, state.turn.middle), *(character.name for character in state.characters))
