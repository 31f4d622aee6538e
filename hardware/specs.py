"""How a device is named on the command line and in the saved table."""

import re
from dataclasses import dataclass
from typing import Literal

from firmware_bridge.protocol import BAUD, MOST_BUTTONS

Kind = Literal["board", "plain", "pn532", "usb", "pcsc", "lines"]
_READER_KINDS: dict[str, Kind] = {"pn532": "pn532", "usb": "usb", "pcsc": "pcsc", "lines": "lines"}


class BadSpec(ValueError):
    pass


@dataclass(frozen=True)
class Device:
    kind: Kind
    address: str
    baud: int = BAUD

    @property
    def is_reader(self) -> bool:
        return self.kind in _READER_KINDS

    @property
    def is_serial(self) -> bool:
        return self.kind not in {"usb", "pcsc"}

    def __str__(self) -> str:
        if self.kind == "board":
            return self.address
        return f"{self.kind}:{self.address}" + ("" if self.baud == BAUD else f"@{self.baud}")


def parse_button(spec: str) -> tuple[Device, int]:
    """The device, and which of its buttons is meant."""
    if spec.startswith("plain:"):
        return Device("plain", _address(spec.removeprefix("plain:"), spec)), 0
    if spec.partition(":")[0] in _READER_KINDS:
        raise BadSpec(f"'{spec}' names a reader; a button is PORT, PORT#2 or plain:PORT")
    port, mark, button = spec.rpartition("#")
    if not mark:
        return Device("board", _address(spec, spec)), 0
    if button not in map(str, range(MOST_BUTTONS)):
        raise BadSpec(f"in '{spec}' the button after # must be 0 to {MOST_BUTTONS - 1}")
    return Device("board", _address(port, spec)), int(button)


def button_spec(device: Device, button: int) -> str:
    return (
        f"{device}#{button}" if button or (device.kind == "board" and "#" in device.address) else str(device)
    )


def parse_reader(spec: str) -> Device:
    kind, colon, address = spec.partition(":")
    if not colon or kind.lower() not in _READER_KINDS:
        raise BadSpec(
            f"'{spec}' names no reader; write pn532:PORT, usb:1-2.3, pcsc:READER or lines:PORT[@BAUD]"
        )
    device = Device(_READER_KINDS[kind.lower()], _address(address, spec))
    if device.kind == "usb" and not re.fullmatch(r"[0-9]{1,3}-[0-9]{1,3}(\.[0-9]{1,3})*", address):
        raise BadSpec(f"'{spec}' is no USB port path such as usb:1-2.3; 'companion doctor' lists them")
    if device.kind == "lines" and "@" in address:
        port, _, baud = address.rpartition("@")
        if not re.fullmatch(r"[1-9][0-9]{2,6}", baud):
            raise BadSpec(f"in '{spec}' the speed after @ must be a number such as 9600")
        return Device("lines", _address(port, spec), int(baud))
    return device


def _address(address: str, spec: str) -> str:
    if not address.strip():
        raise BadSpec(f"'{spec}' names no port")
    return address
