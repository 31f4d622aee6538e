"""A new Arduino on a pty: a bootloader, which leaves the port to a button board once it is told to."""

from firmware_bridge.bootloaders import PAGE
from hardware.virtual.board import VirtualBoard


class NewUno(VirtualBoard):
    """It speaks its part of STK500 version 1. `keep` says what becomes of each page that is written."""

    signature = b"\x1e\x95\x0f"

    def __init__(self, path):
        self.flash, self.is_running, self.keep = bytearray(b"\xff" * 32768), False, lambda page: page
        self._received, self._address = b"", 0
        super().__init__(path, "f1a5", 8)

    def step(self):
        if self.is_running:
            super().step()
            return
        self._received += self.wire.read(None)
        while self._received and len(self._received) >= (length := self._length(self._received[:1])):
            command, self._received = self._received[:length], self._received[length:]
            self.wire.write(self._answer(command[:1], command[1:]))

    def _length(self, letter):
        return {b"U": 4, b"d": 5 + PAGE, b"t": 5}.get(letter, 2)

    def _answer(self, letter, rest):
        if letter == b"U":
            self._address = 2 * int.from_bytes(rest[:2], "little")
        elif letter == b"d":
            self._write(rest[3:-1])
        self.is_running = letter == b"Q"
        return b"\x14" + {b"u": self.signature, b"t": self._read()}.get(letter, b"") + b"\x10"

    def _write(self, page):
        self.flash[self._address : self._address + PAGE] = self.keep(page)

    def _read(self):
        return self.flash[self._address : self._address + PAGE]


class NewLeonardo(NewUno):
    """It speaks its part of AVR109."""

    def _length(self, letter):
        return {b"A": 3, b"B": 4 + PAGE, b"g": 4}.get(letter, 1)

    def _answer(self, letter, rest):
        if letter == b"A":
            self._address = 2 * int.from_bytes(rest)
        elif letter == b"B":
            self._write(rest[3:])
        self.is_running = letter == b"E"
        return {b"s": b"\x87\x95\x1e", b"g": self._read()}.get(letter, b"\r")
