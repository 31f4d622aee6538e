"""A Heap of Trouble: bid in secret, pick countries, satisfy three of them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, ClassVar

from scoring.cards import Card
from scoring.game import Game
from scoring.games.heap_of_trouble import bidding, characters, picking, prompts, summary
from scoring.games.heap_of_trouble.announcements import Announcer
from scoring.games.heap_of_trouble.cards import COUNTRY, LEADERSHIP, HeapBox, face_of, kind_of
from scoring.games.heap_of_trouble.gestures import Gestures
from scoring.games.heap_of_trouble.moves import (
    Bid,
    Cancel,
    CountryMove,
    Discard,
    EventCounts,
    Give,
    Leader,
    Offer,
    Opening,
    Order,
    Pass,
    Pick,
    Place,
    Reveal,
    Satisfy,
    Show,
    TurnUp,
    Unsatisfy,
    Withdraw,
)
from scoring.games.heap_of_trouble.state import State, Turn
from scoring.inputs import Input, Moment, Reaction, Scene
from scoring.moves import End, Move
from scoring.pad import Pad, best_seats

ITEM_NAMES = "item-names"
if TYPE_CHECKING:
    from scoring.script import Script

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
    house_rules: ClassVar[Mapping[str, str]] = {ITEM_NAMES: "show the names of items; some are for adults"}
    moves = (
        *(Bid, Opening, Leader, Reveal, Order, Pick, Pass, Satisfy, Unsatisfy, Give, Discard),
        *(TurnUp, Withdraw, EventCounts, Place, Show, Offer, Cancel),
    )
    box = HeapBox()
    reminder = REMINDER

    @classmethod
    def demo(cls) -> "Script":
        from scoring.games.heap_of_trouble.demo import demo_script

        return demo_script()

    @property
    def _named(self) -> bool:
        return ITEM_NAMES in self.rules

    def start(self) -> State:
        nobody = (None,) * len(self.players)
        return State(Turn(nobody), nobody)

    def apply(self, state: State, move: Move) -> State:
        return _track_gestures(self._rule(state, move), move)

    def _rule(self, state: State, move: Move) -> State:
        players, turn = self.players, state.turn
        match move:
            case Opening():
                return bidding.open_with(state, move.seat, move.cards)
            case Leader():
                return replace(state, leader=move.seat, leader_named=True)
            case Reveal():
                return picking.reveal(players, state, move.countries)
            case TurnUp():
                return picking.turn_up(players, state, move.country)
            case Bid():
                return replace(state, turn=bidding.bid(players, turn, move.seat, move.cards))
            case Withdraw():
                return replace(state, turn=bidding.withdraw(turn, move.seat))
            case EventCounts():
                return replace(state, turn=bidding.choose_event(players, turn, move.seat))
            case Order():
                return replace(state, turn=bidding.set_order(players, turn, move.seats))
            case Place():
                return replace(state, turn=bidding.place(players, turn, move.seat))
            case Pick():
                return picking.pick(players, state, move.seat, move.cards)
            case Pass():
                return picking.pass_on(players, state, move.seat)
            case Satisfy():
                return characters.satisfy(players, state, move)
            case Unsatisfy():
                return characters.unsatisfy(players, state, move.seat, move.country)
            case Give():
                return characters.give(players, state, move.seat, move.country)
            case Discard():
                return characters.discard(players, state, move.seat, move.country)
            case Offer() if kind_of(move.face) not in (COUNTRY, LEADERSHIP):
                bidding.check_mendable(players, turn)
            case End():
                return replace(state, finished=True)
        return state

    def finished(self, state: State) -> bool:
        return state.finished

    def round(self, state: State) -> int:
        return state.turn.number

    def pad(self, state: State) -> Pad:
        scores = self.scores([summary.lines(state, seat) for seat in self.players.seats])
        winners = best_seats([score.total for score in scores]) if state.finished else ()
        table = summary.table(self.players, state, self._named)
        return Pad(self.name, scores, state.finished, winners, summary.warnings(self.players, state), table)

    def scene(self, state: State, moment: Moment) -> Scene:
        return prompts.scene(self.players, state, moment)

    def react(self, state: State, happened: Input, moment: Moment) -> Reaction:
        return Gestures(self.players, state, moment, self._named).react(happened)

    def prelude(self, state: State, move: Move, moment: Moment) -> tuple[Move, ...]:
        gestures = Gestures(self.players, state, moment, self._named)
        return gestures.withdrawals(move.seat) if isinstance(move, Bid) else ()

    def sequel(self, state: State, moment: Moment) -> Move | None:
        opening = state.turn.number == 1 and not state.turn.ready and all(state.openings)
        if opening and len(state.lowest_hands) > 1 and not state.leader_named:
            return Leader(seat=moment.lots.choice(state.lowest_hands))
        return None

    def announce(self, before: State, move: Move, after: State) -> str:
        return Announcer(self.players, before, after, self._named).tell(move)

    def label(self, card: Card) -> str:
        return card.face if self._named else face_of(card)

    def public(self, state: State) -> State:
        if state.turn.revealed:
            return state
        blanks = tuple(None if bid is None else () for bid in state.turn.bids)
        return replace(state, turn=replace(state.turn, bids=blanks))

    def sealed(self, state: State, moves: Sequence[Move]) -> Collection[int]:
        entries = (index for index in reversed(range(len(moves))) if isinstance(moves[index], Bid | Withdraw))
        return () if state.turn.revealed else tuple(islice(entries, state.turn.entries))

    def words(self, state: State) -> Collection[str]:
        return (*filter(None, state.turn.middle), *(character.name for character in state.characters))


def _track_gestures(state: State, move: Move) -> State:
    """Keep what is half done: an offer lasts one move, and a shown card until its reader moves on."""
    shown = tuple(show for show in state.shown if show.seat != move.seat)
    if isinstance(move, Show):
        shown = (*shown, move)
    elif isinstance(move, Bid):
        shown = ()
    elif isinstance(move, CountryMove | Pick):  # the shared reader may have made it
        shown = tuple(show for show in shown if show.seat is not None)
    acted = frozenset() if isinstance(move, Pick | Bid) else state.acted
    if move.seat is not None and not isinstance(move, Bid):
        acted |= {move.seat}
    return replace(state, shown=shown, offered=move if isinstance(move, Offer) else None, acted=acted)
