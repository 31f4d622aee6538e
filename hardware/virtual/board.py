"""A button board in real time, with a clock that is off and an adapter that holds bytes back."""

import heapq
import threading
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from random import Random
from time import perf_counter

from hardware.virtual.board_logic import BoardLogic
from hardware.virtual.usb_link import NATIVE, Adapter, UsbLink
from hardware.virtual.wire import VirtualDevice

_Happening = Callable[[float], list[bytes]]


class VirtualBoard(VirtualDevice):
    """Times are `perf_counter` seconds. `tamper` may drop or damage any line on its way to the host."""

    def __init__(
        self,
        path: Path,
        board_id: str,
        buttons: int = 1,
        adapter: Adapter = NATIVE,
        drift: float = 0.0,
        in_memory: bool = False,
    ) -> None:
        chance = Random(board_id)
        offset = chance.uniform(0, 4000)
        self.logic = BoardLogic(board_id, buttons, lambda time: offset + time * (1 + drift))
        self.tamper: Callable[[bytes], bytes] = lambda line: line
        self._link = UsbLink(adapter, chance)
        self._agenda: list[tuple[float, int, _Happening]] = []
        self._order = count()
        self._lock = threading.Condition()
        super().__init__(path, in_memory)

    def push(self, button: int = 0, at: float | None = None, hold: float | None = 0.06) -> None:
        """Press now or at a time to come, and release after `hold` seconds, or with None never."""
        with self._lock:
            at = max(at or 0, perf_counter())
            self._plan(at, partial(self.logic.press, button))
            if hold is not None:
                self._plan(at + hold, lambda _: self.logic.release(button))
        self.wake()

    def release(self, button: int = 0) -> None:
        self._plan(perf_counter(), lambda _: self.logic.release(button))
        self.wake()

    def reboot(self) -> None:
        self._plan(perf_counter(), self.logic.reboot)
        self.wake()

    def wait_for_lamps(self, modes: dict[int, int], timeout: float = 5) -> bool:
        with self._lock:
            return self._lock.wait_for(lambda: modes.items() <= self.logic.lamps.items(), timeout)

    def step(self) -> None:
        with self._lock:
            wait = max(0.0, self._agenda[0][0] - perf_counter()) if self._agenda else None
        data = self.wire.read(wait)
        with self._lock:
            now = perf_counter()
            for byte in data:
                self._plan(self._link.to_board(now), partial(self.logic.receive, byte))
            while self._agenda and self._agenda[0][0] <= now:
                at, _, happening = heapq.heappop(self._agenda)
                for line in happening(at):
                    self._plan(self._link.to_host(at, len(line)), partial(self._deliver, self.tamper(line)))
            self._lock.notify_all()

    def _plan(self, at: float, happening: _Happening) -> None:
        with self._lock:
            heapq.heappush(self._agenda, (at, next(self._order), happening))

    def _deliver(self, line: bytes, _: float) -> list[bytes]:
        self.wire.write(line)
        return []
