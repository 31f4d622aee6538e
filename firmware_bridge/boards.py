"""The boards that the firmware runs on: each one's image, bootloader and pins."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

FIRMWARE = Path(__file__).parent / "firmware"


@dataclass(frozen=True)
class BoardKind:
    title: str
    image: Path  # Intel hex that `make firmware` builds, or the Pico's script
    loader: Literal["stk500", "avr109", "mpremote"]
    button_pins: tuple[str, ...]  # as they are printed on the board
    lamp_pins: tuple[str, ...]


def _pins(names: str) -> tuple[str, ...]:
    return tuple(names.split())


UNO = BoardKind(
    "Uno or Nano",
    FIRMWARE / "images" / "atmega328p.hex",
    "stk500",
    _pins("2 3 4 5 6 7 8 9"),
    _pins("10 11 12 13 A0 A1 A2 A3"),
)
LEONARDO = BoardKind(
    "Leonardo or Pro Micro",  # the 5 V, 16 MHz kind, which is a Leonardo on a smaller board
    FIRMWARE / "images" / "atmega32u4.hex",
    "avr109",
    _pins("2 3 7 8 9 10 0 1"),
    _pins("4 5 6 A0 A1 A2 A3 14"),
)
PICO = BoardKind(
    "Pico",
    FIRMWARE / "pico" / "main.py",
    "mpremote",
    tuple(f"GP{pin}" for pin in range(2, 10)),
    tuple(f"GP{pin}" for pin in range(10, 18)),
)
BOARDS = {
    "uno": replace(UNO, title="Uno"),
    "nano": replace(UNO, title="Nano"),
    "leonardo": replace(LEONARDO, title="Leonardo"),
    "pro-micro": replace(LEONARDO, title="Pro Micro"),
    "pico": PICO,
}

# Each has one id as it runs, and another in its bootloader.
_BY_USB_IDS = {
    **{(vendor, product): LEONARDO for vendor in (0x2341, 0x2A03) for product in (0x8036, 0x0036)},
    (0x1B4F, 0x9206): LEONARDO,
    (0x1B4F, 0x9205): LEONARDO,
    (0x2E8A, 0x0005): PICO,
}


def likely_board(usb_ids: tuple[int, int] | None) -> BoardKind:
    """Copies of the Uno and Nano show only their serial adapter. The bootloader says if the chip is wrong."""
    return _BY_USB_IDS.get(usb_ids or (0, 0), UNO)
