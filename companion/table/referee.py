"""Giving taps, presses, races, offers and lines their meaning in the game. It knows seats, not devices."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from random import Random

from companion.table.buzzer import Buzzer
from companion.table.events import Event, Noted, Ruled, Scanned
from companion.table.wiring import Wiring
from companion.table.writer import MatchWriter
from scoring.actions import Action
from scoring.arbitration import Verdict
from scoring.cards import Card
from scoring.game import ASK_ON_PHOTO_FINISH
from scoring.inputs import Input, LongPress, Moment, Press, Reaction, SealedCards, Tap, Timeout, Won
from scoring.match.commands import Command, Undo, carry_out
from scoring.match.deeds import undoing_own
from scoring.match.log import COMPUTER, Author, Inserted, Undone
from scoring.match.match import Match, Position
from scoring.moves import Arm, Move, PassWin, Race, RefereeMove
from scoring.text import Refusal
from scoring.views import Note, Phrase, Scene, ScorePad, View, Viewer


class Quiet:
    """A game's seconds are real ones divided by `waits`."""

    def __init__(self, match: Match, waits: float, now: float) -> None:
        self._match, self._waits, self._moved_at = match, waits, now
        # By the move that began it, the longest wait that has run out: an undo does not bring it back.
        self._lapsed: dict[int, float] = {}

    def moved(self, now: float) -> None:
        self._moved_at = now

    def ran_out(self, wait: float) -> None:
        self._lapsed[self._last_game_move()] = wait

    def seconds(self, now: float) -> float:
        return max((now - self._moved_at) / self._waits, self._longest_lapsed())

    def ends(self, wait: float | None) -> float | None:
        """When a wait of the game's is over; None if it has run out already."""
        if wait is None or wait <= self._longest_lapsed():
            return None
        return self._moved_at + wait * self._waits

    def _longest_lapsed(self) -> float:
        return self._lapsed.get(self._last_game_move(), float("-inf"))

    def _last_game_move(self) -> int:
        steps = reversed(self._match.steps)
        return next((step.id for step in steps if not isinstance(step.move, RefereeMove)), -1)


