"""The registry of drivers. A driver is imported when it is first asked for."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from hardware.device import Device

if TYPE_CHECKING:
    from hardware.driver import Driver

# A kind is the prefix of its spec and the name of its module, which has this class.
KINDS = {
    "board": "Board",
    "plain": "PlainButton",
    "pn532": "SerialPn532",
    "usb": "UsbReader",
    "pcsc": "PcscReader",
    "lines": "LineReader",
    "keyboard": "KeyboardReader",
}


@cache  # the table asks at every signal
def find_driver(kind: str) -> "type[Driver]":
    driver: type[Driver] = getattr(import_module(f"{__name__}.{kind}"), KINDS[kind])
    return driver


def all_drivers() -> "dict[str, type[Driver]]":
    return {kind: find_driver(kind) for kind in KINDS}


def driver_of(device: Device) -> "type[Driver]":
    return find_driver(device.kind)


def is_reader(device: Device) -> bool:
    return driver_of(device).role == "reader"
