"""What happens at a seat, and what a game answers. No devices and no clock in here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from scoring.cards import Card
from scoring.moves import Move

SealedCards = Mapping[int, tuple[Card, ...]]


@dataclass(frozen=True)
class Tap:
    """`seat` is None for the shared reader while the scene names no tapper."""

    seat: int | None
    card: Card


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


@dataclass(frozen=True)
class Reaction:
    """The moves are played, and undone, as one. `note` explains an input that made none."""

    moves: tuple[Move, ...] = ()
    note: str = ""
    sealed: SealedCards | None = None  # replaces Moment.sealed; kept in memory only


@dataclass(frozen=True)
class Call:
    """A won race, to be shown large."""

    seat: int
    word: str
    fresh: bool = True  # once it is not, a small screen may give its room to the game


@dataclass(frozen=True)
class Scene:
    """What the table should show and listen for now."""

    prompt: str
    stage: str = ""
    notes: Mapping[int, str] = field(default_factory=dict)  # a word or two on a seat's tile
    waiting_for: frozenset[int] = frozenset()
    racing: bool = False  # a press is a race; still true after one, the buzzer re-arms itself
    call: Call | None = None
    tapper: int | None = None  # whose card the shared reader takes
    sealed: bool = False  # taps are secret: no event, flash or sound
    deadline: float | None = None  # the `quiet` at which a Timeout comes and the scene is asked for anew
    countdown: bool = False  # show the seconds left until the deadline
