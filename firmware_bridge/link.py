"""A board session on a serial port: one thread listens, and another pings on time."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from time import perf_counter, sleep

from firmware_bridge import protocol
from firmware_bridge.events import BoardEvent, Greeted
from firmware_bridge.ports import close_port, is_uart_bridge, open_port
from firmware_bridge.protocol import BAUD, Lamp
from firmware_bridge.session import ANSWER_WITHIN, BoardSession

# Opening its port resets an Uno, which is then deaf for up to two seconds.
FIRST_HELLO_WITHIN = 3.5
_READ_TIMEOUT = 0.1
_BYTES_A_SECOND = BAUD / 10


@dataclass(frozen=True)
class Health:
    """Seconds, and the drift as a fraction."""

    round_trip: float
    timing_error: float
    drift: float


class BoardLink:
    def __init__(self, port_name: str, overhear: Callable[[bytes], object]) -> None:
        self._overhear = overhear
        self._session = BoardSession(Random(), is_uart_bridge(port_name))
        self._port = open_port(port_name, BAUD, _READ_TIMEOUT)
        self._changed = threading.Condition()
        self._lamps: dict[int, Lamp] = {}
        self._unsent_lamps: set[int] = set()
        self._closing = False
        self._write_fault: Exception | None = None

    def serve(
        self, stop: threading.Event, emit: Callable[[BoardEvent], None], on_silence: Callable[[bool], None]
    ) -> None:
        """Run until `stop`, or raise the port's fault. `on_silence` learns whether any byte ever came."""
        pinger = threading.Thread(target=self._ping, name=f"ping {self._port.port}", daemon=True)
        pinger.start()
        silent_from, heard_bytes = perf_counter() + FIRST_HELLO_WITHIN, False
        try:
            while not stop.is_set():
                data = self._port.read(1)
                data += self._port.read(self._port.in_waiting) if data else b""
                now = perf_counter()
                for event in self._receive(data, now):
                    emit(event)
                self._overhear(data)
                if self._write_fault:
                    raise self._write_fault
                heard_bytes = heard_bytes or bool(data)
                silent_from = max(silent_from, self._session.answered_at + ANSWER_WITHIN)
                if now > silent_from and self._session.hello is None:
                    on_silence(heard_bytes)
                if len(data) > 1000:  # no board sends this much, and a chatterer must not slow the others
                    stop.wait(len(data) / _BYTES_A_SECOND)
        finally:
            with self._changed:
                self._closing = True
                self._changed.notify()
            pinger.join()
            close_port(self._port)

    def sync(self) -> None:
        with self._changed:
            self._session.sync(perf_counter())
            self._changed.notify()

    def set_lamp(self, button: int, mode: Lamp) -> None:
        with self._changed:
            if self._lamps.get(button, Lamp.OFF) != mode:
                self._lamps[button] = mode
                self._unsent_lamps.add(button)
                self._changed.notify()

    def health(self) -> Health | None:
        with self._changed:
            session = self._session
            if session.hello is None or not session.clock.synced:
                return None
            return Health(session.round_trip, session.clock.error, session.clock.drift)

    def _receive(self, data: bytes, now: float) -> list[BoardEvent]:
        with self._changed:
            due = self._session.due
            events = self._session.receive(data, now)
            if any(isinstance(event, Greeted) for event in events):
                self._unsent_lamps.update(self._lamps)
            if self._session.due < due or self._unsent_lamps:
                self._changed.notify()
        return events

    def _ping(self) -> None:
        try:
            while (data := self._next_bytes()) is not None:
                self._port.write(data)
            if lit := [button for button, mode in self._lamps.items() if mode != Lamp.OFF]:
                self._port.write(b"".join(protocol.lamp_line(button, Lamp.OFF) for button in lit))
                sleep(0.01)  # closing discards what has not left yet
        except Exception as fault:  # handed to the listening thread, which raises it
            self._write_fault = fault

    def _next_bytes(self) -> bytes | None:
        while True:
            with self._changed:
                if self._closing:
                    return None
                now = perf_counter()
                if (left := self._session.due - now) <= 0:
                    return self._session.transmit(now)
                if self._unsent_lamps and self._session.hello:
                    button = self._unsent_lamps.pop()
                    return protocol.lamp_line(button, self._lamps[button])
                if not self._session.is_bursting:
                    self._changed.wait(left)
                    continue
            sleep(left)  # a wait on a lock may end on the system's tick, and sleep has a precise timer
