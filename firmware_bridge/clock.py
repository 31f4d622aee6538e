"""Placing a board's stamps on the host's clock, with bounds. See docs/contributing/timing.md."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from firmware_bridge.events import Interval

WINDOW = 10.0
MOST_DRIFT = 0.02
MOST_WANDER = 50e-6  # change of rate in a second
STAMP_ERROR = 25e-6  # interrupt latency, and the tick of the board's clock

# The best estimate uses only recent pongs, over which wander is negligible, and discounts them by age.
_FIT_WINDOW = 3.0
_SHORTEST_FIT = 0.5
_FIT_RATE_ERROR = 120e-6


@dataclass(frozen=True)
class _Sample:
    """At board time `at`, host time minus board time was between `low` and `high`."""

    at: float
    low: float
    high: float


class Contradiction(Exception):
    """No clock that we allow for gives these stamps: the board rebooted, or its clock is faulty."""


class ClockModel:
    """All times are seconds. A pong's stamp lies between its ping's sending and its own arrival."""

    def __init__(self, bits: int) -> None:
        self.period = (1 << bits) / 1e6
        self._samples: deque[_Sample] = deque()
        self._rate_low, self._rate_high = -MOST_DRIFT, MOST_DRIFT

    @property
    def synced(self) -> bool:
        return bool(self._samples)

    @property
    def drift(self) -> float:
        """How much faster than ours the board's clock runs, as a fraction."""
        return -self._fitted_rate()[0]

    @property
    def error(self) -> float:
        """How wide the interval of a press would be now."""
        with suppress(Contradiction):
            interval = self.locate(self._samples[-1].at)
            return interval.latest - interval.earliest
        return float("inf")

    def unwrap(self, stamp: int, near: float) -> float:
        """Board time without wrap-around, for a stamp from about host time `near`."""
        seconds = stamp / 1e6
        if not self._samples:
            return seconds
        expected = near - self._samples[-1].low
        return seconds + round((expected - seconds) / self.period) * self.period

    def add(self, at: float, sent: float, received: float) -> None:
        new = _Sample(at, sent - at - STAMP_ERROR, received - at + STAMP_ERROR)
        since_last = at - self._samples[-1].at if self._samples else 0.0
        low = max(-MOST_DRIFT, self._rate_low - MOST_WANDER * since_last)
        high = min(MOST_DRIFT, self._rate_high + MOST_WANDER * since_last)
        if since_last < 0 or new.low > new.high:
            raise Contradiction
        # Each earlier pong bounds the mean rate since, and the rate now is within the wander of that.
        for old in self._samples:
            if (span := at - old.at) > 0:
                wander = MOST_WANDER * span / 2
                if (slowest := (new.low - old.high) / span - wander) > low:
                    low = slowest
                if (fastest := (new.high - old.low) / span + wander) < high:
                    high = fastest
            elif new.low > old.high or new.high < old.low:
                raise Contradiction
        if low > high:
            raise Contradiction
        self._rate_low, self._rate_high = low, high
        self._samples.append(new)
        while at - self._samples[0].at > WINDOW:
            self._samples.popleft()

    def locate(self, at: float) -> Interval:
        """When, on the host's clock, the board's read `at`."""
        now = self._samples[-1].at
        rate, rate_error = self._fitted_rate()
        earliest, best, latest = float("-inf"), float("-inf"), float("inf")
        for old in self._samples:
            span = at - old.at
            wander = MOST_WANDER * (now - old.at + abs(now - at)) / 2 * abs(span)
            one, other = self._rate_low * span, self._rate_high * span
            earliest = max(earliest, old.low + min(one, other) - wander)
            latest = min(latest, old.high + max(one, other) + wander)
            # Adapters hold back what comes in, not what goes out, so only lower edges are unbiased.
            if now - old.at <= _FIT_WINDOW:
                best = max(best, old.low + rate * span - rate_error * abs(span))
        if earliest > latest:
            raise Contradiction
        best = min(max(best, earliest) + STAMP_ERROR, latest)
        return Interval(at + earliest - STAMP_ERROR, at + best, at + latest + STAMP_ERROR)

    def _fitted_rate(self) -> tuple[float, float]:
        """The slope of the line that rests on the recent lower edges, and how far off it may be."""
        middle, spread = (self._rate_low + self._rate_high) / 2, (self._rate_high - self._rate_low) / 2
        recent = [sample for sample in self._samples if self._samples[-1].at - sample.at <= _FIT_WINDOW]
        if not recent or recent[-1].at - recent[0].at < _SHORTEST_FIT:
            return middle, spread
        hull: list[_Sample] = []
        for sample in recent:
            while len(hull) > 1 and _lies_below(hull[-1], hull[-2], sample):
                hull.pop()
            hull.append(sample)
        centre = (recent[0].at + recent[-1].at) / 2
        index = next(index for index, sample in enumerate(hull) if sample.at > centre)
        left, right = hull[index - 1], hull[index]
        slope = (right.low - left.low) / (right.at - left.at)
        shortness = _FIT_WINDOW / (recent[-1].at - recent[0].at)
        return min(max(slope, self._rate_low), self._rate_high), _FIT_RATE_ERROR * shortness**2


def _lies_below(point: _Sample, left: _Sample, right: _Sample) -> bool:
    return (point.low - left.low) * (right.at - left.at) <= (right.low - left.low) * (point.at - left.at)
