"""All the devices that are open, each on its own thread, feeding one sink."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from firmware_bridge.protocol import Lamp
from hardware.signals import Sink
from hardware.specs import Device

if TYPE_CHECKING:
    from firmware_bridge.link import BoardLink, Health
    from hardware.watch import Watch


def _watch_for(device: Device, sink: Sink) -> "Watch":
    """A table with no devices starts without importing any driver."""
    from hardware.buttons import BoardWatch, PlainButtonWatch
    from hardware.readers.watch import ReaderWatch

    kinds: dict[str, type[Watch]] = {"board": BoardWatch, "plain": PlainButtonWatch}
    return kinds.get(device.kind, ReaderWatch)(device, sink)


class Rack:
    def __init__(self, sink: Sink, devices: Iterable[Device] = ()) -> None:
        # Beside a busy thread, Python's default 5 ms turn would delay every ping and pong.
        sys.setswitchinterval(0.0005)
        self._sink = sink
        self._watches: dict[Device, Watch] = {}
        for device in devices:
            self.add(device)

    def add(self, device: Device) -> None:
        if device not in self._watches:
            watch = _watch_for(device, self._sink)
            self._watches[device] = watch
            watch.start()

    def remove(self, *devices: Device) -> None:
        watches = [self._watches.pop(device) for device in devices if device in self._watches]
        for watch in watches:
            watch.stopping.set()
        for watch in watches:
            watch.join()

    def close(self) -> None:
        self.remove(*self._watches)

    def sync(self) -> None:
        """Have every board report that no earlier press is on its way."""
        for device in self._watches:
            if link := self._link(device):
                link.sync()

    def set_lamp(self, device: Device, button: int, mode: Lamp) -> None:
        if link := self._link(device):
            link.set_lamp(button, mode)

    def health(self, device: Device) -> "Health | None":
        link = self._link(device)
        return link.health() if link else None

    def _link(self, device: Device) -> "BoardLink | None":
        watch = self._watches.get(device)
        return watch.link if watch else None
