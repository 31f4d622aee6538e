"""What the drivers of readers share: polling, and telling a tap from a resting or flickering card."""

from abc import abstractmethod
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass
from time import perf_counter
from typing import ClassVar

from hardware.device import Connected, Device, Sink, TagArrived, TagUnusable
from hardware.driver import Driver
from hardware.uid import reversed_uid, why_unusable

# For a sketch that has not yet shown how often it prints a resting card. Public ones pause for up to 5 s.
UNLEARNED_LIFT = 6.0
SHORTEST_LEARNED_LIFT = 1.2


class Presence:
    """One reader's field. A card must be away for `lift_seconds` to have been lifted."""

    def __init__(self, lift_seconds: float) -> None:
        self.lift_seconds = lift_seconds
        self._missed_since: dict[str, float | None] = {}
        self._latest: str | None = None

    def reopened(self, seen: Collection[str], now: float, settle_seconds: float) -> None:
        """Whatever lies on a reader that has just come up was not tapped."""
        self._missed_since = dict.fromkeys([*self._missed_since, *seen])
        if settle_seconds and self._latest:
            self._missed_since[self._latest] = now + settle_seconds

    def taps(self, seen: Collection[str], now: float) -> list[str]:
        """Only polls that missed a card count toward its lift, so a stalled host doubles nothing."""
        arrived, present = [], set()
        for uid in map(self._as_known, seen):
            if uid not in self._missed_since:
                arrived.append(uid)
            self._missed_since[uid], self._latest = None, uid
            present.add(uid)
        for uid in self._missed_since.keys() - present:
            if (missed := self._missed_since[uid]) is None:
                self._missed_since[uid] = now
            elif now - missed >= self._lift_of(uid):
                del self._missed_since[uid]
        return arrived

    def _lift_of(self, uid: str) -> float:
        return self.lift_seconds

    def _as_known(self, uid: str) -> str:
        """A sketch may print one card twice, from either end."""
        mirrored = reversed_uid(uid)
        return mirrored if mirrored in self._missed_since else uid


@dataclass
class _Rest:
    """The sightings of one card since its tap."""

    first: float
    last: float
    count: int = 1
    longest_gap: float = 0.0

    def extend(self, now: float) -> None:
        self.longest_gap = max(self.longest_gap, now - self.last)
        self.last = now
        self.count += 1

    @property
    def is_steady(self) -> bool:
        """A few lines about one reading are not: the pause after them is yet to come."""
        span = self.last - self.first
        return self.longest_gap <= 0.6 * span and (span >= 1 or self.count >= 8)


class LearningPresence(Presence):
    """For a reader that never reports a lift: it learns how often a resting card is printed."""

    def __init__(self) -> None:
        super().__init__(UNLEARNED_LIFT)
        self.period: float | None = None
        self.doubted = False  # a sighting that was taken for a resting card could have been a second tap
        self._rest: _Rest | None = None

    def reopened(self, seen: Collection[str], now: float, settle_seconds: float) -> None:
        super().reopened(seen, now, settle_seconds)
        self._rest = None

    def taps(self, seen: Collection[str], now: float) -> list[str]:
        before = self._latest
        arrived = super().taps(seen, now)
        if seen and (arrived or self._rest is None or self._latest != before):
            self._rest = _Rest(now, now)
        elif seen and self._rest:
            self._rest.extend(now)
            self._learn(self._rest)
        return arrived

    def _learn(self, rest: _Rest) -> None:
        if rest.is_steady:
            self.period = max(self.period or 0.0, rest.longest_gap)
            self.lift_seconds = min(max(1.5 * self.period + 0.25, SHORTEST_LEARNED_LIFT), UNLEARNED_LIFT)
        elif self.period is None and rest.longest_gap > SHORTEST_LEARNED_LIFT:
            self.doubted = True

    def _lift_of(self, uid: str) -> float:
        """Another card has taken its place, which is as good as a lift."""
        return self.lift_seconds if uid == self._latest or self.period else SHORTEST_LEARNED_LIFT


# Taps come in runs, so a reader is polled quickly for a while after one, and otherwise spares the computer.
POLL_SECONDS, _IDLE_POLL_SECONDS, _IDLE_AFTER = 0.016, 0.03, 10.0
# A card at the edge of a PN532's field can be missed for 275 ms, and no hand lifts and taps that fast.
LIFT_SECONDS = 0.35
POLLS_TO_LIFT = round(LIFT_SECONDS / POLL_SECONDS) + 4  # after which a card surely counts as lifted


@dataclass(frozen=True)
class Sighting:
    uid: str  # in upper-case hex
    number: int | None = None  # which of the port's readers


Poll = Callable[[], list[Sighting]]  # what the reader sees now; it returns at once


def tap_signal(uid: str, number: int | None = None) -> TagArrived | TagUnusable:
    reason = why_unusable(uid)
    return TagUnusable(reason, number, uid) if reason else TagArrived(uid, number)


class Reader(Driver):
    role = "reader"
    # How long after opening a resting card may take to show; 0 if the first poll tells.
    settle_seconds: ClassVar[float] = 0.0

    def __init__(self, device: Device, sink: Sink) -> None:
        super().__init__(device, sink)
        self.fields: dict[int | None, Presence] = {}  # by the reader's number

    @abstractmethod
    def opened(self) -> AbstractContextManager[Poll]:
        """Any exception, here or from a poll, means that the reader is lost."""

    def new_field(self) -> Presence:
        return Presence(self.device.lift_seconds or LIFT_SECONDS)

    def connected(self) -> Connected:
        return Connected()

    def serve(self) -> None:
        with self.opened() as poll:
            polled = perf_counter()
            for number, uids in self._by_field(poll()).items():
                self.fields[number].reopened(uids, polled, self.settle_seconds)
            self.emit(self.connected())
            period, tapped = _IDLE_POLL_SECONDS, float("-inf")
            while not self.stopping.wait(polled + period - perf_counter()):
                polled = perf_counter()
                for number, uids in self._by_field(poll()).items():
                    for uid in self.fields[number].taps(uids, polled):
                        self.emit(tap_signal(uid, number))
                        tapped = polled
                period = POLL_SECONDS if polled < tapped + _IDLE_AFTER else _IDLE_POLL_SECONDS

    def _by_field(self, sightings: list[Sighting]) -> dict[int | None, list[str]]:
        for seen in sightings:
            if seen.number not in self.fields:
                self.fields[seen.number] = self.new_field()
        return {number: [seen.uid for seen in sightings if seen.number == number] for number in self.fields}
