"""Polling one reader on its own thread."""

from functools import cached_property
from time import perf_counter

from hardware.readers.contract import open_reader
from hardware.readers.presence import Presence
from hardware.signals import TagArrived, TagUnusable, Up
from hardware.uid import why_unusable
from hardware.watch import Watch

POLL_SECONDS = 0.03


class ReaderWatch(Watch):
    @cached_property
    def _presence(self) -> Presence:
        return Presence()

    def serve(self) -> None:
        reader = open_reader(self.device)
        try:
            self._presence.reopened(reader.poll(), polled := perf_counter(), reader.settle_seconds)
            self.emit(Up())
            while not self.stopping.wait(polled + POLL_SECONDS - perf_counter()):
                polled = perf_counter()
                for uid in self._presence.taps(reader.poll(), polled, reader.lift_seconds):
                    reason = why_unusable(uid)
                    self.emit(TagUnusable(reason) if reason else TagArrived(uid))
        finally:
            reader.close()
