"""The buzzer from race to race: arming it, feeding the arbiter, and re-arming it."""

from collections.abc import Callable, Hashable, Sequence
from random import Random

from companion.table.wiring import Wiring
from firmware_bridge.events import ButtonDown, Covered
from hardware.device import Device
from hardware.drivers import driver_of
from scoring.arbitration import UNCLOCKED_LAG, Arbiter, Coverage, Placing, TimedPress, Verdict

REARM_AFTER = 2.0
PAUSE = 3.0  # after a race or a scored round, a press means neither "done" nor "next"
SECOND_PRESS = 1.0  # the press that arms the buzzer may bounce or be repeated


def timed_press(seat: int, board: Hashable, press: ButtonDown) -> TimedPress:
    if press.timing is None:
        earliest = min(press.not_before, press.arrived - UNCLOCKED_LAG)
        return TimedPress(seat, earliest, press.arrived, press.arrived)
    interval, clock = press.timing.interval, (board, press.timing.epoch)
    return TimedPress(seat, interval.earliest, interval.best, interval.latest, clock, press.timing.stamp)


class Buzzer:
    def __init__(
        self, wiring: Wiring, sync: Callable[[], None], lots: Random, waits: float, keys: bool
    ) -> None:
        self.verdict: Verdict | None = None  # outlives its race, to be shown and passed on
        self.asking = False
        self._wiring, self._sync, self._lots, self._waits, self._keys = wiring, sync, lots, waits, keys
        self._arbiter: Arbiter | None = None
        self._wanted = False
        self._handicaps: Sequence[float] = ()
        self._ruled_at = self._pressed_at = self._synced_at = float("-inf")

    @property
    def armed(self) -> bool:
        return self._arbiter is not None and self._arbiter.verdict is None

    @property
    def judging(self) -> bool:
        return self._arbiter is not None and self._arbiter.horizon is not None

    def follow(
        self, racing: bool, handicaps_ms: Sequence[int], now: float, armed_by: int | None = None
    ) -> None:
        """Keep in step with the game's scene."""
        self._handicaps = [milliseconds / 1000 for milliseconds in handicaps_ms]
        was_wanted, self._wanted = self._wanted, racing
        if racing and not was_wanted:
            self.reset(now, armed_by)
        elif self.armed and not racing:
            self._arbiter = None
        elif self._arbiter and self.armed:
            self._arbiter.handicaps = self._handicaps

    def reset(self, now: float, armed_by: int | None = None) -> None:
        self.verdict, self.asking = None, False
        self._arm(now, armed_by)

    def press(self, key: Hashable, press: TimedPress, now: float) -> Placing | bool:
        """Whether a race took the press; its placing, if it came late to a decided one."""
        if self._arbiter is None:
            return False
        self._pressed_at = now
        if self._arbiter.verdict:
            placing = self._arbiter.join(press)
            self.verdict = self.verdict and self._arbiter.verdict
            return placing or False
        self._arbiter.press(key, press, now)
        return True

    def retime(self, key: Hashable, press: TimedPress) -> None:
        if self._arbiter:
            self._arbiter.retime(key, press)

    def cover(self, board: Device, covered: Covered) -> None:
        if self._arbiter:
            self._arbiter.cover(board, Coverage(covered.since, covered.through))

    def tick(self, now: float) -> Verdict | None:
        """A verdict that has just been reached."""
        if (closes := self._closes_at()) is not None and now >= closes:
            self._arm(closes)
        arbiter = self._arbiter
        if arbiter is None or (horizon := arbiter.horizon) is None:
            return None
        if self._synced_at < horizon <= now:
            self._synced_at = now
            self._sync()
        self._tell_devices(arbiter)
        if verdict := arbiter.rule(now):
            self.verdict, self._ruled_at = verdict, now
        return verdict

    def deadline(self, now: float) -> float | None:
        if self._arbiter is None or not self.armed:
            return self._closes_at()
        horizon = self._arbiter.horizon
        return horizon if horizon is not None and self._synced_at < horizon else self._arbiter.deadline(now)

    def unheard_seats(self, verdict: Verdict) -> tuple[int, ...]:
        wired = self._wiring.buttons
        return tuple(
            seat
            for seat in range(len(self._handicaps))
            if (wired[seat][0] if seat in wired else seat) in verdict.unheard
        )

    def _arm(self, now: float, armed_by: int | None = None) -> None:
        barred = {} if armed_by is None else {armed_by: now + SECOND_PRESS * self._waits}
        self._arbiter = (
            Arbiter(now, self._handicaps, self._lots, barred_until=barred) if self._wanted else None
        )
        self._synced_at = float("-inf")

    def _closes_at(self) -> float | None:
        if self._arbiter is None or self.armed or self.asking:
            return None
        if self._wanted:
            return max(self._ruled_at, self._pressed_at) + REARM_AFTER * self._waits
        return self._ruled_at + PAUSE * self._waits

    def _tell_devices(self, arbiter: Arbiter) -> None:
        wired = self._wiring.buttons
        clocked = {seat: device for seat, (device, _) in wired.items() if driver_of(device).has_clock}
        spots = list(enumerate(self._wiring.seating.buttons))
        arbiter.boards = set(clocked.values())
        arbiter.absent = [seat for seat, spot in spots if spot and seat not in wired]
        arbiter.unclocked = [
            seat for seat, _ in spots if seat not in clocked and (self._keys or seat in wired)
        ]
