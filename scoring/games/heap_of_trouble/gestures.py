"""What taps, presses and photographs mean. No answer depends on a secret tap."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.cards import Card
from scoring.games.heap_of_trouble import moves
from scoring.games.heap_of_trouble.cards import (
    COUNTRY,
    EVENT,
    ITEM,
    ITEM_NAMES,
    LEADERSHIP,
    NOTHING,
    Stake,
    Stakes,
    dislikes,
    face_of,
    gathered,
    is_liked,
    kind_of,
    name_of,
)
from scoring.games.heap_of_trouble.rules import can_place
from scoring.games.heap_of_trouble.state import OPENING_HAND, State
from scoring.inputs import (
    Input,
    LongPress,
    Press,
    Reaction,
    SealedCards,
    Situation,
    Tap,
    play,
    wait_for_the_reader,
)
from scoring.moves import Move
from scoring.text import Refusal, fold

_NOBODY = -1  # holds secret taps on a shared reader that is nobody's just now; they join no bid


def react(now: Situation[State], happened: Input) -> Reaction:
    sealed = not now.state.turn.revealed
    match happened:
        case Press(seat) if now.state.held_out:
            return Reaction(_take_offer(now, seat, now.state.held_out))
        case Tap(seat, card) if now.state.held_out and now.state.held_out.tag == card.tag:
            return play(moves.Cancel(seat=_reader(now, seat)))
        case Press(seat) if now.state.hands_due:
            return _show_hand(now, seat)
        case Press(seat):
            return _get_ready(now, seat) if sealed else _open_press(now, seat)
        case Tap(seat, card):
            return _sealed_tap(now, seat, card) if sealed else play(_open_tap(now, seat, card))
        case LongPress(seat) if sealed and seat not in (*now.state.turn.ready, *now.state.acted):
            # The table wipes the seat's taps; answering keeps it from undoing an old entry too.
            return Reaction(note=f"{now.players[seat]}: your bid starts again.")
    return Reaction()


def _sealed_tap(now: Situation[State], seat: int | None, card: Card) -> Reaction:
    face, dealing = face_of(card), now.state.phase == "dealing"
    if kind_of(face) in (ITEM, EVENT, NOTHING):
        # A card counts once, for the seat that tapped it last.
        sealed = {s: tuple(x for x in xs if x.tag != card.tag) for s, xs in now.moment.sealed.items()}
        key = _NOBODY if seat is None else seat
        return Reaction(sealed={**sealed, key: (*sealed.get(key, ()), card)})
    if face == LEADERSHIP:
        if dealing and now.state.turn.number == 1:
            return _claim_lead(now, seat, card)
        return Reaction(note="Leadership is picked after the bids.")
    held = now.state.character(face)
    if not held and not (dealing and now.state.turn.country(face)):
        return play(moves.TurnUp(seat=seat, country=face))
    item_first = any(kind_of(face_of(tap)) == ITEM for tap in _taps(now, seat)[-1:])
    if not dealing and not (held and held.seat == seat and item_first):
        return Reaction(note=f"The bidding is on: tap {face} again once the bids are revealed.")
    return _between_turns(now, seat, card)


def _between_turns(now: Situation[State], seat: int | None, card: Card) -> Reaction:
    """An item may be for a bid, so its tap is secret; a character after it says that it was not."""
    taps, first = _taps(now, seat), now.state.shown_on(_reader(now, seat))
    character = now.state.character(card.face)
    if character and taps:
        first = moves.Show(face=face_of(taps[-1]), tag=taps[-1].tag)
    move = _on_country(now, seat, card, first)
    return Reaction((move,), sealed=_with_taps(now, seat, taps[:-1]) if character else None)


def _claim_lead(now: Situation[State], seat: int | None, card: Card) -> Reaction:
    hand = _stakes(now, tuple(tap for tap in _taps(now, seat) if face_of(tap) != NOTHING))
    if seat is not None and len(hand) == OPENING_HAND:
        return Reaction((moves.Opening(seat=seat, cards=hand),), sealed=_with_taps(now, seat, ()))
    if (reader := _reader(now, seat)) is None:
        return play(moves.HoldOut(face=LEADERSHIP, tag=card.tag))
    return play(moves.Leader(seat=reader))


def _show_hand(now: Situation[State], seat: int) -> Reaction:
    """While opening hands are asked for, taps are those, and no bid."""
    hand = _stakes(now, tuple(tap for tap in _taps(now, seat) if face_of(tap) != NOTHING))
    if seat in now.state.hands_due and len(hand) == OPENING_HAND:
        return Reaction((moves.Opening(seat=seat, cards=hand),), sealed=_with_taps(now, seat, ()))
    waiting = now.players.listed(now.state.hands_due)
    return Reaction(note=f"The five opening cards of {waiting} come first, unless you say who leads.")


def _get_ready(now: Situation[State], seat: int) -> Reaction:
    """With no taps, the seat's bid stands, or else is Nothing: saying so would give it away."""
    turn = now.state.turn
    if seat not in now.moment.tapping:
        return Reaction(note=f"{now.players[seat]} has no card reader: enter the bid on a screen.")
    waiting = (other for other in now.players.clockwise(now.state.leader) if other not in turn.ready)
    if seat not in turn.ready and (tapper := now.moment.out_of_turn(seat, waiting)) is not None:
        return wait_for_the_reader(now.players, seat, tapper)
    taps = _taps(now, seat)
    stakes = gathered(replace(_stake(now, card), liked_by=_liked_by(now, seat, card)) for card in taps)
    bid = moves.Bid(seat=seat, cards=stakes if taps else turn.bids[seat] or ())
    return Reaction((bid,), sealed=_with_taps(now, seat, ()))


