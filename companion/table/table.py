"""The table: it takes requests and signals, runs the timers, and says what each sender may see."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial

from companion.history.matches import PastPlay, StoredMatch
from companion.home import Home
from companion.home.seating import Seating
from companion.table.buzzer import Buzzer, RacePhase
from companion.table.corrections import Corrections
from companion.table.entries import Entries
from companion.table.events import (
    Event,
    GameFacts,
    Moved,
    Noted,
    Ready,
    Refused,
    Ruled,
    SeatView,
    Shown,
    Snapshot,
    Touched,
)
from companion.table.inputs import SeatInputs
from companion.table.menu import Menu
from companion.table.photos import PhotoCounter
from companion.table.referee import Referee
from companion.table.requests import (
    Accepted,
    CountPhoto,
    Enter,
    Export,
    NameSticker,
    Options,
    PhoneChanged,
    PhoneCovered,
    PhonePressed,
    PhotoLine,
    PressKey,
    Reply,
    Request,
    Sender,
    Take,
    TypedTag,
    What,
    check_allowed,
)
from companion.table.wiring import Wiring
from companion.table.writer import MatchWriter
from hardware.bursts import could_be_typed_uid
from hardware.device import Device, Disconnected, Signal
from hardware.pool import DevicePool
from scoring.actions import Action
from scoring.match.commands import EntryHints, is_masked, read_command
from scoring.match.occasions import occasion_of
from scoring.moves import Clash, PassWin
from scoring.notation import parse_line
from scoring.text import Refusal, Vocabulary, fold
from scoring.views import Note, Phrase

READY_WITHIN = 4.0
_SAVE_AGAIN_AFTER = 2.0


@dataclass(frozen=True)
class DeviceSignal:
    device: Device
    signal: Signal


@dataclass(frozen=True)
class Outcome:
    events: tuple[Event, ...]  # for everyone
    changed: bool  # whether a new snapshot is due
    reply: Reply = field(default_factory=Accepted)  # for the sender alone


class Table:
    """For one thread at a time. Whatever changes it goes through `handle`."""

    def __init__(
        self, home: Home, stored: StoredMatch, seating: Seating, pool: DevicePool, options: Options
    ) -> None:
        self._stored, self._pool, self._clock = stored, pool, options.clock
        self._now = self._saved_at = self._clock()
        self._events: list[Event] = []
        tell = self._events.append
        self._writer = MatchWriter(home, stored, lambda text: tell(Noted(text, warning=True)))
        self._wiring = Wiring(seating)
        self._wiring.fit(len(stored.match.game.players))
        self._buzzer = Buzzer(self._wiring, pool.sync, options.lots, options.waits, options.keys)
        self._referee = Referee(
            self._writer,
            self._buzzer,
            self._wiring,
            tell,
            options.lots,
            options.waits,
            self._now,
            options.gathers,
        )
        self._inputs = SeatInputs(pool, self._wiring, self._buzzer, self._referee, self._writer, tell)
        self._corrections = Corrections(self._referee, self._writer, tell)
        self._menu = Menu(self._referee, self._inputs, self._writer, self._corrections)
        self._entries = Entries(self._referee, self._menu, self._corrections, stored.match)
        self._photos = PhotoCounter(self._referee, self._writer, self._corrections, tell)
        self._ready_by: float | None = self._now + READY_WITHIN
        self._shown: object = None

    def open_devices(self) -> None:
        self._ready_by = self._clock() + READY_WITHIN
        self._pool.keep_open(self._wiring.seating.devices)

    def handle(self, job: Request | DeviceSignal | None = None) -> Outcome:
        """Run what is due, and then the job."""
        outcome = self._run(job)
        if outcome.changed:
            self._inputs.light_lamps()
        return outcome

    def _run(self, job: Request | DeviceSignal | None) -> Outcome:
        self._now = self._clock()
        self._referee.advance(self._now)
        self._tick()
        reply: Reply = Accepted()
        try:
            if isinstance(job, Request):
                reply = self._serve(job.sender, job.what)
            elif job:
                self._inputs.signal(job.device, job.signal, self._now)
        except Refusal as refusal:
            reply = refusal
            if isinstance(job, DeviceSignal):
                self._events.append(Refused(refusal, None))
            elif isinstance(refusal, Clash) and job and isinstance(job.what, CountPhoto):
                self._events.append(Noted(refusal.message))
        self._tick()
        looks = (self._referee.scene, self._buzzer.live, self._guarded, self._seats(), self._writer.unsaved)
        changed = not all(map(_is_release, self._events)) or looks != self._shown
        self._shown = looks
        return Outcome(self._take_events(), changed, reply)

    def handle_together(self, signals: Iterable[DeviceSignal]) -> Outcome:
        """They share one commit and one view, each of which costs more than a tap."""
        outcomes = []
        with self._writer.in_one_commit():
            for signal in signals:
                outcomes.append(self._run(signal))
                if any(isinstance(event, Ruled) for event in outcomes[-1].events):
                    break  # a verdict waits for no further tap
        outcomes.append(self._run(None))  # for what the commit has to say
        self._inputs.light_lamps()
        events = (
            replace(event, saved=not self._writer.unsaved) if isinstance(event, Moved) else event
            for outcome in outcomes
            for event in outcome.events
        )
        return Outcome(tuple(events), any(outcome.changed for outcome in outcomes))

    @property
    def deadline(self) -> float | None:
        """When `handle` must next be called, whatever else happens."""
        times = [*self._buzzer.deadlines(self._now), *self._inputs.deadlines(self._now)]
        times += [self._ready_by, self._scene_deadline, self._save_deadline]
        return min((time for time in times if time is not None), default=None)

    @property
    def unsaved(self) -> str | None:
        """Why the match is not on disk."""
        return self._writer.unsaved

    def has_seat(self, seat: int | None) -> bool:
        return seat is None or seat in self._stored.match.game.players.seats

    def close(self) -> Outcome:
        self._pool.close()
        self._writer.close()
        return Outcome(self._take_events(), changed=False)

    def batch_for(self, sender: Sender, outcome: Outcome, own: Request | None) -> list[Event]:
        """`own` is the request that had this outcome, if that sender made it."""
        if own and isinstance(outcome.reply, Refusal):
            line = own.what.line if isinstance(own.what, Enter) else None
            return [*outcome.events, Refused(outcome.reply, line), Shown(self.snapshot(sender))]
        return [*outcome.events, Shown(self.snapshot(sender))] if outcome.changed else [*outcome.events]

    def snapshot(self, sender: Sender) -> Snapshot:
        match, pad, view = (
            self._stored.match,
            self._writer.pad,
            self._referee.view(sender.seat, sender.device),
        )
        occasion = occasion_of(match)
        holders = self._referee.win_holders() if self._buzzer.verdict else []
        lead = "Allow or refuse this change." if sender.may_judge else "Waiting for the host."
        asked = (f"{lead} {each.what}" for each in self._corrections.proposals)
        blocks = (*(Note((Phrase(text, "caution"),)) for text in asked), *view.blocks)
        offers = (
            ()
            if sender.role == "spectator"
            else (
                *(offer for offer in view.offers if sender.may_judge or not offer.for_host),
                *map(Action.offer, self._menu.actions(sender, sender.author(), occasion)),
            )
        )
        return Snapshot(
            GameFacts.of(match.game, self._stored.game_title),
            replace(view, blocks=blocks, offers=offers),
            pad,
            self._seats(),
            EntryHints.of(match.game, match.game.visible(match.state, None)),
            occasion,
            view.scene.task_of(sender.seat, sender.may_judge, match.game.players.names),
            shared_reader=self._wiring.statuses.get((None, "reader")),
            typing_reader=self._inputs.has_typing_reader,
            armed=self._buzzer.live,
            judging=self._buzzer.phase is RacePhase.JUDGING,
            guarded=self._guarded,
            verdict=self._buzzer.verdict,
            passed_from=holders[-2] if len(holders) > 1 else None,
            asking=self._buzzer.phase is RacePhase.ASKING,
            countdown_ends=self._referee.deadline if view.scene.countdown else None,
            unsaved=self._writer.unsaved,
            changes_asked=bool(self._corrections.proposals),
            progress=tuple(self._stored.progress()) if pad.finished else (),
            photo_subject=self._photos.subject(sender.seat),
            photos_for_others=self._photos.subjects_of_others(sender),
            cards_entered=self._photos.entered(sender.seat),
            contends=(undecided := self._buzzer.undecided) is not None
            and sender.seat in undecided.contenders,
        )

    def _seats(self) -> tuple[SeatView, ...]:
        match, statuses = self._stored.match, self._wiring.statuses
        stuck, barred = self._inputs.stuck(self._now), self._buzzer.barred(self._now)
        return tuple(
            SeatView(
                name,
                statuses.get((seat, "button")),
                statuses.get((seat, "reader")),
                seat in stuck,
                seat in barred,
                match.handicaps[seat],
                statuses.get((seat, "phone")),
            )
            for seat, name in enumerate(match.game.players)
        )

    def _serve(self, sender: Sender, what: What) -> Reply:
        check_allowed(sender, what)
        if not self.has_seat(sender.seat):
            raise Refusal("unknown-player", "This table has no such seat")
        match what:
            case PhotoLine():
                return self._photos.count_line(what)
            case CountPhoto():
                return self._entries.once(sender, what.serial, partial(self._photos.count, sender, what))
            case NameSticker():
                return self._photos.name(what)
            case TypedTag(text):
                self._inputs.type_in(text)
            case Enter(text) if self._inputs.has_typing_reader and could_be_typed_uid(text.strip()):
                self._inputs.type_in(text.strip())
            case Enter(text, line):
                self._enter(text, line)
            case PressKey(seat, at) if seat in self._stored.match.game.players.seats:
                self._inputs.press_key(seat, at, self._now)
            case PressKey():
                raise Refusal("unknown-player", "This table has no such seat")
            case PhoneChanged() | PhonePressed() | PhoneCovered():
                self._inputs.from_phone(what, self._now)
            case Take():
                return self._entries.once(sender, what.serial, partial(self._entries.take, sender, what))
            case Export(kind):
                from companion.history.exporting import FORMATS  # the work of another command

                return Accepted(text=Vocabulary("format", FORMATS)[kind](PastPlay.of(self._stored)))
        return Accepted()

    def _enter(self, text: str, line: int | None) -> None:
        """A line of notation, or one of those that only a live table has."""
        game = self._stored.match.game
        parsed = None if is_masked(game.masked_verbs, text) else parse_line(text)
        verb, rest = fold(parsed.verb) if parsed else "", text.partition(":")[2].strip().strip('"')

        def seat() -> int | None:
            return game.players.seat(parsed.player) if parsed and parsed.player else None

        if parsed and verb == PassWin.verb and not parsed.items:
            self._referee.pass_win(seat(), line)
        elif parsed and verb == "sticker":
            self._photos.name_by_line(parsed, line)
        elif verb == "save":
            self._events.append(self._writer.commit(line, self._writer.save_copy(rest)))
        elif verb in ("button", "reader"):
            self._inputs.assign(seat(), "button" if verb == "button" else "reader", rest)
            self._events.append(self._writer.commit(line, ""))
        elif command := read_command(game, text):
            self._referee.command(command, line)

    @property
    def _guarded(self) -> bool:
        return self._now < self._buzzer.paused_until

    @property
    def _scene_deadline(self) -> float | None:
        """A time-out waits for a race that is being judged, which it might otherwise void."""
        return None if self._buzzer.phase in (RacePhase.JUDGING, RacePhase.ASKING) else self._referee.deadline

    @property
    def _save_deadline(self) -> float | None:
        return self._saved_at + _SAVE_AGAIN_AFTER if self._writer.unsaved else None

    def _take_events(self) -> tuple[Event, ...]:
        events = tuple(self._events)
        self._events.clear()
        return events

    def _tick(self) -> None:
        if self._ready_by is not None and (self._now >= self._ready_by or not self._wiring.unreported):
            self._become_ready()
        if (due := self._save_deadline) is not None and self._now >= due:
            self._saved_at = self._now
            self._writer.commit(None, "")
        try:
            if verdict := self._buzzer.tick(self._now):
                self._referee.ruled(verdict)
            if (due := self._scene_deadline) is not None and self._now >= due:
                self._referee.time_out()
        except Refusal as refusal:
            self._events.append(Refused(refusal, None))

    def _become_ready(self) -> None:
        self._ready_by = None
        for device in self._wiring.unreported:
            self._inputs.signal(device, Disconnected(f"{device.address} does not answer"), self._now)
        if self._buzzer.phase is RacePhase.ARMED:
            self._buzzer.reset(self._now)  # so that no board has missed the start of the race
        self._events.append(Ready(self._writer.pad))


def _is_release(event: Event) -> bool:
    """It shows nothing, and often comes just as the verdict's frame is being drawn."""
    return isinstance(event, Touched) and event.kind == "release"
