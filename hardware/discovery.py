"""Finding what is attached. Listing writes to nothing; `probe` writes to the port that it is given."""

import re
import threading
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from firmware_bridge import system
from firmware_bridge.ports import listed_ports, opened_port
from firmware_bridge.protocol import BAUD
from hardware.device import Device
from hardware.driver import DeviceFault
from hardware.drivers import all_drivers

PORT_LINKS = Path("/dev/serial")
_PROBE_SECONDS = 3.5  # an Uno restarts when its port is opened
_GUESSED_SPEEDS = (9600, BAUD)
# Serial numbers that whole batches share: most CP2102s have 0001, and copies of the FT232 A50285BI.
_STOCK_SERIAL = re.compile(r"0*1?|A50285BI|0?12345678(9(ABCDEF)?)?")


@dataclass(frozen=True)
class SerialPort:
    name: str  # one that survives a replug, where the system has such
    path: str
    description: str
    usb_ids: tuple[int, int] | None

    def __str__(self) -> str:
        usb_ids = f", USB {self.usb_ids[0]:04x}:{self.usb_ids[1]:04x}" if self.usb_ids else ""
        return f"{self.name} ({self.description}{usb_ids})"


def serial_ports() -> list[SerialPort]:
    ports, infos = [], listed_ports()
    alike = Counter((info.vid, info.pid, info.serial_number, info.interface) for info in infos)
    for info in infos:
        # Without a serial number of their own two adapters look alike, and only the socket tells them apart.
        has_twin = alike[info.vid, info.pid, info.serial_number, info.interface] > 1
        folder = PORT_LINKS / (
            "by-path" if has_twin or _STOCK_SERIAL.fullmatch(info.serial_number or "") else "by-id"
        )
        names = sorted(map(str, folder.glob("*"))) if system.has_udev() else []
        stable = (name for name in names if system.real_port(name) == info.device)
        ids = None if info.vid is None or info.pid is None else (info.vid, info.pid)
        ports.append(SerialPort(next(stable, info.device), info.device, info.description, ids))
    return ports


def port_at(name: str) -> SerialPort | None:
    """By any of its names."""
    path = system.real_port(name)
    return next((port for port in serial_ports() if system.real_port(port.path) == path), None)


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


class Sockets:
    """What is plugged into this computer."""

    def ports(self) -> list[SerialPort]:
        return serial_ports()

    def readers(self) -> dict[Device, str]:
        return attached_devices()[0]


def devices_passed_by() -> dict[Device, str]:
    """What looks like a device of ours and is none, with the reason."""
    reasons: dict[Device, str] = {}
    for kind, driver in all_drivers().items():
        with suppress(DeviceFault):
            reasons |= {Device(kind, address): reason for address, reason in driver.passed_by().items()}
    return reasons


def guesses(port_name: str) -> list[tuple[str, Device]]:
    """What may be on a port where no greeting is answered. Readers come first."""
    drivers = sorted(all_drivers().items(), key=lambda entry: entry[1].role != "reader")
    return [
        (f"{driver.guess}, at {baud} baud", Device(kind, port_name, baud))
        for kind, driver in drivers
        if driver.guess
        for baud in _GUESSED_SPEEDS
    ]


def probe(port_name: str, stop: threading.Event) -> Device | None:
    """The device that answers its driver's greeting, if any. Raises what opening the port raises."""
    drivers = {kind: driver for kind, driver in all_drivers().items() if driver.greeting}
    heard, give_up = b"", perf_counter() + _PROBE_SECONDS
    with opened_port(port_name, BAUD, 0.15) as port:
        while perf_counter() < give_up and not stop.is_set():
            for asking in drivers.values():
                port.write(asking.greeting)
                heard = heard[-256:] + port.read(1024)
                for kind, driver in drivers.items():
                    if driver.recognises(heard):
                        return Device(kind, port_name)
    return None
