"""The keys that answer the question of the moment, each with its move."""

from typing import NamedTuple

from scoring.games.wheels_vs_doors.cards import Hand
from scoring.games.wheels_vs_doors.moves import Answer, Back, Bet, Cards, Gain, Holds, Lose, Start
from scoring.games.wheels_vs_doors.state import OPENING_CARDS, State
from scoring.moves import Move
from scoring.words import plural


class Offer(NamedTuple):
    label: str
    move: Move


def asked_seat(state: State, chosen: int | None) -> int | None:
    """The team that the keys speak for: the chosen one, or else the next in turn."""
    if state.to_open or state.answer:
        waiting = state.to_open or state.to_settle
        return chosen if chosen in waiting else waiting[0]
    return next(iter(state.to_bet), None) if chosen is None else chosen


def offers(state: State, chosen: int | None) -> dict[str, Offer]:
    seat = asked_seat(state, chosen)
    if seat is None:
        return {
            "left": Offer("A has more", Answer(outcome="A")),
            "right": Offer("B has more", Answer(outcome="B")),
            "0": Offer("Equal", Answer(outcome="equal")),
        }
    if state.to_open:
        return _by_wheels(Holds, seat, Hand.splits(OPENING_CARDS)) | {"n": Offer("Skip", Start())}
    if state.answer:
        return _by_wheels(Gain if state.right(seat) else Lose, seat, state.settlements(seat))
    found = {"left": Offer("A", Back(seat=seat, side="A")), "right": Offer("B", Back(seat=seat, side="B"))}
    if side := state.teams[seat].side:
        for chips in range(1, state.limit(seat) + 1):
            found[str(chips)] = Offer(
                "chip" if chips == 1 else "chips", Bet(seat=seat, chips=chips, side=side)
            )
    return found


def _by_wheels(move: type[Cards], seat: int, hands: list[Hand]) -> dict[str, Offer]:
    """The key is the number of wheels."""

    def label(hand: Hand) -> str:
        noun = "wheel" if hand.wheels == 1 else "wheels"
        return f"{noun} and {plural(hand.doors, 'door')}" if len(hands) == 1 else noun

    return {
        str(hand.wheels): Offer(label(hand), move(seat=seat, wheels=hand.wheels, doors=hand.doors))
        for hand in hands
    }
