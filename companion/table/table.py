"""The table: it turns signals into seats' inputs, runs the timers, and tells the views."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

from companion.home import Home
from companion.seating import Seating
from companion.store.stored_match import StoredMatch
from companion.table.buzzer import Buzzer, timed_press
from companion.table.events import Event, Late, Noted, Ready, Refused, SeatView, Shown, Snapshot, Touched
from companion.table.holds import LONG, STUCK, Holds
from companion.table.referee import Referee
from companion.table.wiring import Wiring
from companion.table.writer import MatchWriter
from firmware_bridge.events import ButtonDown, ButtonHeld, ButtonUp, Covered, Retimed
from firmware_bridge.protocol import Lamp
from hardware.device import Device
from hardware.pool import DevicePool
from hardware.signals import Connected, Disconnected, Signal, TagArrived, TagUnusable
from scoring.arbitration import Placing, TimedPress
from scoring.cards import Card
from scoring.entry import is_masked, read_command
from scoring.moves import PassWin
from scoring.notation import parse_line
from scoring.refusal import Refusal
from scoring.words import fold

READY_WITHIN = 4.0


@dataclass(frozen=True)
class Options:
    waits: float = 1.0  # scales every pause and countdown
    keys: bool = False  # whether keys can stand in for buttons
    lots: Random = field(default_factory=Random)
    clock: Callable[[], float] = perf_counter


class Table:
    """For one thread only. Whatever changes it goes through `handle`."""

    def __init__(
        self, home: Home, stored: StoredMatch, seating: Seating, pool: DevicePool, options: Options
    ) -> None:
        self.stored = stored
        self._pool, self._clock = pool, options.clock
        self._events: list[Event] = []
        self._writer = MatchWriter(home, stored, lambda text: self._events.append(Noted(text, warning=True)))
        self._wiring = Wiring(seating)
        self._buzzer = Buzzer(self._wiring, pool.sync, options.lots, options.waits, options.keys)
        self._holds = Holds()
        self.seen_tags: set[str] = set()
        now = self._clock()
        self.referee = Referee(
            self._writer, self._buzzer, self._wiring, self._events.append, options.lots, options.waits, now
        )
        self._ready_by: float | None = now + READY_WITHIN
        self._unknown: tuple[int | None, str] | None = None
        self._shown: object = None

    def handle(
        self, action: Callable[["Table"], object] | None = None, line: int | None = None
    ) -> list[Event]:
        """Run what is due, then the action. Returns the events; a Shown ends them if anything changed."""
        self.referee.now = self._clock()
        self._attempt(Table._tick)
        if action:
            self._attempt(action, line)
            self._attempt(Table._tick)
        now = self.referee.now
        looks = (
            self.referee.scene,
            self._buzzer.armed,
            self._holds.stuck(now),
            now < self.referee.guard_until,
        )
        if self._events or looks != self._shown:
            self._shown = looks
            self._light_lamps()
            self._events.append(Shown(self.snapshot()))
        return self._take_events()

    @property
    def deadline(self) -> float | None:
        """When `handle` must next be called, whatever else happens."""
        now, guard = self.referee.now, self.referee.guard_until
        times = (self._buzzer.deadline(now), self._holds.deadline(now), self._ready_by, self._scene_deadline)
        return min(
            (time for time in (*times, guard if guard > now else None) if time is not None), default=None
        )

    def close(self) -> list[Event]:
        self._writer.close()
        return self._take_events()

    def signal(self, device: Device, signal: Signal) -> None:
        match signal:
            case Connected() | Disconnected():
                self._report(device, signal)
            case TagArrived(uid):
                self._tap(self._wiring.seat_of_reader(device), uid)
            case TagUnusable(reason):
                raise Refusal("bad-uid", reason)
            case Covered():
                self._buzzer.cover(device, signal)
            case Retimed(press):
                if (seat := self._wiring.seat_of_button(device, press.button)) is not None:
                    self._buzzer.retime((device, press.number), timed_press(seat, device, press))
            case _:
                if (seat := self._wiring.seat_of_button(device, signal.button)) is not None:
                    self._button(seat, device, signal)

    def enter(self, text: str, line: int | None = None) -> None:
        """A line of notation, or one of the two that only a live table has."""
        game = self.stored.match.game
        parsed = None if is_masked(game, text) else parse_line(text)
        verb = fold(parsed.verb) if parsed else ""
        if parsed and verb == PassWin.verb and not parsed.items:
            self.referee.pass_win(game.players.seat(parsed.player) if parsed.player else None, line)
        elif verb == "save":
            said = self._writer.save_copy(text.partition(":")[2].strip().strip('"'))
            self._events.append(self._writer.commit(line, said))
        elif command := read_command(game, text):
            self.referee.command(command, line)

    def press_key(self, seat: int, at: float) -> None:
        self._down(seat, object(), TimedPress.on_arrival(seat, at))
        self._up(seat, at)

    def enrol(self, card: Card, replacing: str | None = None) -> None:
        """Put the tag that was not known into the deck, and take its tap after all."""
        self._writer.enrol(card, replacing)
        unknown, self._unknown = self._unknown, None
        self._events.append(Noted("The tag is in the deck now."))
        if unknown and unknown[1] == card.uid:
            self._tap(*unknown)

    def snapshot(self) -> Snapshot:
        match, referee, statuses = self.stored.match, self.referee, self._wiring.statuses
        stuck, pad = self._holds.stuck(referee.now), self._writer.pad
        seats = tuple(
            SeatView(
                name,
                statuses.get((seat, "button")),
                statuses.get((seat, "reader")),
                seat in stuck,
                match.handicaps[seat],
            )
            for seat, name in enumerate(match.game.players)
        )
        return Snapshot(
            match.game,
            match.game.public(match.state),
            pad,
            referee.scene,
            seats,
            shared_reader=statuses.get((None, "reader")),
            armed=self._buzzer.armed,
            judging=self._buzzer.judging,
            guarded=referee.now < referee.guard_until,
            verdict=self._buzzer.verdict,
            asking=self._buzzer.asking,
            countdown_ends=referee.deadline if referee.scene.countdown else None,
            unsaved=self._writer.unsaved,
            unknown_tag=self._unknown[1] if self._unknown else None,
            progress=tuple(self.stored.progress()) if pad.finished else (),
        )

    @property
    def _scene_deadline(self) -> float | None:
        """A time-out waits for a race that is being judged, which it might otherwise void."""
        return None if self._buzzer.judging or self._buzzer.asking else self.referee.deadline

    def _take_events(self) -> list[Event]:
        events = self._events.copy()
        self._events.clear()
        return events

    def _attempt(self, action: Callable[["Table"], object], line: int | None = None) -> None:
        try:
            action(self)
        except Refusal as refusal:
            self._events.append(Refused(refusal, line))

    def _tick(self) -> None:
        now = self.referee.now
        if self._ready_by is not None and (now >= self._ready_by or not self._wiring.unreported):
            self._become_ready()
        if verdict := self._buzzer.tick(now):
            self.referee.ruled(verdict)
        if (due := self._scene_deadline) is not None and now >= due:
            self.referee.time_out()

    def _become_ready(self) -> None:
        self._ready_by = None
        for device in self._wiring.unreported:
            self._report(device, Disconnected(f"{device.address} does not answer"))
        if self._buzzer.armed and not self._buzzer.judging:
            self._buzzer.reset(self.referee.now)  # so that no board has missed the start of the race
        self._events.append(Ready(self._writer.pad))

    def _report(self, device: Device, report: Connected | Disconnected) -> None:
        for seat, (wired, _) in self._wiring.buttons.items():
            if wired == device:
                self._holds.end(seat)
        self._events += self._wiring.report(device, report)
        self.referee.refresh()

    def _tap(self, seat: int | None, uid: str) -> None:
        if not self.referee.scene.sealed:
            self._events.append(Touched(self.referee.scene.tapper if seat is None else seat, "tap"))
        if (card := self.stored.deck.find(uid)) is None:
            self._unknown = (seat, uid)
            raise Refusal("unknown-tag", f"Unknown tag {uid}: it is not in this match's deck")
        self.seen_tags.add(uid)
        self.referee.tap(seat, card)

    def _button(self, seat: int, device: Device, signal: ButtonDown | ButtonUp | ButtonHeld) -> None:
        if isinstance(signal, ButtonDown):
            self._down(seat, (device, signal.number), timed_press(seat, device, signal))
        elif isinstance(signal, ButtonHeld):
            self._holds.begin(seat, signal.at, spent=True)
        else:
            self._up(seat, signal.at)

    def _down(self, seat: int, key: Hashable, press: TimedPress) -> None:
        self._events.append(Touched(seat, "press"))
        raced = self._buzzer.press(key, press, self.referee.now)
        if isinstance(raced, Placing):
            self._events.append(Late(raced))
        self._holds.begin(seat, press.best, spent=bool(raced))

    def _up(self, seat: int, at: float) -> None:
        self._events.append(Touched(seat, "release"))
        hold = self._holds.end(seat)
        if hold is None or hold.spent or at - hold.since >= STUCK:
            return
        if at - hold.since >= LONG:
            self.referee.long_press(seat)
        else:
            self.referee.press(seat, hold.since)

    def _light_lamps(self) -> None:
        scene = self.referee.scene
        blinking: Sequence[int] = tuple(scene.waiting_for) if self._buzzer.asking else ()
        lit = scene.call.seat if scene.call and not self._buzzer.armed else None
        for seat, (device, button) in self._wiring.buttons.items():
            self._pool.set_lamp(
                device, button, Lamp.BLINK if seat in blinking else Lamp.ON if seat == lit else Lamp.OFF
            )
