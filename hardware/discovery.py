"""Finding what is attached. Listing writes to nothing; `probe` writes to the port that it is given."""

import os
import threading
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from serial.tools import list_ports

from firmware_bridge import protocol
from firmware_bridge.ports import close_port, open_port
from hardware.faults import DeviceFault
from hardware.readers.pcsc_reader import attached_pcsc_readers
from hardware.readers.pn532_wake import CONFIGURED, WAKE_AND_CONFIGURE
from hardware.readers.usb_ports import attached_usb_readers
from hardware.specs import Device

_PROBE_SECONDS = 3.5  # an Uno restarts when its port is opened


@dataclass(frozen=True)
class SerialPort:
    name: str  # one that survives a replug, where the system has such
    path: str
    description: str
    usb_ids: tuple[int, int] | None


def serial_ports(links: Path = Path("/dev/serial")) -> list[SerialPort]:
    ports = []
    for info in sorted(list_ports.comports()):
        # Without a serial number two adapters look alike, and only the socket tells them apart.
        folder = links / ("by-id" if info.serial_number else "by-path")
        stable = (str(link) for link in sorted(folder.glob("*")) if os.path.realpath(link) == info.device)
        ids = None if info.vid is None or info.pid is None else (info.vid, info.pid)
        ports.append(SerialPort(next(stable, info.device), info.device, info.description, ids))
    return ports


def attached_readers() -> list[Device]:
    """USB and PC/SC readers. `companion doctor` says why a kind cannot be listed."""
    readers = []
    with suppress(DeviceFault):
        readers += [Device("usb", reader.port) for reader in attached_usb_readers()]
    with suppress(DeviceFault):
        readers += [Device("pcsc", name) for name in attached_pcsc_readers()]
    return readers


def probe(port_name: str, stop: threading.Event) -> Device | None:
    """A button board or a PN532, if one answers. Raises what opening the port raises."""
    port, heard = open_port(port_name, protocol.BAUD, 0.15), b""
    give_up = perf_counter() + _PROBE_SECONDS
    try:
        while perf_counter() < give_up and not stop.is_set():
            for question in (protocol.SAY_HELLO, WAKE_AND_CONFIGURE + b"\n"):
                port.write(question)
                heard = heard[-256:] + port.read(1024)
                if any(isinstance(protocol.parse(line), protocol.Hello) for line in heard.split(b"\n")):
                    return Device("board", port_name)
                if CONFIGURED in heard:
                    return Device("pn532", port_name)
    finally:
        close_port(port)
    return None
