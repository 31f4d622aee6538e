"""Finding what is attached. Listing writes to nothing; `probe` writes to the port that it is given."""

import os
import threading
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from serial.tools import list_ports

from firmware_bridge import protocol
from firmware_bridge.ports import opened_port
from hardware.device import Device
from hardware.drivers import all_drivers
from hardware.faults import DeviceFault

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


def attached_devices() -> tuple[dict[Device, str], list[str]]:
    """The models that drivers can list, and why any driver cannot."""
    models: dict[Device, str] = {}
    faults = []
    for kind, driver in all_drivers().items():
        try:
            models |= {Device(kind, address): model for address, model in driver.attached().items()}
        except DeviceFault as fault:
            faults.append(f"no {kind} {driver.role}s: {fault}")
    return models, faults


def probe(port_name: str, stop: threading.Event) -> Device | None:
    """The device that answers its driver's greeting, if any. Raises what opening the port raises."""
    drivers = {kind: driver for kind, driver in all_drivers().items() if driver.greeting}
    heard, give_up = b"", perf_counter() + _PROBE_SECONDS
    with opened_port(port_name, protocol.BAUD, 0.15) as port:
        while perf_counter() < give_up and not stop.is_set():
            for asking in drivers.values():
                port.write(asking.greeting)
                heard = heard[-256:] + port.read(1024)
                for kind, driver in drivers.items():
                    if driver.recognises(heard):
                        return Device(kind, port_name)
    return None
