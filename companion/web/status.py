"""What the phones' server tells the dashboard, and asks of it. Frozen, so that it can cross threads."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    """A player of the match, or someone who waits for the next."""

    name: str
    seat: int | None
    held: bool
    awake: bool
    host: bool


@dataclass(frozen=True)
class SeatRequest:
    """A phone asks for a name that another holds."""

    name: str
    phone: str
    address: str


@dataclass(frozen=True)
class RoomStatus:
    places: tuple[Place, ...] = ()
    requests: tuple[SeatRequest, ...] = ()
    visited: bool = False  # whether any page has got through


@dataclass(frozen=True)
class NextMatch:
    """What the host asks for. With no game, a rematch."""

    game: str | None
    players: tuple[str, ...]


# The front end opens the match, on its own thread. The future may hold a Refusal.
Starter = Callable[[NextMatch], Future[None]]
