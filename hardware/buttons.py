"""Watching a button board, or a plain serial button."""

from collections import deque
from itertools import count
from time import perf_counter

from firmware_bridge.events import BoardEvent, ButtonDown, ButtonUp, Greeted
from firmware_bridge.link import BoardLink
from firmware_bridge.ports import close_port, open_port
from hardware.signals import Down, Up
from hardware.watch import Watch

_PLAIN_QUIET = 0.15
_PLAIN_PRESSES_A_SECOND = 20


class BoardWatch(Watch):
    def serve(self) -> None:
        self.link = BoardLink(self.device.address)
        try:
            self.link.serve(self.stopping, self._on_event, self._on_silence)
        finally:
            self.link = None

    def _on_event(self, event: BoardEvent) -> None:
        self.emit(Up(event.board_id, event.buttons) if isinstance(event, Greeted) else event)

    def _on_silence(self, heard_bytes: bool) -> None:
        does = "does not answer as a button board" if heard_bytes else "is silent"
        self.emit(Down(f"{self.device.address} {does}: has it our firmware? See 'companion flash'"))


class PlainPresses:
    """A press is a line, or a run of bytes after a pause."""

    def __init__(self) -> None:
        self._last = ord("\n")
        self._heard_at = float("-inf")
        self._latest: deque[float] = deque(maxlen=_PLAIN_PRESSES_A_SECOND)

    def feed(self, data: bytes, now: float) -> int:
        fresh, self._heard_at = now - self._heard_at > _PLAIN_QUIET, now
        presses = 0
        for byte in data:
            in_line = self._last not in b"\r\n"
            if byte in b"\r\n":  # a line's ending is no press, but an empty line after a pause is
                starts = fresh and not in_line and bytes([self._last, byte]) != b"\r\n"
            else:
                starts = fresh or not in_line
            if starts and (len(self._latest) < _PLAIN_PRESSES_A_SECOND or now - self._latest[0] > 1):
                self._latest.append(now)
                presses += 1
            fresh, self._last = False, byte
        return presses


class PlainButtonWatch(Watch):
    _numbers = count(1)

    def serve(self) -> None:
        port, presses = open_port(self.device.address, self.device.baud, 0.1), PlainPresses()
        try:
            self.emit(Up())
            while not self.stopping.is_set():
                if data := port.read(port.in_waiting or 1):
                    now = perf_counter()
                    for _ in range(presses.feed(data, now)):
                        self.emit(ButtonDown(next(self._numbers), 0, now))
                        self.emit(ButtonUp(0, now))
                    self.stopping.wait(
                        len(data) * 10 / self.device.baud
                    )  # a chatterer gets no more than the wire
        finally:
            close_port(port)
