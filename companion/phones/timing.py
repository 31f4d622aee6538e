"""A phone as a clocked device: when to ping it, when its touches happened, and how far they are known.

It has no socket and no clock of its own, so the simulation runs it as it is.
docs/contributing/phones.md has the method.
"""

from collections import deque
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from companion.table.requests import PhonePressed
from firmware_bridge.clock import Contradiction
from firmware_bridge.events import Covered, Interval
from scoring.arbitration import PHONE_SILENCE, TimedPress

WINDOW = 10.0
MOST_DRIFT = 600e-6  # a crystal's error, and a system that is slewing its clock
STAMP_ERROR = 1e-3  # Safari and Firefox round their clocks to this
_USUAL_DRIFT = 100e-6


@dataclass(frozen=True)
class _Sample:
    """At phone time `at`, host time minus phone time was between `low` and `high`."""

    at: float
    low: float
    high: float


class PhoneClock:
    """All times are seconds. Unlike a board's, its rate is not fitted: Wi-Fi is too noisy for that."""

    def __init__(self) -> None:
        self._samples: deque[_Sample] = deque()

    @property
    def synced(self) -> bool:
        return bool(self._samples)

    def add(self, at: float, sent: float, received: float) -> None:
        """Raises Contradiction if the clock has jumped, as it does when the phone sleeps."""
        new = _Sample(at, sent - at - STAMP_ERROR, received - at + STAMP_ERROR)
        low, high = self._offsets(at, MOST_DRIFT)
        if new.low > high or new.high < low or (self._samples and at < self._samples[-1].at):
            raise Contradiction
        self._samples.append(new)
        while at - self._samples[0].at > WINDOW:
            self._samples.popleft()

    def locate(self, at: float) -> Interval:
        """Power saving holds back what goes to a phone, so unlike a board's, the best is the middle."""
        low, high = self._offsets(at, MOST_DRIFT)
        middle = min(max(sum(self._offsets(at, _USUAL_DRIFT)) / 2, low), high)
        return Interval(at + low - STAMP_ERROR, at + middle, at + high + STAMP_ERROR)

    def _offsets(self, at: float, drift: float) -> tuple[float, float]:
        lowest, highest = float("-inf"), float("inf")
        for sample in self._samples:
            slack = drift * abs(at - sample.at)
            lowest, highest = max(lowest, sample.low - slack), min(highest, sample.high + slack)
        return lowest, highest


# From the finger to its stamp. It differs between phones, and with the moment of the screen's scan.
FINGER_DELAY, FINGER_ERROR = 0.020, 0.018
SCAN = 1 / 60  # two fingers on one screen share all the delay but this
HANDLER_LAG = 0.020  # from the stamp until the page hears of the touch
# A pong vouches for the fingers that came down this long before its ping left.
VOUCH_LAG = FINGER_DELAY + FINGER_ERROR + HANDLER_LAG
OLDEST_STAMP = 0.25  # a touch that claims to be older, by the latest pong, is timed on arrival

_PING_SPACING = (0.07, 0.11)  # often enough to keep a phone's radio awake
_OPENING_PINGS, _BURST_SPACING = 6, 0.01
_MOST_UNANSWERED = 8  # a burst waits for these, and does not pile up behind a stall
_RETIMED_FOR = 1.0
_PINGS_KEPT = 100

_keys = count(1)


@dataclass(frozen=True)
class Heard:
    """What a pong has taught us."""

    retimed: tuple[PhonePressed, ...] = ()
    covered: Covered | None = None


@dataclass(frozen=True)
class _Touch:
    key: int
    seat: int
    stamp: float | None  # None once it cannot be trusted
    arrived: float


class PhoneTiming:
    """Call `ping` at `due`, and send its number at once. `since` is when a touch may last have been lost."""

    def __init__(self, spacing: Random, since: float = float("-inf")) -> None:
        self.due = float("-inf")
        self._spacing, self._since = spacing, since
        self._clock = PhoneClock()
        self._numbers = count(1)
        self._pings: dict[int, float] = {}
        self._opening = _OPENING_PINGS
        self._last_stamp = float("-inf")
        self._vouching_from: float | None = None
        self._touches: list[_Touch] = []

    def ping(self, now: float) -> int:
        number = next(self._numbers)
        self._pings[number] = now
        self._pings.pop(number - _PINGS_KEPT, None)
        self._opening = max(0, self._opening - 1)
        self.due = now + self._spacing.uniform(*_PING_SPACING)
        if self._vouching_from is not None and now < self._vouching_from:
            self.due = min(self.due, self._vouching_from)
        elif self._vouching_from is not None and now < self._vouching_from + PHONE_SILENCE:
            self._hurry(now)
        if self._opening:
            self._hurry(now)
        return number

    def race(self, now: float) -> None:
        """A press is in, somewhere: ping as soon as a pong could vouch for the time before it."""
        if self._vouching_from is None:
            self._vouching_from = now + VOUCH_LAG
            self.due = min(self.due, self._vouching_from)

    def race_over(self) -> None:
        self._vouching_from = None

    def expects(self, number: int) -> bool:
        return number in self._pings

    def pong(self, number: int, stamp: float, now: float) -> Heard:
        sent = self._pings.pop(number)
        self._touches = [touch for touch in self._touches if now - touch.arrived < _RETIMED_FOR]
        try:
            self._clock.add(stamp, sent, now)
        except Contradiction:
            self._clock, self._opening, self.due = PhoneClock(), _OPENING_PINGS, now
            self._clock.add(stamp, sent, now)
            self._touches = [replace(touch, stamp=None) for touch in self._touches]
        self._last_stamp = stamp
        if self._vouching_from is None:
            return Heard()
        retimed = (PhonePressed(t.seat, t.key, self._timed(t), retimed=True) for t in self._touches)
        return Heard(tuple(retimed), Covered(self._since, sent - VOUCH_LAG))

    def press(self, seat: int, stamp: float | None, now: float) -> PhonePressed:
        trusted = stamp is not None and stamp >= self._last_stamp - OLDEST_STAMP
        touch = _Touch(next(_keys), seat, stamp if trusted else None, now)
        self._touches.append(touch)
        return PhonePressed(seat, touch.key, self._timed(touch))

    def _hurry(self, now: float) -> None:
        if len(self._pings) < _MOST_UNANSWERED:
            self.due = now + _BURST_SPACING

    def _timed(self, touch: _Touch) -> TimedPress:
        if touch.stamp is not None and self._clock.synced:
            stamped = self._clock.locate(touch.stamp)
            if stamped.earliest <= touch.arrived:
                latest = min(stamped.latest, touch.arrived)
                return TimedPress(
                    touch.seat,
                    stamped.earliest - FINGER_DELAY - FINGER_ERROR,
                    min(stamped.best, latest) - FINGER_DELAY,
                    latest - FINGER_DELAY + FINGER_ERROR,
                    self._clock,
                    touch.stamp,
                    SCAN,
                )
        return TimedPress(touch.seat, touch.arrived - PHONE_SILENCE, touch.arrived, touch.arrived)
