"""What a tap and a press mean. While bids are sealed, no answer depends on what a seat has tapped for one."""

from dataclasses import dataclass, replace

from scoring.cards import Card
from scoring.games.heap_of_trouble import moves
from scoring.games.heap_of_trouble.bidding import can_place
from scoring.games.heap_of_trouble.cards import (
    COUNTRY,
    EVENT,
    ITEM,
    LEADERSHIP,
    NOTHING,
    dislikes,
    face_of,
    kind_of,
    name_of,
)
from scoring.games.heap_of_trouble.stakes import Stake, Stakes, gathered
from scoring.games.heap_of_trouble.state import OPENING_HAND, State
from scoring.inputs import Input, LongPress, Moment, Press, Reaction, SealedCards, Tap
from scoring.moves import Move
from scoring.players import Players

_NOBODY = -1  # holds secret taps on a shared reader that is nobody's just now; they join no bid


@dataclass(frozen=True)
class Gestures:
    players: Players
    state: State
    moment: Moment
    named: bool  # whether the table wants items by name

    def react(self, happened: Input) -> Reaction:
        sealed = not self.state.turn.revealed
        match happened:
            case Press(seat) if self.state.offered:
                return Reaction(self._take_offer(seat, self.state.offered))
            case Tap(seat, card) if self.state.offered and self.state.offered.tag == card.uid:
                return Reaction((moves.Cancel(seat=self._reader(seat)),))
            case Press(seat):
                return self._get_ready(seat) if sealed else self._open_press(seat)
            case Tap(seat, card):
                return self._sealed_tap(seat, card) if sealed else Reaction((self._open_tap(seat, card),))
            case LongPress(seat) if sealed and seat not in (*self.state.turn.ready, *self.state.acted):
                # The table wipes the seat's taps; answering keeps it from undoing an old entry too.
                return Reaction(note=f"{self.players[seat]}: your bid starts again.")
        return Reaction()

    def _sealed_tap(self, seat: int | None, card: Card) -> Reaction:
        face, dealing = face_of(card), self.state.phase == "dealing"
        if kind_of(face) in (ITEM, EVENT, NOTHING):
            # A card counts once, for the seat that tapped it last.
            sealed = {s: tuple(x for x in xs if x.uid != card.uid) for s, xs in self.moment.sealed.items()}
            key = _NOBODY if seat is None else seat
            return Reaction(sealed={**sealed, key: (*sealed.get(key, ()), card)})
        if face == LEADERSHIP:
            if dealing and self.state.turn.number == 1:
                return self._claim_lead(seat, card)
            return Reaction(note="Leadership is picked after the bids.")
        held = self.state.character(face)
        if not held and not (dealing and self.state.turn.country(face)):
            return Reaction((moves.TurnUp(seat=seat, country=face),))
        if not dealing:
            return Reaction(note=f"The bidding is on: tap {face} again once the bids are revealed.")
        return self._between_turns(seat, card)

    def _between_turns(self, seat: int | None, card: Card) -> Reaction:
        """An item may be for a bid, so its tap is secret; a character after it says that it was not."""
        taps, first = self._taps(seat), self.state.shown_on(self._reader(seat))
        character = self.state.character(card.face)
        if character and taps:
            first = moves.Show(face=face_of(taps[-1]), tag=taps[-1].uid)
        move = self._on_country(seat, card, first)
        return Reaction((move,), sealed=self._with_taps(seat, ()) if character else None)

    def _claim_lead(self, seat: int | None, card: Card) -> Reaction:
        hand = self._stakes(tuple(tap for tap in self._taps(seat) if face_of(tap) != NOTHING))
        if seat is not None and len(hand) == OPENING_HAND:
            return Reaction((moves.Opening(seat=seat, cards=hand),), sealed=self._with_taps(seat, ()))
        if (reader := self._reader(seat)) is None:
            return Reaction((moves.Offer(face=LEADERSHIP, tag=card.uid),))
        return Reaction((moves.Leader(seat=reader),))

    def _get_ready(self, seat: int) -> Reaction:
        """With no taps, the seat's bid stands, or else is Nothing: saying so would give it away."""
        turn = self.state.turn
        if seat not in self.moment.tapping:
            return Reaction(note=f"{self.players[seat]} has no card reader: key the bid in.")
        taps = self._taps(seat)
        bid = moves.Bid(seat=seat, cards=self._stakes(taps) if taps else turn.bids[seat] or ())
        return Reaction((bid,), sealed=self._with_taps(seat, ()))

    def withdrawals(self, bidder: int) -> tuple[Move, ...]:
        """Whoever has tapped since being ready is bidding afresh, and the reveal must wait for them."""
        ready = () if self.state.turn.revealed else self.state.turn.ready
        return tuple(moves.Withdraw(seat=other) for other in ready if other != bidder and self._taps(other))

    def _open_press(self, seat: int) -> Reaction:
        turn = self.state.turn
        if seat == turn.chooser:
            return Reaction((moves.Pass(seat=seat),))
        if can_place(turn, seat):
            return Reaction((moves.Place(seat=seat),))
        if turn.chooser is None:
            return Reaction(note=f"{self.players[seat]}: your place in the order is settled.")
        return Reaction(note=f"It is {self.players[turn.chooser]}'s turn, not {self.players[seat]}'s.")

    def _open_tap(self, seat: int | None, card: Card) -> Move:
        turn, face, reader = self.state.turn, face_of(card), self._reader(seat)
        first = self.state.shown_on(reader)
        if face == EVENT and turn.event_undecided and (bidder := self._bidder_of(card.uid)) is not None:
            return moves.EventCounts(seat=bidder)
        if kind_of(face) in (ITEM, EVENT, NOTHING):
            again = first is not None and first.tag == card.uid
            return (moves.Offer if again and turn.mendable else moves.Show)(
                seat=reader, face=face, tag=card.uid
            )
        in_the_middle = None in turn.middle or turn.country(face) in turn.middle
        if face == LEADERSHIP or (in_the_middle and not self.state.character(face)):
            picker = turn.chooser if seat is None else seat
            return moves.Pick(seat=self.state.leader if picker is None else picker, cards=(face,))
        return self._on_country(seat, card, first)

    def _on_country(self, seat: int | None, card: Card, first: moves.Show | None) -> Move:
        """A country that is not being picked, and the card that was shown before it."""
        reader, character = self._reader(seat), self.state.character(card.face)
        if character and first and kind_of(first.face) in (ITEM, NOTHING):
            owner = character.seat if reader is None else reader
            if first.face == NOTHING:
                return (moves.Unsatisfy if character.satisfied else moves.Discard)(
                    seat=owner, country=card.face
                )
            unliked = dislikes(card, self._card(first.tag))
            return moves.Satisfy(seat=owner, country=card.face, unliked=unliked, tag=first.tag)
        again = first is not None and first.tag == card.uid
        return (moves.Offer if again else moves.Show)(seat=reader, face=card.face, tag=card.uid)

    def _take_offer(self, seat: int, offer: moves.Offer) -> tuple[Move, ...]:
        turn = self.state.turn
        if offer.face == LEADERSHIP:
            return (moves.Leader(seat=seat),)
        if kind_of(offer.face) == COUNTRY:
            character = self.state.character(offer.face)
            kept = character is not None and character.seat == seat
            return (moves.Cancel(seat=seat) if kept else moves.Give(seat=seat, country=offer.face),)
        card, earlier = self._card(offer.tag), self._bidder_of(offer.tag)
        if earlier == seat:
            return (moves.Cancel(seat=seat),)
        stake = self._stake(card) if card else Stake(offer.face)
        mended = moves.Bid(seat=seat, cards=gathered([*turn.bid(seat), stake]))
        if earlier is None:
            return (mended,)
        rest = tuple(stake for stake in turn.bid(earlier) if stake.tag != offer.tag)
        return (moves.Bid(seat=earlier, cards=rest), mended)

    def _reader(self, seat: int | None) -> int | None:
        """The seat, if the tap was on its own reader; anyone may have used the shared one."""
        return None if seat in self.moment.sharing else seat

    def _taps(self, seat: int | None) -> tuple[Card, ...]:
        return self.moment.sealed.get(_NOBODY if seat is None else seat, ())

    def _with_taps(self, seat: int | None, cards: tuple[Card, ...]) -> SealedCards:
        return {**self.moment.sealed, _NOBODY if seat is None else seat: cards}

    def _stake(self, card: Card) -> Stake:
        stake = Stake(face_of(card), tag=card.uid)
        return replace(stake, name=name_of(card)) if self.named else stake

    def _stakes(self, cards: tuple[Card, ...]) -> Stakes:
        return gathered(map(self._stake, cards))

    def _card(self, tag: str) -> Card | None:
        return next((card for card in self.moment.deck if card.uid == tag), None)

    def _bidder_of(self, tag: str) -> int | None:
        turn = self.state.turn
        return next((s for s in turn.ready if tag and any(x.tag == tag for x in turn.bid(s))), None)
