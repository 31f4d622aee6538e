"""What a button board answers, with the time handed in: the firmware's logic without a board."""

from collections import deque
from collections.abc import Callable

from firmware_bridge import protocol
from firmware_bridge.protocol import frame


class BoardLogic:
    """`clock` turns host seconds into the board's seconds. Every method returns lines to send."""

    def __init__(self, board_id: str, buttons: int, clock: Callable[[float], float], bits: int = 32) -> None:
        self.board_id, self.buttons, self.clock, self.bits = board_id, buttons, clock, bits
        self.lamps: dict[int, int] = {}
        self.held = 0
        self._count = 0
        self._sent: deque[bytes] = deque(maxlen=protocol.RESENT_PRESSES)
        self._line = b""

    def hello(self) -> list[bytes]:
        return [frame(f"H 1 {self.board_id} {self.buttons:x} {self.bits:x} {self._count:x}")]

    def reboot(self, now: float) -> list[bytes]:
        clock, zero = self.clock, self.clock(now)
        self.clock = lambda time: clock(time) - zero
        self._count = 0
        self._sent.clear()
        self.lamps.clear()
        return self.hello()

    def press(self, button: int, now: float) -> list[bytes]:
        self.held |= 1 << button
        self._count = (self._count + 1) % protocol.COUNTS
        self._sent.append(frame(f"P {self._count:x} {button:x} {self._stamp(now):08x}"))
        return [self._sent[-1]]

    def release(self, button: int) -> list[bytes]:
        self.held &= ~(1 << button)
        return [frame(f"R {button:x}")]

    def receive(self, byte: int, now: float) -> list[bytes]:
        if byte >= protocol.PING_BASE:
            return [
                frame(f"T {byte - protocol.PING_BASE:x} {self._stamp(now):08x} {self._count:x} {self.held:x}")
            ]
        if byte in protocol.SAY_HELLO:
            return self.hello()
        if byte in protocol.RESEND:
            return list(self._sent)
        if byte not in b"\n":
            self._line = self._line[-64:] + bytes([byte])
            return []
        fields, self._line = (protocol.unframe(self._line) or "").split(" "), b""
        if fields[0] == "L" and len(fields) >= 3:
            self.lamps[int(fields[1], 16)] = int(fields[2], 16)
        return []

    def _stamp(self, now: float) -> int:
        return int(self.clock(now) * 1e6) % (1 << self.bits)