def _liked_by(now: Situation[State], seat: int, item: Card) -> str:
    wanting = {fold(each.name) for each in now.state.held_by(seat) if not each.satisfied}
    return next(
        (card.face for card in now.moment.deck if fold(card.face) in wanting and is_liked(card, item)), ""
    )


def withdrawals(now: Situation[State], bidder: int) -> tuple[Move, ...]:
    """Whoever has tapped since being ready is bidding afresh, and the reveal must wait for them."""
    ready = () if now.state.turn.revealed else now.state.turn.ready
    return tuple(moves.Withdraw(seat=other) for other in ready if other != bidder and _taps(now, other))


def _open_press(now: Situation[State], seat: int) -> Reaction:
    turn = now.state.turn
    if seat == turn.chooser:
        return play(moves.Pass(seat=seat))
    if can_place(turn, seat):
        return play(moves.Place(seat=seat))
    if turn.chooser is None:
        return Reaction(note=f"{now.players[seat]}: your place in the order is settled.")
    return Reaction(note=f"It is {now.players[turn.chooser]}'s turn, not {now.players[seat]}'s.")


def _open_tap(now: Situation[State], seat: int | None, card: Card) -> Move:
    turn, face, reader = now.state.turn, face_of(card), _reader(now, seat)
    first = now.state.shown_on(reader)
    if face == EVENT and turn.event_undecided and (bidder := _bidder_of(now, card.tag)) is not None:
        return moves.EventCounts(seat=bidder)
    if kind_of(face) in (ITEM, EVENT, NOTHING):
        again = first is not None and first.tag == card.tag
        return (moves.HoldOut if again and turn.mendable else moves.Show)(
            seat=reader, face=face, tag=card.tag
        )
    in_the_middle = None in turn.middle or turn.country(face) in turn.middle
    if face == LEADERSHIP or (in_the_middle and not now.state.character(face)):
        picker = turn.chooser if seat is None else seat
        return moves.Pick(seat=now.state.leader if picker is None else picker, cards=(face,))
    return _on_country(now, seat, card, first)


def _on_country(now: Situation[State], seat: int | None, card: Card, first: moves.Show | None) -> Move:
    """A country that is not being picked, and the card that was shown before it."""
    reader, character = _reader(now, seat), now.state.character(card.face)
    if character and first and kind_of(first.face) in (ITEM, NOTHING):
        owner = character.seat if reader is None else reader
        if first.face == NOTHING:
            return (moves.Unsatisfy if character.satisfied else moves.Discard)(seat=owner, country=card.face)
        unliked = dislikes(card, _card(now, first.tag))
        return moves.Satisfy(seat=owner, country=card.face, unliked=unliked, tag=first.tag)
    again = first is not None and first.tag == card.tag
    return (moves.HoldOut if again else moves.Show)(seat=reader, face=card.face, tag=card.tag)


