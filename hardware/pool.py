"""All the devices that are open, each on its own thread, feeding one sink."""

import sys
from collections.abc import Collection, Iterable

from firmware_bridge.protocol import Lamp
from hardware.device import Device
from hardware.driver import Driver
from hardware.drivers import driver_of
from hardware.signals import Sink


class DevicePool:
    def __init__(self, sink: Sink, devices: Iterable[Device] = ()) -> None:
        # Beside a busy thread, Python's default 5 ms turn would delay every ping and pong.
        sys.setswitchinterval(0.0005)
        self._sink = sink
        self._drivers: dict[Device, Driver] = {}
        self._released: list[Driver] = []
        for device in devices:
            self.add(device)

    def add(self, device: Device) -> None:
        if device not in self._drivers:
            self._drivers[device] = driver_of(device)(device, self._sink)
            self._drivers[device].start()

    def keep_open(self, devices: Collection[Device]) -> None:
        """Exactly these. The others close in their own time, so nobody waits for them."""
        for device in self._drivers.keys() - devices:
            self._released.append(self._drivers.pop(device))
            self._released[-1].stopping.set()
        for device in devices:
            self.add(device)

    def close(self) -> None:
        self.keep_open(())
        while self._released:
            self._released.pop().join()

    def sync(self) -> None:
        """Have every device with a clock report that no earlier press is on its way."""
        for driver in self._drivers.values():
            if driver.has_clock:
                driver.sync()

    def set_lamp(self, device: Device, button: int, mode: Lamp) -> None:
        if (driver := self._drivers.get(device)) and driver.has_lamps:
            driver.set_lamp(button, mode)

    def condition(self, device: Device) -> str:
        return self._drivers[device].condition()
