"""What every driver declares, and the thread that keeps its device open or says why it cannot."""

import errno
import re
import threading
from abc import ABC, abstractmethod
from typing import ClassVar, Literal

import serial

from firmware_bridge import system
from firmware_bridge.protocol import Lamp
from hardware.device import Connected, Device, Disconnected, Signal, Sink

_WINDOWS_BUSY = (5, 32)  # access denied, sharing violation
_WINDOWS_MISSING = (2, 3, 433, 1167)  # no such file, path or device; not connected
SEE_DOCTOR = ": 'companion doctor' names the cure"  # which the doctor leaves off, and names it


class DeviceFault(Exception):
    """A fault whose message is already fit for the user."""


def error_number(fault: BaseException) -> int | None:
    """pyserial and termios keep the number in their arguments, or only in their text."""
    if fault.args and isinstance(fault.args[0], int):
        return fault.args[0]
    found = re.search(r"\[Errno (\d+)\]|\((\d+), '", str(fault))
    return int(found[1] or found[2]) if found else None


def explain(address: str, fault: BaseException) -> str:
    number = error_number(fault)
    if isinstance(fault, DeviceFault):
        return str(fault)
    if windows_fault := _explain_windows(address, str(fault)):
        return windows_fault
    if isinstance(fault, serial.SerialTimeoutException):
        return f"{address} does not read what is sent to it: is it the right port?"
    if number == errno.ENOENT or system.port_is_missing(address):
        return f"{address} is not there: is it plugged in?"
    if number in (errno.EACCES, errno.EPERM):
        return f"no permission to open {address}: {system.denied_port_cure(address)}"
    if number in (errno.EBUSY, errno.EAGAIN):
        return f"another program is using {address}: close the Arduino IDE, or a second companion"
    if number in (errno.ENOTTY, errno.EISDIR):
        return f"{address} is not a serial port"
    if isinstance(fault, ValueError):
        return f"{address} cannot be opened: {fault}"
    return f"{address} does not answer: is it plugged in?"


def _explain_windows(address: str, text: str) -> str | None:
    """Python calls most of Windows' faults a PermissionError. pyserial quotes it with Windows' number."""
    found = re.search(r"Error\(\d+, .*, None, (\d+)\)", text)
    if found is None:
        return None
    if re.match(r"\w+ failed", text):  # a call on a port that was open
        return f"{address} was unplugged: plug it in again"
    if int(found[1]) in _WINDOWS_BUSY:
        return f"{address} is in use by another program, such as the Arduino IDE's serial monitor"
    if int(found[1]) in _WINDOWS_MISSING:
        return f"{address} is not there: is it plugged in?"
    return f"{address} cannot be opened (Windows error {found[1]}): replug it"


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
