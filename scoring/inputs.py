"""What happens at a seat, and what a game answers. No devices and no clock in here."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic, TypeVar

from scoring.cards import Card, Seen
from scoring.moves import Move, NotDone
from scoring.players import Players

SealedCards = Mapping[int, tuple[Card, ...]]


@dataclass(frozen=True)
class Tap:
    """`seat` is None for the shared reader while the scene names no tapper."""

    seat: int | None
    card: Card
    alone: bool = True  # false for one of several in a photograph, which come in no order
    typed: bool = False  # a photograph shows a card that was entered by hand before
    is_new: bool = False  # a photograph's card, which the player has told from those that look like it
    into: str = ""  # the pile that was photographed, where a player has several


@dataclass(frozen=True)
class Press:
    """A short press outside a race."""

    seat: int


@dataclass(frozen=True)
class LongPress:
    """Unless the game reacts to it, the table takes back the seat's last entry."""

    seat: int


@dataclass(frozen=True)
class Won:
    """The seat won the race, or is passed its win."""

    seat: int


@dataclass(frozen=True)
class Timeout:
    """The scene's deadline has come."""


Input = Tap | Press | LongPress | Won | Timeout


@dataclass(frozen=True)
class Moment:
    """All that a game may know beyond its own state."""

    quiet: float = 0.0  # seconds since the last move, undo or redo
    tapping: frozenset[int] = frozenset()  # seats that can tap, on their own reader or the shared one
    sharing: frozenset[int] = frozenset()  # those of them who depend on the shared reader
    deck: Sequence[Card] = ()
    sealed: SealedCards = field(default_factory=dict)  # secret taps that are no move yet
    lots: Random = field(default_factory=lambda: Random(0))
    pressers: tuple[int, ...] = ()  # in order, of a race whose verdict is being held
    confidants: frozenset[int] = frozenset()  # seats whose secret was sealed on the device that is looking

    phones: frozenset[int] = frozenset()  # seats that have one, awake or not

    def next_tapper(self, seat: int) -> int | None:
        """That seat if it can tap, or else the next one clockwise that can."""
        return min(self.tapping, key=lambda other: (other < seat, other), default=None)

    def out_of_turn(self, seat: int, waiting: Iterable[int]) -> int | None:
        """Who has the shared reader, if this seat is still waiting for it."""
        tapper = self.first_sharer(waiting)
        return tapper if seat in self.sharing and tapper != seat else None

    def to_hand_in_again(self, taken: Seen | None, done: frozenset[int]) -> list[Move]:
        """For whoever loses this card. Not on the shared reader, which would turn to them in mid-hand."""
        return [NotDone(seat=seat) for seat in done - self.sharing if taken and taken.seat == seat]

    def first_sharer(self, seats: Iterable[int]) -> int | None:
        return next((seat for seat in seats if seat in self.sharing), None)


@dataclass(frozen=True)
class Reaction:
    """The moves are played, and undone, as one. `note` explains an input that made none."""

    moves: tuple[Move, ...] = ()
    note: str = ""
    sealed: SealedCards | None = None  # replaces Moment.sealed
    then: str = ""  # the offer that its taker goes on with


def play(*moves: Move) -> Reaction:
    return Reaction(moves)


State = TypeVar("State")


@dataclass(frozen=True)
class Situation(Generic[State]):
    """A state, with all else that its view and its controls depend on."""

    players: Players
    rules: Collection[str]
    state: State
    moment: Moment
    viewer: int | None = None  # None is the whole table

    def unready(self, done: Collection[int], entered: Collection[int]) -> list[int]:
        """Who has not handed in. A player with a phone or a reader may be in mid-hand until they say so."""
        elsewhere = (self.moment.phones | self.moment.tapping) - {self.viewer}
        waiting = (seat for seat in self.players.present if seat not in done)
        return [seat for seat in waiting if seat not in entered or seat in elsewhere]


def wait_for_the_reader(players: Players, seat: int, tapper: int) -> Reaction:
    return Reaction(note=f"Not yet, {players[seat]}: it is {players[tapper]}'s turn on the shared reader.")
