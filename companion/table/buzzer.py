"""The one owner of the race: arming, judging, holding a verdict and re-arming, by the game's policy."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from random import Random

from companion.table.requests import LET_GO, MASHING_PRESSES, PAUSE, SECOND_PRESS
from companion.table.wiring import Wiring
from firmware_bridge.events import ButtonDown, Covered
from hardware.device import Device
from hardware.drivers import driver_of
from scoring.arbitration import (
    PHONE_SILENCE,
    SILENCE,
    UNCLOCKED_LAG,
    Arbiter,
    Coverage,
    Placing,
    TimedPress,
    Verdict,
)
from scoring.views import RacePolicy, Scene

_NEVER = float("-inf")


class RacePhase(Enum):
    OFF = auto()
    ARMED = auto()
    JUDGING = auto()  # a press is in, and its verdict is not
    ASKING = auto()  # the players must decide a photo finish
    DECIDED = auto()


@dataclass(frozen=True)
class Raced:
    """A race took the press."""

    late: Placing | None = None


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
        self.entry_id: int | None = None  # where the log has the latest verdict
        self.paused_until = _NEVER
        self._wiring, self._sync, self._lots, self._waits, self._keys = wiring, sync, lots, waits, keys
        self._arbiter: Arbiter | None = None
        self._policy: RacePolicy | None = None
        self._handicaps: Sequence[float] = ()
        self._may_ask = self._asking = False
        self._placed_at = self._ruled_at = self._synced_at = _NEVER
        self._streaks: dict[int, tuple[int, float]] = {}  # by seat: presses in a row, and when that lapses

    @property
    def phase(self) -> RacePhase:
        if self._arbiter is None:
            return RacePhase.OFF
        if self._arbiter.verdict:
            return RacePhase.ASKING if self._asking else RacePhase.DECIDED
        return RacePhase.ARMED if self._arbiter.horizon is None else RacePhase.JUDGING

    @property
    def live(self) -> bool:
        return self._arbiter is not None and self._arbiter.verdict is None

    @property
    def undecided(self) -> Verdict | None:
        """The photo finish that the players must decide."""
        return self.verdict if self._asking else None

    @property
    def pressers(self) -> tuple[int, ...]:
        """In order, while the game holds their race."""
        is_held = self._policy is not None and self.phase in (RacePhase.DECIDED, RacePhase.ASKING)
        return tuple(placing.seat for placing in self.verdict.order) if is_held and self.verdict else ()

    def barred(self, now: float) -> frozenset[int]:
        if self._policy is None:
            return frozenset()
        mashing = (seat for seat, (run, end) in self._streaks.items() if run >= MASHING_PRESSES and now < end)
        return self._policy.locked_out.union(mashing)

    def follow(
        self, scene: Scene, handicaps_ms: Sequence[int], may_ask: bool, now: float, armed_by: int | None
    ) -> None:
        """Keep in step with the game."""
        self._handicaps, self._may_ask = [milliseconds / 1000 for milliseconds in handicaps_ms], may_ask
        # A verdict that is held for a judge outlasts a lock-out, so that the floor can go down its order.
        held = (
            scene.race and scene.race.rearm_after is None and scene.call and scene.call.seat in self.pressers
        )
        before, self._policy = self._policy, scene.race
        if scene.race and scene.race != before and not held:
            self._restart(now, armed_by)
        elif self.live and scene.race is None:
            self._arbiter = None
        if self._arbiter:
            self._describe_table(self._arbiter)
        if self.live and scene.call is None:
            self.verdict = None

    def reset(self, now: float) -> None:
        """The table starts afresh: the verdict is dropped, and nobody stays barred for mashing."""
        self._streaks.clear()
        self._restart(now)

    def pause(self, now: float) -> None:
        self.paused_until = now + PAUSE * self._waits

    def unpause(self) -> None:
        self.paused_until = _NEVER

    def awarded(self, entry_id: int) -> None:
        self.entry_id, self._asking = entry_id, False

    def press(self, key: Hashable, press: TimedPress, now: float) -> Raced | None:
        barred = press.seat in self.barred(now)
        run, end = self._streaks.get(press.seat, (0, _NEVER))
        # Where the buzzer re-arms by itself, a steady beat would otherwise win every race.
        rearm = self._policy.rearm_after if self._policy else None
        in_a_row = now < end and (barred or not self.live or rearm is not None)
        rest = min(LET_GO, rearm or LET_GO / 2)
        self._streaks[press.seat] = (run + 1 if in_a_row else 1, now + rest * self._waits)
        if barred:
            return Raced()
        if self._arbiter is None:
            return None
        if self.live:
            self._arbiter.press(key, press, now)
            return Raced()
        if (placing := self._arbiter.join(press)) is None:
            return None
        if self.verdict:
            self.verdict = self._arbiter.verdict
        self._placed_at = now
        return Raced(placing)

    def retime(self, key: Hashable, press: TimedPress) -> None:
        if self._arbiter:
            self._arbiter.retime(key, press)

    def cover(self, board: Device | str, covered: Covered) -> None:
        if self._arbiter:
            self._arbiter.cover(board, Coverage(covered.since, covered.through))

    def tick(self, now: float) -> Verdict | None:
        """A verdict that has just been reached."""
        if (closes := self._closes_at()) is not None and now >= closes:
            self._arm(closes)
        if self._arbiter is None or self.phase is not RacePhase.JUDGING:
            return None
        if (horizon := self._arbiter.horizon) is not None and self._synced_at < horizon <= now:
            self._synced_at = now
            self._sync()
        if verdict := self._arbiter.rule(now):
            self.verdict, self._ruled_at, self._placed_at = verdict, now, now
            self._asking = self._may_ask and len(verdict.contenders) > 1
            if self._asking:
                self.pause(now)
        return verdict

    def deadlines(self, now: float) -> Iterator[float | None]:
        """When something changes by itself."""
        lapses = (end for run, end in self._streaks.values() if run >= MASHING_PRESSES)
        yield from (time for time in (self.paused_until, *lapses) if time > now)
        if self._arbiter and (horizon := self._arbiter.horizon) is not None:
            yield horizon if self._synced_at < horizon else self._arbiter.deadline(now)
        yield self._closes_at()

    def unheard_seats(self, verdict: Verdict) -> tuple[int, ...]:
        wired, phones = self._wiring.buttons, self._wiring.phones
        return tuple(
            seat
            for seat in range(len(self._handicaps))
            if (wired[seat][0] if seat in wired else seat) in verdict.unheard
            or phones.get(seat) in verdict.unheard
        )

    def _restart(self, now: float, armed_by: int | None = None) -> None:
        self.verdict, self._asking = None, False
        self._arm(now, armed_by)

    def _arm(self, now: float, armed_by: int | None = None) -> None:
        barred = {} if armed_by is None else {armed_by: now + SECOND_PRESS * self._waits}
        self._arbiter = (
            Arbiter(now, self._handicaps, self._lots, barred_until=barred) if self._policy else None
        )
        self._synced_at = _NEVER
        if self._arbiter:
            self._describe_table(self._arbiter)

    def _closes_at(self) -> float | None:
        if self.phase is not RacePhase.DECIDED:
            return None
        if self._policy is None:
            return self._ruled_at + PAUSE * self._waits
        quiet = self._policy.rearm_after
        return None if quiet is None else self._placed_at + quiet * self._waits

    def _describe_table(self, arbiter: Arbiter) -> None:
        wired, phones = self._wiring.buttons, self._wiring.phones
        clocked = {seat: device for seat, (device, _) in wired.items() if driver_of(device).has_clock}
        on_keys = set(range(len(self._handicaps))) - phones.keys() if self._keys else set()
        out = self._policy.locked_out if self._policy else frozenset()
        arbiter.expect(
            self._handicaps,
            boards={*clocked.values(), *phones.values()},
            absent=set(self._wiring.absent_seats) - out,
            unclocked=(on_keys | wired.keys()) - clocked.keys() - out,
            patience=PHONE_SILENCE if phones else SILENCE,
        )
