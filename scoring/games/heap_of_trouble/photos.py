"""What a photograph means before the reveal: a whole bid, or an opening hand."""

from collections.abc import Sequence

from scoring.cards import Card
from scoring.games.heap_of_trouble.cards import EVENT, ITEM, LEADERSHIP, NOTHING, face_of, kind_of
from scoring.games.heap_of_trouble.state import OPENING_HAND, State
from scoring.inputs import Input, Press, Situation, Tap
from scoring.refusal import Refusal


def subject(now: Situation[State], seat: int) -> str | None:
    if now.state.turn.revealed or now.state.held_out:
        return None
    return "your five cards" if _owes_hand(now.state, seat) else "your bid"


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
    claims_lead = _is_opening(state) and LEADERSHIP in faces and len(stakes) == OPENING_HAND
    if not (claims_lead or _owes_hand(state, seat) or (_is_opening(state) and offer.startswith("opening:"))):
        return [*taps, Press(seat)]
    if len(stakes) != OPENING_HAND:
        raise Refusal("bad-hand", f"An opening hand has {OPENING_HAND} items or events")
    return [*taps, Tap(seat, Card(LEADERSHIP))]


def _is_opening(state: State) -> bool:
    return state.phase == "dealing" and state.turn.number == 1


def _owes_hand(state: State, seat: int) -> bool:
    return _is_opening(state) and any(state.openings) and not (state.leader_named or state.openings[seat])
