"""Opening and closing serial ports the same careful way for every kind of device."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import serial
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from firmware_bridge import system

# pyserial raises if this has passed by the end of a write, even one that succeeded on a host that stalled.
WRITE_TIMEOUT = 1.5
# CH340, CP210x and FTDI adapters, and the Uno's own bridge.
_BRIDGE_VENDORS = {0x1A86, 0x10C4, 0x0403}
_BRIDGE_PRODUCTS = {(0x2341, 0x0001), (0x2341, 0x0043), (0x2A03, 0x0043)}


def open_port(name: str, baud: int, timeout: float) -> serial.Serial:
    port = serial.serial_for_url(name, baud, timeout=timeout, write_timeout=WRITE_TIMEOUT, exclusive=True)
    # Cuts an FTDI's flush timer to 1 ms. Only Linux has it, and only for real adapters.
    with suppress(AttributeError, NotImplementedError, OSError, ValueError):
        port.set_low_latency_mode(True)
    return port


def close_port(port: serial.Serial) -> None:
    """Never raises: an unplugged port fails in ways of its own, `termios.error` among them."""
    with suppress(Exception):
        port.reset_output_buffer()  # or closing waits for a device that never reads
    with suppress(Exception):
        port.close()


@contextmanager
def opened_port(name: str, baud: int, timeout: float) -> Iterator[serial.Serial]:
    port = open_port(name, baud, timeout)
    try:
        yield port
    finally:
        close_port(port)


def listed_ports() -> list[ListPortInfo]:
    with suppress(TypeError):  # on Linux, a port was unplugged as it was being described
        return sorted(list_ports.comports())
    return sorted(list_ports.comports())


def is_uart_bridge(name: str) -> bool:
    path = system.real_port(name)
    return any(
        info.vid in _BRIDGE_VENDORS or (info.vid, info.pid) in _BRIDGE_PRODUCTS
        for info in listed_ports()
        if info.device in (name, path)
    )
