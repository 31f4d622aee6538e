"""From sightings to taps: a resting or flickering card is one tap."""

from collections.abc import Collection
from dataclasses import dataclass

from hardware.uid import reversed_uid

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
