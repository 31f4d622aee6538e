"""A pool of devices whose signals a test can wait for."""

import threading
from contextlib import contextmanager

from hardware.pool import DevicePool
from hardware.specs import parse_button, parse_reader


def reader_at(spec):
    """As after `--reader`."""
    return parse_reader(spec)


def button_at(spec):
    return parse_button(spec)[0]


class Signals:
    def __init__(self):
        self.heard = []
        self._taken = {}
        self._changed = threading.Condition()

    def __call__(self, device, signal):
        with self._changed:
            self.heard.append((device, signal))
            self._changed.notify_all()

    def all(self, kind):
        return [signal for _, signal in self.heard if isinstance(signal, kind)]

    def next(self, kind, timeout=15):
        index = self._taken.get(kind, 0)
        with self._changed:
            came = self._changed.wait_for(lambda: len(self.all(kind)) > index, timeout)
        assert came, f"no further {kind.__name__}; the last signals were {self.heard[-4:]}"
        self._taken[kind] = index + 1
        return self.all(kind)[index]


@contextmanager
def watching(*devices):
    signals = Signals()
    signals.pool = DevicePool(signals, devices)
    try:
        yield signals
    finally:
        signals.pool.close()
