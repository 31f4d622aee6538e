"""How a device is named on the command line and in the saved table."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING

from firmware_bridge.protocol import MOST_BUTTONS
from hardware.device import BOARD, Device
from hardware.drivers import KINDS, all_drivers, find_driver, is_reader

if TYPE_CHECKING:
    from hardware.driver import Role

_LIFT_RANGE = (0.05, 60.0)
_MOST_READERS = 100


class BadSpec(ValueError):
    pass


def usages(role: "Role") -> str:
    *others, last = (driver.usage for driver in all_drivers().values() if driver.role == role)
    return f"{', '.join(others)} or {last}"


def parse_button(spec: str) -> tuple[Device, int]:
    """The device, and which of its buttons is meant."""
    if device := _parse_prefixed(spec):
        if is_reader(device):
            raise BadSpec(f"'{spec}' names a reader; a button is {usages('button')}")
        return device, 0
    port, mark, button = spec.rpartition("#")
    if not mark:
        return Device(BOARD, _address(spec, spec)), 0
    if button not in map(str, range(MOST_BUTTONS)):
        raise BadSpec(f"in '{spec}' the button after # must be 0 to {MOST_BUTTONS - 1}")
    return Device(BOARD, _address(port, spec)), int(button)


def button_spec(device: Device, button: int) -> str:
    return f"{device}#{button}" if button or (device.kind == BOARD and "#" in device.address) else str(device)


def parse_reader(spec: str) -> Device:
    device = _parse_prefixed(spec)
    if device is None or not is_reader(device):
        raise BadSpec(f"'{spec}' names no reader; write {usages('reader')}")
    return device


def _parse_prefixed(spec: str) -> Device | None:
    place, has_lift, lift = spec.partition(",lift=")
    prefix, colon, address = place.partition(":")
    kind = prefix.lower()
    if kind not in KINDS or kind == BOARD:
        return None
    driver = find_driver(kind)
    if not colon and driver.address_pattern:
        return None
    device = Device(kind, address)
    if has_lift:
        if driver.role != "reader":
            raise BadSpec(f"in '{spec}' lift= means nothing: it is for readers")
        device = replace(device, lift_seconds=_lift(lift, spec))
    if driver.numbers_readers and (found := re.search(r"#([^#@/]*)(?=(@[^#@/]*)?$)", address)):
        if found[1] not in map(str, range(_MOST_READERS)):
            raise BadSpec(f"in '{spec}' the reader after # must be 0 to {_MOST_READERS - 1}")
        device = replace(device, number=int(found[1]))
        address = address[: found.start()] + address[found.end() :]
    if driver.takes_baud and "@" in address:
        address, _, baud = address.rpartition("@")
        if not re.fullmatch(r"[1-9][0-9]{2,6}", baud):
            raise BadSpec(f"in '{spec}' the speed after @ must be a number such as 9600")
        device = replace(device, baud=int(baud))
    if driver.address_pattern:
        address = _address(address, spec)
    if not re.fullmatch(driver.address_pattern, address):
        raise BadSpec(f"'{spec}' is no address such as {driver.usage}; 'companion setup' finds it for you")
    return replace(device, address=address)


def _lift(text: str, spec: str) -> float:
    least, most = _LIFT_RANGE
    if not re.fullmatch(r"[0-9]{0,2}\.?[0-9]{1,3}", text) or not least <= float(text) <= most:
        raise BadSpec(f"in '{spec}' lift= must come last, and be {least:g} to {most:g} seconds")
    return float(text)


def _address(address: str, spec: str) -> str:
    if not address.strip():
        raise BadSpec(f"'{spec}' names no port")
    return address
