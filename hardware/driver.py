"""What every driver declares, and the thread that keeps its device open through any number of unplugs."""

import threading
from abc import ABC, abstractmethod
from typing import ClassVar, Literal

from firmware_bridge import system
from firmware_bridge.boards import Lamp
from hardware.device import Device
from hardware.faults import explain
from hardware.signals import Connected, Disconnected, Signal, Sink

RETRY_SECONDS = 0.25
_KEPT_BYTES = 256
Role = Literal["button", "reader"]


class Driver(ABC):
    role: ClassVar[Role]
    usage: ClassVar[str]  # its spec, as a message shows it
    address_pattern: ClassVar[str] = r"(?s).+"  # empty if its kind is the whole spec
    is_serial: ClassVar[bool] = True
    is_typed: ClassVar[bool] = False  # it types into the terminal, and `type_in` gets the text
    takes_baud: ClassVar[bool] = False
    numbers_readers: ClassVar[bool] = False  # one port may have several, each a device of its own
    has_clock: ClassVar[bool] = False  # it stamps its presses, and a verdict waits for its report
    has_lamps: ClassVar[bool] = False
    greeting: ClassVar[bytes] = b""  # what a probe sends to a serial port; `recognises` reads the answer
    guess: ClassVar[str] = ""  # how set-up offers it for a serial port that answers no greeting

    def __init__(self, device: Device, sink: Sink) -> None:
        self.device = device
        self.stopping = threading.Event()
        self.last_bytes = b""
        self._sink = sink
        self._down = False
        self._thread = threading.Thread(target=self._run, name=f"driver {device}", daemon=True)

    @classmethod
    def attached(cls) -> dict[str, str]:
        """The model at each address that can be listed without writing to it. May raise a DeviceFault."""
        return {}

    @classmethod
    def passed_by(cls) -> dict[str, str]:
        """What `attached` leaves out, and why. May raise a DeviceFault."""
        return {}

    @classmethod
    def recognises(cls, answer: bytes) -> bool:
        return False

    @abstractmethod
    def serve(self) -> None:
        """Open the device, emit Connected and what it sees until `stopping`, and always close it."""

    def sync(self) -> None:
        """For a driver with a clock: report that no earlier press is on its way."""
        raise NotImplementedError

    def set_lamp(self, button: int, mode: Lamp) -> None:
        raise NotImplementedError

    def type_in(self, text: str) -> None:
        raise NotImplementedError

    def overhear(self, data: bytes) -> bytes:
        """Keeps the end of what the device has sent, for a bug report."""
        self.last_bytes = (self.last_bytes + data)[-_KEPT_BYTES:]
        return data

    def condition(self) -> str:
        """How well a connected device works, for `companion doctor`."""
        return "works, timed on arrival" if self.role == "button" else "works"

    def start(self) -> None:
        self._thread.start()

    def join(self) -> None:
        self._thread.join(timeout=5)

    def emit(self, signal: Signal) -> None:
        """Disconnected is passed on once, however often reopening fails."""
        if self.stopping.is_set() or (isinstance(signal, Disconnected) and self._down):
            return
        if isinstance(signal, Connected | Disconnected):
            self._down = isinstance(signal, Disconnected)
        self._sink(self.device, signal)

    def _run(self) -> None:
        while not self.stopping.is_set():
            try:
                with system.fine_timer():
                    self.serve()
            # Libraries fail with termios.error, IndexError and their own classes; all mean "try again".
            except Exception as fault:
                self.emit(Disconnected(explain(self.device.address, fault)))
            self.stopping.wait(RETRY_SECONDS)
