"""Giving taps, presses, races and lines their meaning in the game. It knows seats, not devices."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from random import Random

from companion.table.buzzer import PAUSE, Buzzer
from companion.table.events import Event, Noted, Ruled, Scanned
from companion.table.wiring import Wiring
from companion.table.writer import MatchWriter
from scoring.arbitration import Verdict
from scoring.cards import Card
from scoring.entry import Command, Undo, carry_out
from scoring.game import ASK_ON_PHOTO_FINISH
from scoring.inputs import Input, LongPress, Moment, Press, Reaction, Scene, SealedCards, Tap, Timeout, Won
from scoring.moves import Arm, Move, PassWin, Race, RefereeMove
from scoring.refusal import Refusal


class Referee:
    """Methods may raise a Refusal, and have then changed nothing. The table sets `now` before each."""

    def __init__(
        self,
        writer: MatchWriter,
        buzzer: Buzzer,
        wiring: Wiring,
        tell: Callable[[Event], None],
        lots: Random,
        waits: float,
        now: float,
    ) -> None:
        self.now = self._moved_at = now
        self.guard_until = float("-inf")
        self._writer, self._buzzer, self._wiring, self._tell = writer, buzzer, wiring, tell
        self._match, self._game = writer.stored.match, writer.stored.match.game
        self._lots, self._waits = lots, waits
        self._sealed: SealedCards = {}
        # By the move that began it, the longest wait that has run out: an undo does not bring it back.
        self._lapsed: dict[int, float] = {}
        self._race_id = -1
        self.scene = Scene("")
        self.refresh()

    @property
    def deadline(self) -> float | None:
        due = self.scene.deadline
        return None if due is None or due <= self._timed_out else self._moved_at + due * self._waits

    @property
    def _timed_out(self) -> float:
        return self._lapsed.get(self._last_game_move(), float("-inf"))

    def refresh(self, armed_by: int | None = None) -> None:
        if self._writer.pad.finished:
            self.scene = Scene(f"{self._writer.pad.result}!", "Finished")
        elif self._match.outdated:
            self.scene = Scene(f"Read-only: {self._match.outdated}")
        else:
            self.scene = self._game.scene(self._match.state, self._moment())
        self._buzzer.follow(self.scene.racing, self._match.handicaps, self.now, armed_by)
        if not self.scene.sealed:
            self._sealed = {}
        if self._buzzer.asking and (verdict := self._buzzer.verdict):
            names = self._game.players.listed(verdict.contenders, "or")
            prompt = f"Photo finish! Agree on {names}; the winner then presses"
            self.scene = replace(
                self.scene, prompt=prompt, waiting_for=frozenset(verdict.contenders), call=None
            )
        elif self.scene.call is None and self._buzzer.armed:
            self._buzzer.verdict = None

    def command(self, command: Command, line: int | None = None) -> None:
        if isinstance(command, Move):
            self.play([command], line)
        elif command == Undo() and self._buzzer.asking:
            self._buzzer.reset(self.now)
            self._changed(line, "Took back the photo finish")
        else:
            said = carry_out(self._match, command)
            self.guard_until = float("-inf")
            if self._buzzer.verdict and not self._buzzer.asking and self._race_moves() == []:
                self._buzzer.reset(self.now)
            self._changed(line, said)

    def play(
        self,
        moves: Sequence[Move],
        line: int | None = None,
        first: Event | None = None,
        by: int | None = None,
    ) -> None:
        """`first` is told before the pad, but like it only once the moves are committed."""
        before = len(self._match.steps)
        if not self._match.finished:
            moves = [*self._game.prelude(self._match.state, moves[0], self._moment()), *moves]
        said = self._match.play(moves, lambda state: self._game.sequel(state, self._moment()))
        self._forget_taps([move.seat for move in moves if move.masked])
        if any(step.move.pauses for step in self._match.steps[before:]):
            self.guard_until = self.now + PAUSE * self._waits
        if isinstance(moves[0], Race):
            self._race_id, self._buzzer.asking = self._match.steps[before].id, False
        elif self._buzzer.asking or any(isinstance(move, Arm) for move in moves):
            self._buzzer.reset(self.now)
        self._changed(line, " ".join(said), first, by)

    def tap(self, seat: int | None, card: Card) -> None:
        seat = self.scene.tapper if seat is None else seat
        self._follow(self._react(Tap(seat, card)), Scanned(seat, self._game.label(card)))

    def press(self, seat: int, pressed_at: float) -> None:
        verdict = self._buzzer.verdict
        if pressed_at < self.guard_until:
            self._tell(Noted(f"{self._game.players[seat]}: too soon. Wait a moment, then press again."))
        elif self._buzzer.asking and verdict:
            if seat in verdict.contenders:
                self._award(seat, verdict)
        elif not self.scene.racing:
            self._follow(self._react(Press(seat)), by=seat)

    def long_press(self, seat: int) -> None:
        self._forget_taps([seat])
        if (reaction := self._react(LongPress(seat))) == Reaction():
            self.command(Undo(seat))
        else:
            self._follow(reaction)

    def time_out(self) -> None:
        """No player made a time-out's moves, so undo passes them by."""
        self._lapsed[self._last_game_move()] = self.scene.deadline or 0.0
        if moves := self._react(Timeout()).moves:
            self._changed(None, " ".join(self._match.play(moves, given=True)))
        self.refresh()

    def ruled(self, verdict: Verdict) -> None:
        unheard = self._buzzer.unheard_seats(verdict)
        if len(verdict.contenders) > 1 and ASK_ON_PHOTO_FINISH in self._game.rules:
            self._buzzer.asking, self.guard_until = True, self.now + PAUSE * self._waits
            self.refresh()
            self._tell(Ruled(verdict, unheard))
        else:
            self._award(verdict.first, verdict, Ruled(verdict, unheard))

    def pass_win(self, seat: int | None, line: int | None = None) -> None:
        """To this seat, or with None to whoever pressed next."""
        verdict, holders = self._buzzer.verdict, [move.seat for move in self._race_moves()]
        if verdict and self._buzzer.asking and seat is not None:
            return self._award(seat, verdict, line=line)
        if verdict is None or not holders:
            raise Refusal("no-race", "There is no race whose win could be passed on")
        if seat is None:
            seat = next((placing.seat for placing in verdict.order if placing.seat not in holders), None)
        if seat is None:
            raise Refusal("no-race", "Nobody else pressed in that race")
        return self.play([PassWin(seat=seat), *self._react(Won(seat)).moves], line)

    def _award(
        self, seat: int, verdict: Verdict, first: Event | None = None, line: int | None = None
    ) -> None:
        self.play([Race(seat=seat, finish=verdict.finish), *self._react(Won(seat)).moves], line, first)

    def _forget_taps(self, seats: Collection[int | None]) -> None:
        self._sealed = {seat: cards for seat, cards in self._sealed.items() if seat not in seats}

    def _last_game_move(self) -> int:
        steps = reversed(self._match.steps)
        return next((step.id for step in steps if not isinstance(step.move, RefereeMove)), -1)

    def _race_moves(self) -> list[Race | PassWin]:
        """The latest race and the passes of its win, if it still stands."""
        moves = [step.move for step in self._match.log.steps(max(0, self._race_id))]
        found = [move for move in moves if isinstance(move, Race | PassWin)]
        return found if self._race_id >= 0 and found and isinstance(found[0], Race) else []

    def _react(self, happened: Input) -> Reaction:
        if self._match.finished or self._match.outdated:
            return Reaction()
        return self._game.react(self._match.state, happened, self._moment())

    def _follow(self, reaction: Reaction, first: Event | None = None, by: int | None = None) -> None:
        if reaction.moves:
            self.play(reaction.moves, first=first, by=by)
        if reaction.sealed is not None and self.scene.sealed:
            self._sealed = reaction.sealed
        if reaction.note:
            self._tell(Noted(reaction.note))

    def _changed(
        self, line: int | None, said: str, first: Event | None = None, by: int | None = None
    ) -> None:
        moved = self._writer.commit(line, said)
        self._moved_at = self.now
        self.refresh(by)
        if first:
            self._tell(first)
        self._tell(moved)

    def _moment(self) -> Moment:
        seats = frozenset(self._game.players.seats)
        own = frozenset(seat for seat in seats if self._wiring.works(seat, "reader"))
        sharing = seats - own if self._wiring.works(None, "reader") else frozenset()
        quiet = max((self.now - self._moved_at) / self._waits, self._timed_out)
        return Moment(quiet, own | sharing, sharing, self._writer.stored.deck.cards, self._sealed, self._lots)
