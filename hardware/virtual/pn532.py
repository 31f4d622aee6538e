"""A PN532: the chip's commands, and its serial framing."""

import threading
from pathlib import Path

from hardware.virtual.wire import VirtualDevice

_START = b"\x00\xff"
_ACK = bytes.fromhex("0000ff00ff00")
_ERROR = bytes.fromhex("0000ff01ff7f8100")
_FROM_HOST, _TO_HOST = 0xD4, 0xD5
_FIFO_DATA, _SENS_REQ = 0x6339, 0x26


class Pn532Chip:
    """As on the real chip, a card that has been selected stays mute until the field drops."""

    def __init__(self) -> None:
        self._field = threading.Condition()
        self._uid: bytes | None = None
        self._selected = False
        self._polls = 0
        self._registers = {_FIFO_DATA: _SENS_REQ}

    def place(self, uid: str | None) -> None:
        """Put a tag in the field, or with None lift it."""
        with self._field:
            self._uid, self._selected, self._polls = bytes.fromhex(uid) if uid else None, False, 0

    def wait_for_polls(self, polls: int, timeout: float = 5) -> bool:
        """Wait until the host has looked this often since the last `place`."""
        with self._field:
            return self._field.wait_for(lambda: self._polls >= polls, timeout)

    def execute(self, command: int, data: bytes) -> bytes | None:
        """The answer's payload, or None for a command that the chip does not have."""
        match command:
            case 0x00:  # Diagnose, of which the line test echoes
                return data if data[:1] == b"\x00" else b"\x00"
            case 0x02:  # GetFirmwareVersion
                return bytes([0x32, 1, 6, 7])
            case 0x06:  # ReadRegister
                return bytes(
                    self._registers.get(int.from_bytes(data[i : i + 2]), 0) for i in range(0, len(data), 2)
                )
            case 0x08:  # WriteRegister
                self._registers |= {
                    int.from_bytes(data[i : i + 2]): data[i + 2] for i in range(0, len(data) - 2, 3)
                }
                return b""
            case 0x10 | 0x12 | 0x14:  # SetSerialBaudRate, SetParameters, SAMConfiguration
                return b""
            case 0x32:  # RFConfiguration
                if data[:1] == b"\x01" and not data[1] & 1:
                    self._selected = False
                return b""
            case 0x16 | 0x44 | 0x52:  # PowerDown, InDeselect, InRelease
                return b"\x00"
            case 0x40 | 0x42:  # InDataExchange, InCommunicateThru: a bare UID times out
                return b"\x01"
            case 0x4A:  # InListPassiveTarget
                return self._list_type_a() if data[1:2] == b"\x00" else b"\x00"
        return None

    def _list_type_a(self) -> bytes:
        with self._field:
            self._polls += 1
            self._field.notify_all()
            if self._uid is None or self._selected:
                return b"\x00"
            self._selected = True
            atqa, sak = {4: (0x04, 0x08), 7: (0x44, 0x00), 10: (0x84, 0x00)}[len(self._uid)]
            return bytes([1, 1, 0, atqa, sak, len(self._uid)]) + self._uid


class VirtualPn532(VirtualDevice):
    def __init__(self, path: Path, in_memory: bool = False) -> None:
        self.chip = Pn532Chip()
        self._received = b""
        super().__init__(path, in_memory)

    @property
    def spec(self) -> str:
        return f"pn532:{self.port}"

    def step(self) -> None:
        self._received += self.wire.read(None)
        while (body := self._next_frame()) is not None:
            if len(body) > 2 and body[0] == _FROM_HOST and sum(body) % 256 == 0:
                answer = self.chip.execute(body[1], body[2:-1])
                framed = _ERROR if answer is None else _frame(bytes([_TO_HOST, body[1] + 1]) + answer)
                self.wire.write(_ACK + framed)

    def _next_frame(self) -> bytes | None:
        """The next frame's body and checksum: empty for an ACK or noise, None if none is whole."""
        _, start, rest = self._received.partition(_START)
        if not start:
            self._received = self._received[-1:]
            return None
        extended = rest[:2] == b"\xff\xff"
        head, size = (rest[2:5], 5) if extended else (rest[:2], 2)
        if len(rest) < size:
            return None
        if sum(head) % 256:
            self._received = rest
            return b""
        end = size + int.from_bytes(head[:-1]) + 1
        if len(rest) < end:
            return None
        self._received = rest[end:]
        return rest[size:end]


def _frame(body: bytes) -> bytes:
    length = len(body).to_bytes(2 if len(body) > 255 else 1)
    head = (b"\xff\xff" if len(length) == 2 else b"") + length + bytes([-sum(length) % 256])
    return b"\x00" + _START + head + body + bytes([-sum(body) % 256, 0])
