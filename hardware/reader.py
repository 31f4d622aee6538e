"""What the drivers of readers share: polling, and telling a tap from a resting card."""

from abc import abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from time import perf_counter
from typing import ClassVar

from hardware.device import Device
from hardware.driver import Driver
from hardware.presence import Presence
from hardware.signals import Connected, Sink, TagArrived, TagUnusable
from hardware.uid import why_unusable

POLL_SECONDS = 0.03
Poll = Callable[[], list[str]]  # the UIDs that the reader sees now, in upper-case hex; it returns at once


class Reader(Driver):
    role = "reader"
    # A card must be away this long to have been lifted, and not merely to have flickered.
    lift_seconds: ClassVar[float] = 0.2
    # How long after opening a resting card may take to show; 0 if the first poll tells.
    settle_seconds: ClassVar[float] = 0.0

    def __init__(self, device: Device, sink: Sink) -> None:
        super().__init__(device, sink)
        self._presence = Presence()

    @abstractmethod
    def opened(self) -> AbstractContextManager[Poll]:
        """Any exception, here or from a poll, means that the reader is lost."""

    def serve(self) -> None:
        with self.opened() as poll:
            self._presence.reopened(poll(), polled := perf_counter(), self.settle_seconds)
            self.emit(Connected())
            while not self.stopping.wait(polled + POLL_SECONDS - perf_counter()):
                polled = perf_counter()
                for uid in self._presence.taps(poll(), polled, self.lift_seconds):
                    reason = why_unusable(uid)
                    self.emit(TagUnusable(reason) if reason else TagArrived(uid))
