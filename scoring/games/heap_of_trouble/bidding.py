"""The rules of opening hands, bids and the picking order."""

from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from scoring.games.heap_of_trouble.stakes import Stakes, worth
from scoring.games.heap_of_trouble.state import OPENING_HAND, State, Turn
from scoring.players import Players
from scoring.refusal import Refusal

T = TypeVar("T")


def _with(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def open_with(state: State, seat: int, hand: Stakes) -> State:
    if state.turn.number > 1 or state.turn.revealed:
        raise Refusal("out-of-phase", "Opening hands come before the first bids are revealed")
    if len(hand) > OPENING_HAND:
        raise Refusal("too-many", f"An opening hand has {OPENING_HAND} cards, not {len(hand)}")
    state = replace(state, openings=_with(state.openings, seat, hand))
    return replace(state, leader=state.lowest_hands[0], leader_named=False)


def bid(players: Players, turn: Turn, seat: int, stakes: Stakes) -> Turn:
    """A bid that is mended after the reveal leaves the order to be settled anew."""
    if turn.chooser is not None and turn.chosen:
        raise Refusal("out-of-phase", f"The picking has begun, and it is {players[turn.chooser]}'s turn")
    return replace(turn, bids=_with(turn.bids, seat, stakes), entries=turn.entries + 1, event=None, placed=())


def withdraw(turn: Turn, seat: int) -> Turn:
    if turn.revealed:
        raise Refusal("out-of-phase", "The bids are revealed: a bid can be mended, but not withdrawn")
    return replace(turn, bids=_with(turn.bids, seat, None), entries=turn.entries + 1)


def check_revealed(players: Players, turn: Turn) -> None:
    if not turn.revealed:
        waiting = players.listed(seat for seat in players.seats if seat not in turn.ready)
        raise Refusal("bids-open", f"The bids are not all in: waiting for {waiting}")


def check_mendable(players: Players, turn: Turn) -> None:
    check_revealed(players, turn)
    if turn.chosen:
        raise Refusal("out-of-phase", "The picking has begun, so the bids and the order stand")


def choose_event(players: Players, turn: Turn, seat: int) -> Turn:
    check_mendable(players, turn)
    if seat not in turn.events:
        raise Refusal("no-event", f"{players[seat]} did not bid an event")
    return replace(turn, event=seat, placed=())


def set_order(players: Players, turn: Turn, seats: tuple[int, ...]) -> Turn:
    check_mendable(players, turn)
    if sorted(seats) != list(players.seats):
        raise Refusal("bad-order", f"The order must name {players.listed(players.seats)}, once each")
    for earlier, later in pairwise(() if turn.events else seats):
        less, more = worth(turn.bid(earlier)), worth(turn.bid(later))
        if less < more:
            raise Refusal(
                "against-the-money",
                f"{players[earlier]} bid {less}, and so cannot pick before {players[later]}, who bid {more}",
            )
    return replace(turn, placed=seats)


def can_place(turn: Turn, seat: int) -> bool:
    """The last of a tie needs no placing, but may well press like the others."""
    return turn.mendable and seat not in turn.placed and [seat] not in turn.ranks


def place(players: Players, turn: Turn, seat: int) -> Turn:
    check_mendable(players, turn)
    if not can_place(turn, seat):
        raise Refusal("not-tied", f"{players[seat]}'s place in the order is settled")
    return replace(turn, placed=(*turn.placed, seat))
