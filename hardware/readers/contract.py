"""What a reader back end must do."""

from abc import ABC, abstractmethod
from typing import ClassVar

from hardware.specs import Device


class Reader(ABC):
    """Opened by its constructor and used by one thread. Any exception means that the reader is lost."""

    # A card must be away this long to have been lifted, and not merely to have flickered.
    lift_seconds: ClassVar[float] = 0.2
    # How long after opening a resting card may take to show; 0 if the first poll tells.
    settle_seconds: ClassVar[float] = 0.0

    @abstractmethod
    def __init__(self, device: Device) -> None: ...

    @abstractmethod
    def poll(self) -> list[str]:
        """The UIDs that it sees now, in upper-case hex. Returns at once."""

    @abstractmethod
    def close(self) -> None:
        """Never raises."""


def open_reader(device: Device) -> Reader:
    if device.kind == "lines":
        from hardware.readers.line_reader import LineReader

        return LineReader(device)
    if device.kind == "pcsc":
        from hardware.readers.pcsc_reader import PcscReader

        return PcscReader(device)
    from hardware.readers.nfcpy_reader import SerialPn532, UsbReader

    return UsbReader(device) if device.kind == "usb" else SerialPn532(device)
