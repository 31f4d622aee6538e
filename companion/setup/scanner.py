"""Watching for devices during set-up. A serial port is written to only once it is chosen."""

import os
import threading
from collections.abc import Callable, Iterable

from hardware.device import BOARD, Device
from hardware.discovery import SerialPort, attached_devices, probe, serial_ports
from hardware.drivers import driver_of
from hardware.faults import explain
from hardware.pool import DevicePool
from hardware.signals import Disconnected, Sink

_LOOK_EVERY = 0.5


class DeviceScanner:
    """Its callbacks come from its own threads. `on_stranger` gets a chosen port where nothing answered."""

    def __init__(self, saved: Iterable[Device], sink: Sink, on_stranger: Callable[[str], object]) -> None:
        self.ports = serial_ports()
        self.probing: set[str] = set()
        self._sink, self._on_stranger = sink, on_stranger
        self._pool = DevicePool(sink)
        self._open: set[Device] = set()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._threads: list[threading.Thread] = []
        for device in saved:
            self.open(device)
        self._spawn(self._look)

    def untouched(self) -> list[SerialPort]:
        return [port for port in self.ports if not self._in_use(port.name)]

    def open(self, device: Device) -> None:
        with self._lock:
            if not self._closed.is_set():
                self._open.add(device)
                self._pool.add(device)

    def choose(self, port: str) -> None:
        if not self._in_use(port):
            with self._lock:
                self.probing = self.probing | {port}
            self._spawn(lambda: self._identify(port))

    def close(self) -> None:
        with self._lock:
            self._closed.set()
        self._pool.close()
        for thread in self._threads:
            thread.join()

    def _spawn(self, work: Callable[[], None]) -> None:
        thread = threading.Thread(target=work, name="scanner", daemon=True)
        thread.start()
        self._threads.append(thread)

    def _in_use(self, port: str) -> bool:
        with self._lock:
            names = [*self.probing, *(device.address for device in self._open if driver_of(device).is_serial)]
        return os.path.realpath(port) in map(os.path.realpath, names)

    def _identify(self, port: str) -> None:
        try:
            if device := probe(port, self._closed):
                self.open(device)
            elif not self._closed.is_set():
                self._on_stranger(port)
        except Exception as fault:  # as in any driver: pyserial's faults have no common class
            self._sink(Device(BOARD, port), Disconnected(explain(port, fault)))
        finally:
            with self._lock:
                self.probing = self.probing - {port}

    def _look(self) -> None:
        arrived: set[str] = set()
        while True:
            for device in attached_devices()[0]:
                self.open(device)
            if self._closed.wait(_LOOK_EVERY):
                return
            before, self.ports = {port.path for port in self.ports}, serial_ports()
            # Plugging in chooses a port. It is tried one look later, when udev has done with it.
            for port in self.ports:
                if port.path in arrived:
                    self.choose(port.name)
            arrived = {port.path for port in self.ports} - before
