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
from scoring.entry import Command, Undo, carry_out
from scoring.game import ASK_ON_PHOTO_FINISH
from scoring.inputs import Input, LongPress, Moment, Press, Reaction, SealedCards, Tap, Timeout, Won
from scoring.moves import Arm, Move, PassWin, Race, RefereeMove
from scoring.refusal import Refusal
from scoring.views.blocks import ScorePad
from scoring.views.scene import Scene
from scoring.views.view import View, Viewer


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
    ) -> None:
        self._now = self._moved_at = now
        self._writer, self._buzzer, self._wiring, self._tell = writer, buzzer, wiring, tell
        self._match, self._lots, self._waits = writer.stored.match, lots, waits
        self._sealed: SealedCards = {}
        # By the move that began it, the longest wait that has run out: an undo does not bring it back.
        self._lapsed: dict[int, float] = {}
        self._views: dict[Viewer, View] = {}
        self.scene = Scene("")
        self.refresh()

    def advance(self, now: float) -> None:
        self._now = now

    @property
    def deadline(self) -> float | None:
        due = self.scene.deadline
        return None if due is None or due <= self._timed_out else self._moved_at + due * self._waits

    @property
    def in_play(self) -> bool:
        return not (self._match.finished or self._match.outdated)

    def refresh(self, armed_by: int | None = None) -> None:
        game = self._match.game
        if self._writer.pad.finished:
            self.scene = Scene(f"{self._writer.pad.result}!", "Finished")
        elif self._match.outdated:
            self.scene = Scene(f"Read-only: {self._match.outdated}")
        else:
            self.scene = game.scene(game.seen_by(self._match.state, self._moment(), None))
        may_ask = ASK_ON_PHOTO_FINISH in game.rules
        self._buzzer.follow(self.scene, self._match.handicaps, may_ask, self._now, armed_by)
        self._views.clear()
        if not self.scene.sealed:
            self._sealed = {}
        if verdict := self._buzzer.undecided:
            names = game.players.listed(verdict.contenders, "or")
            prompt = f"Photo finish! Agree on {names}; the winner then presses"
            self.scene = replace(
                self.scene, prompt=prompt, waiting_for=frozenset(verdict.contenders), call=None
            )

    def view(self, viewer: Viewer) -> View:
        """Most snapshots are of a touch or a verdict, and need no new view."""
        if not self.in_play:
            return View(self.scene, (ScorePad(),))
        if viewer not in self._views:
            view = self._match.game.view(self._match.state, self._moment(), viewer)
            self._views[viewer] = replace(view, scene=self.scene)
        return self._views[viewer]

    def actions(self, viewer: Viewer) -> list[Action]:
        game = self._match.game
        return (
            game.actions_for(game.seen_by(self._match.state, self._moment(), viewer)) if self.in_play else []
        )

    def press_takes(self, seat: int) -> str | None:
        """The offer that does what this seat's press would; empty if none does, None if it does nothing."""
        if verdict := self._buzzer.undecided:
            return "" if seat in verdict.contenders else None
        try:
            moves = () if self.scene.race else self._react(Press(seat)).moves
        except Refusal:
            return None
        if not moves:
            return None
        return next((each.id for each in self.actions(seat) if type(each.does) is type(moves[0])), "")

    def command(self, command: Command, line: int | None = None) -> None:
        if isinstance(command, Move):
            self._play([command], line)
        elif command == Undo() and self._buzzer.undecided:
            self._buzzer.reset(self._now)
            self._changed(line, "Took back the photo finish")
        else:
            said = carry_out(self._match, command)
            self._buzzer.unpause()
            if self._buzzer.verdict and not self._buzzer.undecided and not self._win_holders():
                self._buzzer.reset(self._now)
            self._changed(line, said)

    def follow(self, reaction: Reaction, first: Event | None = None, by: int | None = None) -> None:
        if reaction.moves:
            self._play(reaction.moves, first=first, by=by)
        if reaction.sealed is not None and self.scene.sealed:
            self._sealed = reaction.sealed
        if reaction.note:
            self._tell(Noted(reaction.note))

    def tap(self, seat: int | None, card: Card) -> None:
        seat = self.scene.tapper if seat is None else seat
        self.follow(self._react(Tap(seat, card)), Scanned(seat, self._match.game.label(card)))

    def press(self, seat: int, pressed_at: float) -> None:
        if pressed_at < self._buzzer.paused_until:
            self._tell(Noted(f"{self._match.game.players[seat]}: too soon. Wait a moment, then press again."))
        elif verdict := self._buzzer.undecided:
            if seat in verdict.contenders:
                self._award(seat, verdict)
        elif self.scene.race is None:
            self.follow(self._react(Press(seat)), by=seat)

    def long_press(self, seat: int) -> None:
        self._forget_taps([seat])
        if (reaction := self._react(LongPress(seat))) == Reaction():
            self.command(Undo(seat))
        else:
            self.follow(reaction)

    def time_out(self) -> None:
        """No player made a time-out's moves, so undo passes them by."""
        self._lapsed[self._last_game_move()] = self.scene.deadline or 0.0
        if moves := self._react(Timeout()).moves:
            self._changed(None, " ".join(self._match.play(moves, given=True)))
        self.refresh()

    def ruled(self, verdict: Verdict) -> None:
        ruled = Ruled(verdict, self._buzzer.unheard_seats(verdict))
        if self._buzzer.undecided:
            self.refresh()
            self._tell(ruled)
        else:
            self._award(verdict.first, verdict, ruled)

    def pass_win(self, seat: int | None, line: int | None = None) -> None:
        """To this seat, or with None to whoever pressed next."""
        verdict, holders = self._buzzer.verdict, self._win_holders()
        if verdict and self._buzzer.undecided and seat is not None:
            self._award(seat, verdict, line=line)
            return
        if verdict is None or not holders:
            raise Refusal("no-race", "There is no race whose win could be passed on")
        if seat is None:
            seat = next((placing.seat for placing in verdict.order if placing.seat not in holders), None)
        if seat is None:
            raise Refusal("no-race", "Nobody else pressed in that race")
        self._play([PassWin(seat=seat), *self._react(Won(seat)).moves], line)

    def _play(
        self,
        moves: Sequence[Move],
        line: int | None = None,
        first: Event | None = None,
        by: int | None = None,
    ) -> None:
        """`first` is told before the pad, but like it only once the moves are committed."""
        match, before = self._match, len(self._match.steps)
        if not match.finished:
            moves = [*match.game.prelude(match.state, moves[0], self._moment()), *moves]
        said = match.play(moves, lambda state: match.game.sequel(state, self._moment()))
        self._forget_taps([move.seat for move in moves if move.masked])
        if any(step.move.pauses for step in match.steps[before:]):
            self._buzzer.pause(self._now)
        if isinstance(moves[0], Race):
            self._buzzer.awarded(match.steps[before].id)
        elif self._buzzer.undecided or any(isinstance(move, Arm) for move in moves):
            self._buzzer.reset(self._now)
        self._changed(line, " ".join(said), first, by)

    def _award(
        self, seat: int, verdict: Verdict, first: Event | None = None, line: int | None = None
    ) -> None:
        self._play([Race(seat=seat, finish=verdict.finish), *self._react(Won(seat)).moves], line, first)

    def _win_holders(self) -> list[int]:
        """Who won the latest race, and who has been passed its win, if it still stands."""
        if self._buzzer.entry_id is None:
            return []
        moves = [step.move for step in self._match.log.steps(self._buzzer.entry_id)]
        found = [move for move in moves if isinstance(move, Race | PassWin)]
        return [move.seat for move in found] if found and isinstance(found[0], Race) else []

    def _forget_taps(self, seats: Collection[int | None]) -> None:
        self._sealed = {seat: cards for seat, cards in self._sealed.items() if seat not in seats}

    @property
    def _timed_out(self) -> float:
        return self._lapsed.get(self._last_game_move(), float("-inf"))

    def _last_game_move(self) -> int:
        steps = reversed(self._match.steps)
        return next((step.id for step in steps if not isinstance(step.move, RefereeMove)), -1)

    def _react(self, happened: Input) -> Reaction:
        game = self._match.game
        return (
            game.react(game.situation(self._match.state, self._moment()), happened)
            if self.in_play
            else Reaction()
        )

    def _changed(
        self, line: int | None, said: str, first: Event | None = None, by: int | None = None
    ) -> None:
        moved = self._writer.commit(line, said)
        self._moved_at = self._now
        self.refresh(by)
        if first:
            self._tell(first)
        self._tell(moved)

    def _moment(self) -> Moment:
        seats = frozenset(self._match.game.players.seats)
        own = frozenset(seat for seat in seats if self._wiring.works(seat, "reader"))
        sharing = seats - own if self._wiring.works(None, "reader") else frozenset()
        quiet = max((self._now - self._moved_at) / self._waits, self._timed_out)
        return Moment(quiet, own | sharing, sharing, self._writer.stored.deck.cards, self._sealed, self._lots)
