"""What a device saw. Signals know nothing of seats or games."""

from collections.abc import Callable
from dataclasses import dataclass

from firmware_bridge.events import ButtonDown, ButtonHeld, ButtonUp, Covered, Retimed
from hardware.device import Device


@dataclass(frozen=True, slots=True)
class Connected:
    board_id: str | None = None
    buttons: int = 1


@dataclass(frozen=True, slots=True)
class Disconnected:
    detail: str


@dataclass(frozen=True, slots=True)
class TagArrived:
    uid: str


@dataclass(frozen=True, slots=True)
class TagUnusable:
    reason: str


Signal = (
    Connected
    | Disconnected
    | TagArrived
    | TagUnusable
    | ButtonDown
    | ButtonUp
    | ButtonHeld
    | Retimed
    | Covered
)
Sink = Callable[[Device, Signal], None]
