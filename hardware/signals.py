"""What a device saw. Signals know nothing of seats or games.

They are named tuples, which load far quicker than dataclasses. So tell them apart by class, never by `==`.
"""

from collections.abc import Callable
from typing import NamedTuple

from firmware_bridge.events import ButtonDown, ButtonHeld, ButtonUp, Covered, Retimed
from hardware.device import Device


class Connected(NamedTuple):
    board_id: str | None = None
    buttons: int = 1
    doubtful: bool = False  # it may be no reader of tags at all, so nobody is asked to tap it


class Disconnected(NamedTuple):
    detail: str


class TagArrived(NamedTuple):
    uid: str
    number: int | None = None  # which of the port's readers, if it numbers them


class TagUnusable(NamedTuple):
    reason: str
    number: int | None = None
    uid: str | None = None  # read from its other end, it may still be a card that a deck knows


class Remarked(NamedTuple):
    """Something that the device's owner should see once. It is neither a tap nor a fault."""

    text: str


Signal = (
    Connected
    | Disconnected
    | TagArrived
    | TagUnusable
    | Remarked
    | ButtonDown
    | ButtonUp
    | ButtonHeld
    | Retimed
    | Covered
)
Sink = Callable[[Device, Signal], None]
