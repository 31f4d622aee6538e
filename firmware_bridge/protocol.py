"""The button wire protocol, version 1, as docs/contributing/wire-protocol.md describes it."""

import re
from dataclasses import dataclass
from enum import IntEnum

BAUD = 115200
MOST_BUTTONS = 8


class Lamp(IntEnum):
    OFF = 0
    ON = 1
    BLINK = 2


VERSION = 1
SAY_HELLO = b"?"
RESEND = b"!"
RESENT_PRESSES = 8
PING_BASE = 0x80
SEQUENCES = 0x80
COUNTS = 0x100

_LONGEST_LINE = 256
_FRAMED = re.compile(rb"([\x20-\x7e]*)\*([0-9A-Fa-f]{2})\r?")
_NUMBER, _STAMP = "([0-9A-Fa-f]{1,16})", "([0-9A-Fa-f]{8,16})"
_SHAPES = {
    "H": re.compile(f"H {_NUMBER} {_NUMBER} {_NUMBER} {_NUMBER} {_NUMBER}(?: .*)?"),
    "P": re.compile(f"P {_NUMBER} {_NUMBER} {_STAMP}(?: .*)?"),
    "R": re.compile(f"R {_NUMBER}(?: .*)?"),
    "T": re.compile(f"T {_NUMBER} {_STAMP} {_NUMBER} {_NUMBER}(?: .*)?"),
}


@dataclass(frozen=True, slots=True)
class Hello:
    board_id: str
    buttons: int
    bits: int
    count: int


@dataclass(frozen=True, slots=True)
class Press:
    count: int
    button: int
    stamp: int


@dataclass(frozen=True, slots=True)
class Release:
    button: int


@dataclass(frozen=True, slots=True)
class Pong:
    sequence: int
    stamp: int
    count: int
    held: int
    length: int  # bytes on the wire, which took time to arrive


Message = Hello | Press | Release | Pong


def _crc_of_byte(value: int) -> int:
    for _ in range(8):
        value = (value << 1 ^ 0x07 if value & 0x80 else value << 1) & 0xFF
    return value


_CRC_TABLE = bytes(map(_crc_of_byte, range(256)))


def crc8(data: bytes) -> int:
    crc = 0
    for byte in data:
        crc = _CRC_TABLE[crc ^ byte]
    return crc


def frame(text: str) -> bytes:
    body = text.encode("ascii")
    return b"%s*%02X\n" % (body, crc8(body))


def unframe(line: bytes) -> str | None:
    """The text of a line whose checksum holds."""
    framed = _FRAMED.fullmatch(line)
    return framed[1].decode("ascii") if framed and crc8(framed[1]) == int(framed[2], 16) else None


def lamp_line(button: int, mode: Lamp) -> bytes:
    return frame(f"L {button:x} {mode:x}")


def parse(line: bytes) -> Message | None:
    text = unframe(line)
    if not text or text[0] not in _SHAPES or not (fields := _SHAPES[text[0]].fullmatch(text)):
        return None
    match text[0], [int(field, 16) for field in fields.groups()]:
        case "H", [version, board_id, buttons, bits, count]:
            sane = version == VERSION and 1 <= buttons <= MOST_BUTTONS and 16 <= bits <= 64 and count < COUNTS
            return Hello(f"{board_id:x}", buttons, bits, count) if sane else None
        case "P", [count, button, stamp] if count < COUNTS and button < MOST_BUTTONS:
            return Press(count, button, stamp)
        case "R", [button] if button < MOST_BUTTONS:
            return Release(button)
        case "T", [sequence, stamp, count, held] if sequence < SEQUENCES and count < COUNTS:
            return Pong(sequence, stamp, count, held, len(line) + 1)
    return None


class LineBuffer:
    """Cuts a byte stream into lines, dropping any that is too long to be one of ours."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> list[bytes]:
        *lines, rest = (self._rest + data).split(b"\n")
        self._rest = rest[: _LONGEST_LINE + 1]
        return [line for line in lines if len(line) <= _LONGEST_LINE]
