"""A match is its game and its log; the state is a fold over the moves that stand."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scoring import limits
from scoring.game import Game
from scoring.log import Corrected, Entry, Log, Played, Redone, Step, Undone
from scoring.moves import Handicap, Move, RefereeMove
from scoring.pad import Pad
from scoring.refusal import Refusal


@dataclass(frozen=True)
class Position:
    state: Any
    handicaps: tuple[int, ...]


class Match:
    """Every method checks first, so a Refusal leaves the match as it was."""

    def __init__(self, game: Game[Any], entries: Iterable[Entry] = ()) -> None:
        self.game = game
        self._has_secrets = any(move.masked for move in game.moves)
        self.log = Log()
        for entry in entries:
            self.log.append(entry)
        self.steps = self.log.steps()
        self._positions = [Position(game.start(), (0,) * len(game.players))]
        # A stored log that today's rules refuse opens all the same, read-only, up to that move.
        self.outdated: str | None = None
        try:
            for step in self.steps:
                self._positions.append(self._after(self._positions[-1], step.move))
        except Refusal as refusal:
            self.outdated = f"today's rules refuse move {len(self._positions)}: {refusal.message}"

    @property
    def state(self) -> Any:
        return self._positions[-1].state

    @property
    def handicaps(self) -> tuple[int, ...]:
        return self._positions[-1].handicaps

    @property
    def finished(self) -> bool:
        return self.game.finished(self.state)

    def pad(self) -> Pad:
        return self.game.pad(self.state)

    def progress(self) -> list[tuple[int, ...]]:
        """The totals at the start, after each round, and now."""
        states = [position.state for position in self._positions]
        points = {self.game.round(state): state for state in reversed(states)}
        totals = [self.game.pad(points[number]).totals for number in sorted(points)]
        now = self.pad().totals
        return totals if totals[-1] == now else [*totals, now]

    def public_moves(self) -> list[Move]:
        sealed = self._sealed_ids()
        return [step.move for step in self.steps if step.id not in sealed]

    def listing(self) -> list[str]:
        """Every move that stands as a line, with what is secret masked."""
        sealed = self._sealed_ids()
        return [self._describe(step, sealed) for step in self.steps]

    def play(
        self,
        moves: Sequence[Move],
        sequel: Callable[[Any], Move | None] = lambda _: None,
        given: bool = False,
    ) -> list[str]:
        """Play moves as one entry, then whatever `sequel` adds. Returns the game's announcements."""
        self._check_open(len(moves))
        made: list[tuple[Move, Position]] = []
        position, pending = self._positions[-1], list(moves)
        while pending:
            move = pending.pop(0)
            position = self._after(position, move)
            made.append((move, position))
            if not pending and not self.game.finished(position.state) and (more := sequel(position.state)):
                pending.append(more)
        said = []
        for index, (move, position) in enumerate(made):
            if not isinstance(move, RefereeMove):
                said.append(self.game.announce(self.state, move, position.state))
            self.steps.append(Step(len(self.log.entries), move, index > 0, given))
            self.log.append(Played(move, index > 0, given))
            self._positions.append(position)
        return [sentence for sentence in said if sentence]

    def undo(self, seat: int | None = None) -> str:
        """Take back the last entry, or the seat's last. Returns what it was."""
        self._check_open()
        made = (i for i in reversed(range(len(self.steps))) if not self.steps[i].given)
        owned = (i for i in made if seat in (None, self.steps[i].move.owner))
        index = next(owned, None)
        correction = self.log.latest_correction() if seat is None else -1
        if correction > (-1 if index is None else self.steps[index].id):
            self._change(Undone((correction,)))
            return "the correction"
        if index is None:
            whose = "There is nothing" if seat is None else f"{self.game.players[seat]} has nothing"
            raise Refusal("nothing-to-undo", f"{whose} to undo")
        group = self._group_around(index)
        sealed = self._sealed_ids()
        description = "; ".join(self._describe(step, sealed) for step in group)
        targets = {step.id for step in group}
        if self._has_secrets:  # what was revealed cannot become secret again, so it is voided too
            kept, steps, positions = self._refold(Undone(tuple(targets)))
            targets |= self._sealed_among([*self.steps[:kept], *steps], positions[-1].state) - sealed
        self._change(Undone(tuple(sorted(targets))))
        return description

    def redo(self) -> None:
        self._check_open()
        if not self.log.redoable:
            raise Refusal("nothing-to-redo", "There is nothing to redo")
        self._change(Redone(self.log.redoable))

    def correct(self, number: int, move: Move | None) -> None:
        """Replace the move with this number in `listing`, from 1, or remove it."""
        self._change(self._correction(number, move))

    def preview(self, number: int, move: Move | None) -> Pad:
        """The pad as `correct` would leave it, or the Refusal that it would raise."""
        _, _, positions = self._checked(self._correction(number, move))
        return self.game.pad(positions[-1].state)

    def _correction(self, number: int, move: Move | None) -> Corrected:
        self._check_open()
        if not 1 <= number <= len(self.steps):
            raise Refusal("no-such-move", f"There is no move {number}; the match has {len(self.steps)}")
        target = self.steps[number - 1].id
        if target in self._sealed_ids():
            raise Refusal("sealed", "That move is still secret: undo it, or enter it again")
        return Corrected(target, move)

    def _check_open(self, room: int = 1) -> None:
        if self.outdated:
            raise Refusal("read-only", f"This match is read-only: {self.outdated}")
        if len(self.log.entries) + room > limits.LOG_ENTRIES:
            raise Refusal("limit", f"A match can have {limits.LOG_ENTRIES:,} entries at most")

    def _after(self, position: Position, move: Move) -> Position:
        if self.game.finished(position.state):
            raise Refusal("finished", "The match is finished: only undo and corrections are taken")
        if any(seat not in self.game.players.seats for seat in move.named_seats):
            raise Refusal("unknown-player", f"'{move.verb}' names a seat that this table does not have")
        if isinstance(move, Handicap):
            handicaps = list(position.handicaps)
            handicaps[move.seat] = move.milliseconds
            return replace(position, handicaps=tuple(handicaps))
        if isinstance(move, RefereeMove):
            return position
        return Position(self.game.apply(position.state, move), position.handicaps)

    def _refold(self, entry: Corrected | Undone | Redone) -> tuple[int, list[Step], list[Position]]:
        """How many steps the entry leaves alone, the steps after those, and the positions from there."""
        first_id = self.log.first_touched(entry)
        kept = bisect_left(self.steps, first_id, key=lambda step: step.id)
        steps = self.log.steps(first_id, entry)
        positions = [self._positions[kept]]
        for step in steps:
            try:
                positions.append(self._after(positions[-1], step.move))
            except Refusal as refusal:
                if step.id == first_id:
                    raise
                raise self._conflict(step, refusal) from None
        return kept, steps, positions

    def _checked(self, entry: Corrected | Undone | Redone) -> tuple[int, list[Step], list[Position]]:
        """As `_refold`, but a change to the past may neither give a secret away nor make one again."""
        kept, steps, positions = self._refold(entry)
        if self._has_secrets and not isinstance(entry, Redone):
            standing = [*self.steps[:kept], *steps]
            before, after = self._sealed_ids(), self._sealed_among(standing, positions[-1].state)
            if any(step.id in before - after for step in standing):
                raise Refusal("conflict", "That would give away a move that is still secret")
            if (after - before) & {step.id for step in self.steps}:
                raise Refusal("sealed", "What has been revealed cannot become secret again: undo it instead")
        return kept, steps, positions

    def _conflict(self, step: Step, refusal: Refusal) -> Refusal:
        number = bisect_left(self.steps, step.id, key=lambda step: step.id) + 1
        if step.id in self._sealed_ids():
            return Refusal("conflict", f"That conflicts with move {number}, which is still secret")
        line = step.move.write(self.game.players)
        return Refusal("conflict", f"That conflicts with move {number} ({line}): {refusal.message}")

    def _change(self, entry: Corrected | Undone | Redone) -> None:
        kept, steps, positions = self._checked(entry)
        self.log.append(entry)
        self.steps[kept:] = steps
        self._positions[kept:] = positions

    def _group_around(self, index: int) -> list[Step]:
        def joined(later: int) -> bool:
            return self.steps[later].follows and self.steps[later - 1].id == self.steps[later].id - 1

        first = last = index
        while first > 0 and joined(first):
            first -= 1
        while last + 1 < len(self.steps) and joined(last + 1):
            last += 1
        return self.steps[first : last + 1]

    def _sealed_ids(self) -> set[int]:
        folded = len(self._positions) - 1
        return self._sealed_among(self.steps[:folded], self.state) if self._has_secrets else set()

    def _sealed_among(self, steps: Sequence[Step], state: Any) -> set[int]:
        return {steps[index].id for index in self.game.sealed(state, [step.move for step in steps])}

    def _describe(self, step: Step, sealed: set[int]) -> str:
        line = step.move.write(self.game.players)
        return str(replace(line, items=("•••",)) if step.id in sealed else line)
