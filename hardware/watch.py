"""A thread that keeps one device open, through any number of unplugs."""

import threading
from abc import ABC, abstractmethod

from firmware_bridge.link import BoardLink
from hardware.faults import explain
from hardware.signals import Down, Signal, Sink, Up
from hardware.specs import Device

RETRY_SECONDS = 0.25


class Watch(ABC):
    link: BoardLink | None = None  # a button board's, while its port is open

    def __init__(self, device: Device, sink: Sink) -> None:
        self.device = device
        self.stopping = threading.Event()
        self._sink = sink
        self._down = False
        self._thread = threading.Thread(target=self._run, name=f"watch {device}", daemon=True)

    @abstractmethod
    def serve(self) -> None:
        """Open the device, emit Up and what it sees until `stopping`, and always close it."""

    def start(self) -> None:
        self._thread.start()

    def join(self) -> None:
        self._thread.join(timeout=5)

    def emit(self, signal: Signal) -> None:
        """Down is passed on once, however often reopening fails."""
        if isinstance(signal, Down) and self._down:
            return
        if isinstance(signal, Up | Down):
            self._down = isinstance(signal, Down)
        self._sink(self.device, signal)

    def _run(self) -> None:
        while not self.stopping.is_set():
            try:
                self.serve()
            # Drivers fail with termios.error, IndexError and their own classes; all mean "try again".
            except Exception as fault:
                self.emit(Down(explain(self.device, fault)))
            self.stopping.wait(RETRY_SECONDS)
