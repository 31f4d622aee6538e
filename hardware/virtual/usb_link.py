"""How USB serial adapters delay bytes. A model, not a measurement."""

import math
from dataclasses import dataclass
from random import Random

from firmware_bridge.boards import BAUD

_FRAME = 1e-3


@dataclass(frozen=True)
class Adapter:
    name: str
    uart: bool
    flush: float  # what the board sends is held until a timer of this period fires


NATIVE = Adapter("native USB", False, 1e-3)
CH340 = Adapter("CH340", True, 2e-3)
UNO = Adapter("Uno", True, 4.096e-3)
FTDI = Adapter("FTDI", True, 16e-3)
ADAPTERS = (NATIVE, CH340, UNO, FTDI)


class UsbLink:
    """Each direction keeps its order. Frames and the flush timer have their own phases."""

    def __init__(self, adapter: Adapter, chance: Random) -> None:
        self.adapter = adapter
        self._byte_time = 10 / BAUD if adapter.uart else 0.0
        self._frame_phase = chance.uniform(0, _FRAME)
        self._flush_phase = chance.uniform(0, adapter.flush)
        self._out_free = self._in_free = float("-inf")

    def to_board(self, written: float) -> float:
        """When a byte that the host wrote reaches the board."""
        self._out_free = max(_next(written, _FRAME, self._frame_phase), self._out_free) + self._byte_time
        return self._out_free

    def to_host(self, sent: float, length: int) -> float:
        """When a line that the board sent can be read."""
        self._in_free = max(sent, self._in_free) + length * self._byte_time
        flushed = _next(self._in_free, self.adapter.flush, self._flush_phase) if self.adapter.uart else sent
        return _next(flushed, _FRAME, self._frame_phase)


def _next(time: float, period: float, phase: float) -> float:
    return phase + (math.floor((time - phase) / period) + 1) * period
