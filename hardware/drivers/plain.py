"""A serial port that sends something, anything, when its button is pressed."""

from collections import deque
from itertools import count
from time import perf_counter

from firmware_bridge.events import ButtonDown, ButtonUp
from firmware_bridge.ports import opened_port
from hardware.driver import Driver
from hardware.signals import Connected

_PLAIN_QUIET = 0.15
_PLAIN_PRESSES_A_SECOND = 20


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


class PlainButton(Driver):
    role, usage = "button", "plain:PORT"
    _numbers = count(1)

    def serve(self) -> None:
        presses = PlainPresses()
        with opened_port(self.device.address, self.device.baud, 0.1) as port:
            self.emit(Connected())
            while not self.stopping.is_set():
                if data := port.read(port.in_waiting or 1):
                    now = perf_counter()
                    for _ in range(presses.feed(data, now)):
                        self.emit(ButtonDown(next(self._numbers), 0, now))
                        self.emit(ButtonUp(0, now))
                    # A chatterer gets no more than the wire.
                    self.stopping.wait(len(data) * 10 / self.device.baud)
