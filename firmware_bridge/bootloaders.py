"""Speaking to an Arduino's bootloader, so that flashing needs no tool but pyserial."""

import time
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import ClassVar

import serial

PAGE = 128  # bytes of flash, on both chips


class BadAnswer(Exception):
    """The bootloader has fallen silent, or what answers is none."""


class Bootloader(ABC):
    speeds: ClassVar[tuple[int, ...]]  # tried in turn
    chips: ClassVar[tuple[bytes, ...]]  # the signatures of those that run its image

    def __init__(self, port: serial.Serial) -> None:
        self._port = port

    @abstractmethod
    def greet(self) -> bytes:
        """The chip's signature."""

    @abstractmethod
    def write_page(self, address: int, data: bytes) -> None: ...

    @abstractmethod
    def read_page(self, address: int) -> bytes: ...

    @abstractmethod
    def leave(self) -> None:
        """Start the program."""

    def _exchange(self, command: bytes, length: int, opening: bytes = b"", closing: bytes = b"") -> bytes:
        self._port.write(command)
        answer = self._port.read(size := len(opening) + length + len(closing))
        if len(answer) < size or not (answer.startswith(opening) and answer.endswith(closing)):
            raise BadAnswer
        return answer[len(opening) :][:length]


_SIZE = PAGE.to_bytes(2) + b"F"  # so many bytes, of flash


class Stk500(Bootloader):
    """The Uno's Optiboot, and at the lower speed the older bootloader of many Nanos."""

    speeds = (115200, 57600)
    chips = (b"\x1e\x95\x0f", b"\x1e\x95\x14", b"\x1e\x95\x16")  # ATmega328P, 328 and 328PB
    _IN_SYNC, _OK = b"\x14", b"\x10"

    def greet(self) -> bytes:
        self._restart()
        # One try at a time: while Optiboot blinks it keeps only two bytes, and a third would end it.
        for _ in range(3):
            self._port.reset_input_buffer()
            with suppress(BadAnswer):
                self._ask(b"0")
                time.sleep(0.05)  # the answer may have been to the try before
                self._port.reset_input_buffer()
                self._ask(b"P")
                return self._ask(b"u", 3)
        raise BadAnswer

    def write_page(self, address: int, data: bytes) -> None:
        self._go_to(address)
        self._ask(b"d" + _SIZE + data)

    def read_page(self, address: int) -> bytes:
        self._go_to(address)
        return self._ask(b"t" + _SIZE, PAGE)

    def leave(self) -> None:
        self._ask(b"Q")

    def _restart(self) -> None:
        """DTR, or on some copies RTS, resets the chip through a capacitor. A pty has neither."""
        for is_on, seconds in ((False, 0.25), (True, 0.15)):
            with suppress(OSError):
                self._port.dtr = self._port.rts = is_on
            time.sleep(seconds)

    def _go_to(self, address: int) -> None:
        self._ask(b"U" + (address // 2).to_bytes(2, "little"))

    def _ask(self, command: bytes, length: int = 0) -> bytes:
        return self._exchange(command + b" ", length, self._IN_SYNC, self._OK)


class Avr109(Bootloader):
    """The Leonardo's Caterina."""

    speeds = (57600,)
    chips = (b"\x1e\x95\x87",)  # ATmega32U4

    def greet(self) -> bytes:
        self._port.reset_input_buffer()
        self._order(b"P")
        return self._exchange(b"s", 3)[::-1]

    def write_page(self, address: int, data: bytes) -> None:
        self._go_to(address)
        self._order(b"B" + _SIZE + data)

    def read_page(self, address: int) -> bytes:
        self._go_to(address)
        return self._exchange(b"g" + _SIZE, PAGE)

    def leave(self) -> None:
        self._order(b"L")
        self._order(b"E")

    def _go_to(self, address: int) -> None:
        self._order(b"A" + (address // 2).to_bytes(2))

    def _order(self, command: bytes) -> None:
        self._exchange(command, 0, closing=b"\r")