def _take_offer(now: Situation[State], seat: int, offer: moves.HoldOut) -> tuple[Move, ...]:
    turn = now.state.turn
    if offer.face == LEADERSHIP:
        return (moves.Leader(seat=seat),)
    if kind_of(offer.face) == COUNTRY:
        character = now.state.character(offer.face)
        kept = character is not None and character.seat == seat
        return (moves.Cancel(seat=seat) if kept else moves.Give(seat=seat, country=offer.face),)
    card, earlier = _card(now, offer.tag), _bidder_of(now, offer.tag)
    if earlier == seat:
        return (moves.Cancel(seat=seat),)
    stake = _stake(now, card) if card else Stake(offer.face)
    mended = moves.Bid(seat=seat, cards=gathered([*turn.bid(seat), stake]))
    if earlier is None:
        return (mended,)
    rest = tuple(stake for stake in turn.bid(earlier) if stake.tag != offer.tag)
    return (moves.Bid(seat=earlier, cards=rest), mended)


def _reader(now: Situation[State], seat: int | None) -> int | None:
    """The seat, if the tap was on its own reader; anyone may have used the shared one."""
    return None if seat in now.moment.sharing else seat


def _taps(now: Situation[State], seat: int | None) -> tuple[Card, ...]:
    return now.moment.sealed.get(_NOBODY if seat is None else seat, ())


def _with_taps(now: Situation[State], seat: int | None, cards: tuple[Card, ...]) -> SealedCards:
    return {**now.moment.sealed, _NOBODY if seat is None else seat: cards}


def _stake(now: Situation[State], card: Card) -> Stake:
    stake = Stake(face_of(card), tag=card.tag)
    return replace(stake, name=name_of(card)) if ITEM_NAMES in now.rules else stake


def _stakes(now: Situation[State], cards: tuple[Card, ...]) -> Stakes:
    return gathered(_stake(now, card) for card in cards)


def _card(now: Situation[State], tag: str) -> Card | None:
    return next((card for card in now.moment.deck if card.tag == tag), None)


def _bidder_of(now: Situation[State], tag: str) -> int | None:
    turn = now.state.turn
    return next((s for s in turn.ready if tag and any(x.tag == tag for x in turn.bid(s))), None)


def photo_subject(now: Situation[State], seat: int) -> str | None:
    if now.state.turn.revealed or now.state.held_out:
        return None
    if due := now.state.hands_due:
        return "your five cards" if seat in due else None
    return "your bid"


def sealed_gestures(
    now: Situation[State], seat: int | None, cards: Sequence[Card], offer: str
) -> list[Input]:
    """Empty unless it shows cards to bid with. A country beside them is left out: its tap would be public."""
    state, faces = now.state, [face_of(card) for card in cards]
    stakes = [card for card in cards if kind_of(face_of(card)) in (ITEM, EVENT)]
    nothing = [card for card in cards if face_of(card) == NOTHING]
    if state.turn.revealed or not (stakes or nothing):
        return []
    if seat is None:
        raise Refusal("syntax", "say whose bid it is: photo Ana: FILE")
    if state.held_out:
        raise Refusal("out-of-phase", "A card is being held out: settle that first")
    taps: list[Input] = [Tap(seat, card) for card in stakes or nothing[:1]]
    claims_lead = state.turn.number == 1 and LEADERSHIP in faces and bool(stakes)
    if claims_lead and not (_is_opening(state) and len(stakes) == OPENING_HAND):
        raise Refusal(
            "bad-hand",
            f"With Leadership this is an opening hand, which has {OPENING_HAND} items or events and comes "
            "before any bid. For a bid, keep Leadership out of the picture",
        )
    if not (claims_lead or seat in state.hands_due or (_is_opening(state) and offer.startswith("opening:"))):
        return [*taps, Press(seat)]
    if len(stakes) != OPENING_HAND:
        raise Refusal("bad-hand", f"An opening hand has {OPENING_HAND} items or events")
    return [*taps, Tap(seat, Card(LEADERSHIP))]


def _is_opening(state: State) -> bool:
    return state.phase == "dealing" and state.turn.number == 1