class Referee:
    """Methods may raise a Refusal, and have then changed nothing."""

    def __init__(
        self,
        writer: MatchWriter,
        buzzer: Buzzer,
        wiring: Wiring,
        tell: Callable[[Event], None],
        lots: Random,
        waits: float,
        now: float,
        gathers: bool,
    ) -> None:
        self._now = now
        self._ready: set[int] | None = set() if gathers else None  # until play begins
        self._writer, self._buzzer, self._wiring, self._tell = writer, buzzer, wiring, tell
        self._match, self._lots = writer.stored.match, lots
        self._quiet = Quiet(self._match, waits, now)
        self._views: dict[tuple[Viewer, bool], View] = {}
        self.scene = Scene("")
        self.refresh()

    def advance(self, now: float) -> None:
        self._now = now

    @property
    def deadline(self) -> float | None:
        return self._quiet.ends(self.scene.deadline)

    @property
    def in_play(self) -> bool:
        return not (self._match.finished or self._match.outdated)

    @property
    def deciding(self) -> bool:
        return self._buzzer.undecided is not None

    def refresh(self, armed_by: int | None = None) -> None:
        game = self._match.game
        if self._writer.pad.finished:
            self.scene = Scene(f"{self._writer.pad.result}!", "Finished")
        elif self._match.outdated:
            self.scene = Scene(f"Read-only: {self._match.outdated}")
        else:
            self.scene = game.scene(game.seen_by(self._match.state, self.moment(), None))
        self._gather()
        if left := game.players.left:
            race = self.scene.race and replace(self.scene.race, locked_out=self.scene.race.locked_out | left)
            self.scene = replace(
                self.scene, race=race, notes={**self.scene.notes, **dict.fromkeys(left, "has left")}
            )
        may_ask = ASK_ON_PHOTO_FINISH in game.rules
        self._buzzer.follow(self.scene, self._match.handicaps, may_ask, self._now, armed_by)
        self._views.clear()
        if not self.scene.sealed:
            self._keep_taps({})
        if verdict := self._buzzer.undecided:
            names = game.players.listed(verdict.contenders, "or")
            prompt = f"Photo finish! Agree on {names}; the winner then presses"
            contenders = frozenset(verdict.contenders)
            tasks = dict.fromkeys(contenders, f"Photo finish! Agree on {names}. If it is you, press")
            self.scene = replace(
                self.scene, prompt=prompt, waiting_for=contenders, call=None, tasks=tasks, host_task=""
            )

    @property
    def unready(self) -> list[int]:
        """Those for whom the first race waits."""
        return (
            []
            if self._ready is None
            else [seat for seat in self._match.game.players.present if seat not in self._ready]
        )

    def get_ready(self, seats: Sequence[int]) -> None:
        if self._ready is not None:
            self._ready.update(seats)
        self.refresh(armed_by=seats[0] if len(seats) == 1 else None)
        self._tell(Noted(""))

    def _gather(self) -> None:
        has_begun = not all(step.given for step in self._match.steps)
        if has_begun or not (self.unready and self.scene.race and self.scene.race.word):
            self._ready = None
            return
        self.scene = Scene(
            "Set the table. Play begins when everyone is ready",
            self.scene.progress,
            dict.fromkeys(self._ready or (), "✓ ready"),
            frozenset(self.unready),
            tasks=dict.fromkeys(self.unready, "Set the table as it says below, and say when you are ready"),
        )

    def view(self, viewer: Viewer, device: str) -> View:
        """Most snapshots are of a touch or a verdict, and need no new view."""
        if not self.in_play:
            return View(self.scene, (ScorePad(),))
        key = (viewer, viewer is not None and self._has_sealed(device, viewer))
        if key not in self._views:
            confidants = frozenset({viewer} if viewer is not None and key[1] else ())
            moment = replace(self.moment(), confidants=confidants)
            view = self._match.game.view(self._match.state, moment, viewer)
            setup = self._match.game.setup() if all(step.given for step in self._match.steps) else ""
            note = Note((Phrase(setup, "strong"),))
            blocks = (note, *view.blocks) if setup and note not in view.blocks else view.blocks
            self._views[key] = View(self.scene, blocks, view.offers)
        return self._views[key]

    def actions(self, viewer: Viewer, position: Position | None = None) -> list[Action]:
        """Now, or as they were at an earlier position."""
        moment = replace(self.moment(), quiet=0.0) if position else self.moment()
        if position is None and not self.in_play:
            return []
        position = position or self._match.positions[-1]
        return position.game.actions_for(position.game.seen_by(position.state, moment, viewer))

    def command(self, command: Command, line: int | None = None) -> None:
        if isinstance(command, Move):
            self._play([command], Author.of_line(command), line)
        elif command == Undo() and self._buzzer.undecided:
            self._buzzer.reset(self._now)
            self._changed(line, "Took back the photo finish")
        else:
            said = carry_out(self._match, command)
            self._buzzer.unpause()
            if self._buzzer.verdict and not self._buzzer.undecided and not self.win_holders():
                self._buzzer.reset(self._now)
            self._changed(line, said)

    def change(self, change: Inserted | Undone, said: str) -> None:
        self._match.change(change)
        self._changed(None, said)

    def follow(
        self, reaction: Reaction, by: Author, first: Event | None = None, pressed: bool = False
    ) -> None:
        if reaction.moves:
            armed_by = by.who if pressed and isinstance(by.who, int) else None
            self._play(reaction.moves, by, first=[first] if first else [], armed_by=armed_by)
        if reaction.sealed is not None and self.scene.sealed:
            self._keep_taps(reaction.sealed)
        if reaction.note:
            self._tell(Noted(reaction.note))

    def tap(self, seat: int | None, card: Card) -> None:
        seat = self.scene.tapper if seat is None else seat
        if (reaction := self._react(Tap(seat, card))) == Reaction():
            reaction = Reaction(note=f"That card is not asked for now. {self.scene.prompt}")
        by = (
            Author(seat)
            if seat is not None
            else Author.of_line(reaction.moves[0])
            if reaction.moves
            else COMPUTER
        )
        self.follow(reaction, by, Scanned(seat, self._match.game.label(card)))

    def follow_photo(
        self, reaction: Reaction, by: Author, scans: Sequence[Event], line: int | None, said: str
    ) -> None:
        """Unlike a tap, it may be a line, which is answered even if it made no move."""
        if reaction.moves:
            self._play(reaction.moves, by, line, scans, remark=said)
        self.follow(Reaction(sealed=reaction.sealed), by)
        if not reaction.moves:
            self._tell(self._writer.commit(line, said))

    def press(self, seat: int, pressed_at: float) -> None:
        if pressed_at < self._buzzer.paused_until:
            call, name = self.scene.call, self._match.game.players[seat]
            if not (call and call.fresh):  # or a double tap would seem to have spoilt the call
                self._tell(Noted(f"{name}: too soon. Wait a moment, then press again."))
        elif self.unready:
            self.get_ready([seat])
        elif verdict := self._buzzer.undecided:
            if seat in verdict.contenders:
                self._award(seat, verdict)
        elif self.scene.race is None:
            self.follow(self._react(Press(seat)), Author(seat), pressed=True)

    def long_press(self, seat: int) -> None:
        self._forget_taps([seat])
        if (reaction := self._react(LongPress(seat))) == Reaction():
            undoing_own(self._match, seat)
            self.command(Undo(seat))
        else:
            self.follow(reaction, Author(seat))

    def time_out(self) -> None:
        """No player made a time-out's moves, so undo passes them by."""
        self._quiet.ran_out(self.scene.deadline or 0.0)
        reaction = self._react(Timeout())
        if reaction.moves:
            self._changed(None, " ".join(self._match.play(reaction.moves, given=True)))
        if reaction.note:
            self._tell(Noted(reaction.note, alarm=True))
        self.refresh()

    def ruled(self, verdict: Verdict) -> None:
        ruled = Ruled(verdict, self._buzzer.unheard_seats(verdict))
        if self._buzzer.undecided:
            self.refresh()
            self._tell(ruled)
        else:
            self._award(verdict.first, verdict, [ruled])

    @property
    def next_presser(self) -> int | None:
        """Who would get the latest race's win, if it were passed on."""
        if (verdict := self._buzzer.verdict) is None or not (holders := self.win_holders()):
            return None
        return next((placing.seat for placing in verdict.order if placing.seat not in holders), None)

    def pass_win(self, seat: int | None, line: int | None = None) -> None:
        """To this seat, or with None to whoever pressed next."""
        verdict, holders = self._buzzer.verdict, self.win_holders()
        if verdict and self._buzzer.undecided and seat is not None:
            self._award(seat, verdict, line=line)
            return
        if verdict is None or not holders:
            raise Refusal("no-race", "There is no race whose win could be passed on")
        if (seat := self.next_presser if seat is None else seat) is None:
            raise Refusal("no-race", "Nobody else pressed in that race")
        self._play([PassWin(seat=seat), *self._react(Won(seat)).moves], COMPUTER, line)

    def _play(
        self,
        moves: Sequence[Move],
        by: Author,
        line: int | None = None,
        first: Sequence[Event] = (),
        armed_by: int | None = None,
        remark: str = "",
    ) -> None:
        """`first` is told before the pad, but like it only once the moves are committed."""
        match, before = self._match, len(self._match.steps)
        if not match.finished:
            moves = [*match.game.prelude(match.state, moves[0], self.moment()), *moves]
        said = match.play(moves, lambda after: after.game.sequel(after.state, self.moment()), by=by)
        self._forget_taps([move.seat for move in moves if move.masked])
        if any(step.move.pauses for step in match.steps[before:]):
            self._buzzer.pause(self._now)
        if isinstance(moves[0], Race):
            self._buzzer.awarded(match.steps[before].id)
        elif self._buzzer.undecided or any(isinstance(move, Arm) for move in moves):
            self._buzzer.reset(self._now)
        self._changed(line, " ".join([remark, *said]).strip(), first, armed_by)

    def _award(
        self, seat: int, verdict: Verdict, first: Sequence[Event] = (), line: int | None = None
    ) -> None:
        self._play(
            [Race(seat=seat, finish=verdict.finish), *self._react(Won(seat)).moves], Author(seat), line, first
        )

    def win_holders(self) -> list[int]:
        """Who won the latest race, and who has been passed its win, if it still stands."""
        if self._buzzer.entry_id is None:
            return []
        moves = [step.move for step in self._match.log.steps((self._buzzer.entry_id,))]
        found = [move for move in moves if isinstance(move, Race | PassWin)]
        return [move.seat for move in found] if found and isinstance(found[0], Race) else []

    def _forget_taps(self, seats: Collection[int | None]) -> None:
        taps = self._writer.stored.waiting.taps
        self._keep_taps({seat: cards for seat, cards in taps.items() if seat not in seats})

    def _keep_taps(self, taps: SealedCards) -> None:
        self._writer.keep_waiting(replace(self._writer.stored.waiting, taps=taps))

    def _has_sealed(self, device: str, seat: int) -> bool:
        """A secret belongs to the phone on which it was chosen. A press chooses none."""
        steps = reversed(self._match.steps) if self._match.game.masked_verbs and device else ()
        latest = next((step for step in steps if step.move.masked and step.move.seat == seat), None)
        return latest is not None and latest.by.device == device

    def _react(self, happened: Input) -> Reaction:
        game = self._match.game
        if (
            not isinstance(happened, Timeout)
            and happened.seat is not None
            and happened.seat in game.players.left
        ):
            return Reaction(note=f"{game.players[happened.seat]} has left the match.")
        return (
            game.react(game.situation(self._match.state, self.moment()), happened)
            if self.in_play
            else Reaction()
        )

    def _changed(
        self, line: int | None, said: str, first: Sequence[Event] = (), armed_by: int | None = None
    ) -> None:
        moved = self._writer.commit(line, said)
        self._quiet.moved(self._now)
        self._wiring.fit(len(self._match.game.players))
        self.refresh(armed_by)
        for event in first:
            self._tell(event)
        self._tell(moved)

    def moment(self) -> Moment:
        seats = frozenset(self._match.game.players.present)
        own = frozenset(seat for seat in seats if self._wiring.works(seat, "reader"))
        sharing = seats - own if self._wiring.works(None, "reader") else frozenset()
        return Moment(
            self._quiet.seconds(self._now),
            own | sharing,
            sharing,
            self._writer.stored.deck.cards,
            self._writer.stored.waiting.taps,
            self._lots,
            self._buzzer.pressers,
            phones=self._wiring.phone_seats,
        )
