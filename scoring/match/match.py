"""A match is its game and its log; where it stands is a fold over the moves that stand."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from scoring import limits
from scoring.game import Game
from scoring.match.log import (
    FIRST,
    Author,
    Change,
    Corrected,
    Entry,
    Inserted,
    Log,
    Played,
    Redone,
    Restored,
    RulesSet,
    Step,
    Toggled,
    Undone,
    by_rank,
)
from scoring.moves import End, Handicap, Join, Leave, Move, RefereeMove
from scoring.pad import Pad, PadLine
from scoring.players import Players, with_item
from scoring.text import Refusal


@dataclass(frozen=True)
class Position:
    game: Game[Any]  # with the players who are at the table by now
    state: Any
    handicaps: tuple[int, ...]
    comings_and_goings: tuple[tuple[int, PadLine], ...] = ()

    @classmethod
    def opening(cls, game: Game[Any]) -> Self:
        return cls(game, game.start(), (0,) * len(game.players))

    @property
    def finished(self) -> bool:
        return self.game.finished(self.state)

    @property
    def round(self) -> int:
        return self.game.round(self.state)

    @property
    def totals(self) -> tuple[float, ...]:
        return self.game.totals(self.state)

    def pad(self) -> Pad:
        pad = self.game.pad(self.state)
        if not self.comings_and_goings:
            return pad
        scores = list(pad.players)
        for seat, line in self.comings_and_goings:
            lines = sorted((*scores[seat].lines, line), key=lambda each: each.round)
            scores[seat] = replace(scores[seat], lines=tuple(lines))
        return replace(pad, players=tuple(scores))

    def after(self, move: Move) -> "Position":
        players = self.game.players
        if self.finished:
            raise Refusal("finished", "The match is finished: only undo and corrections are taken")
        if any(seat not in players.seats for seat in move.named_seats):
            raise Refusal("unknown-player", f"'{move.verb}' names a seat that this table does not have")
        if move.owner is not None and move.owner in players.left and not move.for_leavers:
            raise Refusal("has-left", f"{players[move.owner]} has left the match")
        match move:
            case Handicap(seat=seat):
                return replace(self, handicaps=with_item(self.handicaps, seat, move.milliseconds))
            case Leave():
                return self._without(move.seat)
            case Join():
                joined = self._with(move.name, move.seat)
                if not move.start:
                    return joined
                seat = joined.game.players.seat(move.name) if move.seat is None else move.seat
                return replace(joined, state=joined.game.starting_with(joined.state, seat, move.start))
            case RefereeMove():
                return self
        return Position(self.game, self.game.apply(self.state, move), self.handicaps, self.comings_and_goings)

    def _without(self, seat: int) -> "Position":
        game, players = self.game, self.game.players
        if seat in players.left:
            raise Refusal("has-left", f"{players[seat]} has left the match")
        if len(players.present) <= min(2, game.player_counts[0]):
            raise Refusal("player-count", "Too few would be left to play: finish the match instead")
        return self._reseated(Players(players, players.left | {seat}), seat, "left the match")

    def _with(self, name: str, seat: int | None) -> "Position":
        game, players = self.game, self.game.players
        if not game.takes_newcomers:
            raise Refusal("no-joining", f"Nobody can join {game.title} once it has begun")
        if seat is not None and seat not in players.left:
            raise Refusal("bad-name", f"{players[seat]} is playing already")
        if seat is not None:
            return self._reseated(Players(players, players.left - {seat}), seat, "came back")
        if len(players) >= game.player_counts[-1]:
            raise Refusal("player-count", f"{game.title} is for {game.player_counts[-1]} players at most")
        return self._reseated(Players([*players, name], players.left), len(players), "joined the match")

    def _reseated(self, players: Players, seat: int, label: str) -> "Position":
        game = self.game.with_players(players)
        line = PadLine(self.round if game.round_word else 1, label, 0)
        handicaps = (*self.handicaps, 0)[: len(players)]
        state = game.reseated(self.state)
        return Position(game, state, handicaps, (*self.comings_and_goings, (seat, line)))


@dataclass(frozen=True)
class _Refold:
    """How many steps a change leaves alone, the steps after those, and the positions from there."""

    kept: int
    steps: list[Step]
    positions: list[Position]


class Match:
    """Every method checks first, so a Refusal leaves the match as it was."""

    def __init__(self, game: Game[Any], entries: Iterable[Entry] = ()) -> None:
        self.opening_game = game  # with the players that the match began with
        self.log = Log(entries)
        self.steps = self.log.steps()
        self.positions = [self._opening(None)]  # one before each step, and the last
        self._is_behind = False  # see `defer`
        # A stored log that today's rules refuse opens all the same, read-only, up to that move.
        self.outdated: str | None = None
        try:
            self._fold()
        except Refusal as refusal:
            self.outdated = f"today's rules refuse move {len(self.positions)}: {refusal.message}"

    @property
    def game(self) -> Game[Any]:
        return self.positions[-1].game

    @property
    def state(self) -> Any:
        return self.positions[-1].state

    @property
    def handicaps(self) -> tuple[int, ...]:
        return self.positions[-1].handicaps

    @property
    def finished(self) -> bool:
        return self.positions[-1].finished

    def pad(self) -> Pad:
        return self.positions[-1].pad()

    def progress(self) -> list[tuple[float, ...]]:
        """The totals at the start, after each round, and now."""
        firsts = {position.round: position for position in reversed(self.positions)}
        nobody = (0,) * len(self.game.players)  # for those who joined later
        totals = [(*firsts[number].totals, *nobody)[: len(nobody)] for number in sorted(firsts)]
        now = self.pad().totals
        return totals if totals[-1] == now else [*totals, now]

    def public_moves(self) -> list[Move]:
        sealed = self.sealed_ids()
        return [step.move for step in self.steps if step.id not in sealed]

    def listing(self) -> list[str]:
        """Every move that stands as a line, with what is secret masked."""
        sealed = self.sealed_ids()
        return [self._describe(step, sealed) for step in self.steps]

    def play(
        self,
        moves: Sequence[Move],
        sequel: Callable[[Position], Move | None] = lambda _: None,
        given: bool = False,
        by: Author | None = None,
    ) -> list[str]:
        """Play moves as one entry, then whatever `sequel` adds. Returns the announcements."""
        self.check_open(0 if list(moves) == [End()] else len(moves))
        made: list[tuple[Move, Position]] = []
        position, pending = self.positions[-1], list(moves)
        while pending:
            move = pending.pop(0)
            position = position.after(move)
            made.append((move, position))
            if not pending and not position.finished and (more := sequel(position)):
                pending.append(more)
        said, by = [], by or Author.of_line(moves[0])
        for index, (move, position) in enumerate(made):
            said.append(_announce(self.positions[-1], move, position))
            self.steps.append(Step(len(self.log.entries), move, index > 0, given, by))
            self.log.append(Played(move, index > 0, given, by))
            self.positions.append(position)
        return [sentence for sentence in said if sentence]

    def play_quietly(self, move: Move) -> None:
        self.check_open(0 if isinstance(move, End) else 1)
        played = Played(move, by=Author.of_line(move))
        if self._is_behind:
            self.defer(played)
        else:
            self.repeat(played)

    def defer(self, entry: Entry) -> None:
        """Takes an entry unchecked. `steps` follow it, but `positions` wait until `catch_up`.

        So a record with many corrections is not played to its end for each of them.
        """
        self.check_open(changes=1)
        self._is_behind = True
        first = self.log.first_touched(entry, len(self.log.entries))
        kept = bisect_left(self.steps, first, key=by_rank)
        self.log.append(entry)
        if isinstance(entry, Corrected) and self.steps[kept].before is None:
            self.steps[kept : kept + 1] = [replace(self.steps[kept], move=entry.move)] if entry.move else []
        else:
            self.steps[kept:] = self.log.steps(first)

    def catch_up(self) -> None:
        if self._is_behind:
            self._is_behind, self.positions = False, [self._opening(None)]
            self._fold()

    def inserting(
        self, index: int, moves: Sequence[Move], by: Author, replaced: Iterable[int] = ()
    ) -> Inserted:
        """Before the move with this index, and in place of those with the indexes `replaced`."""
        before = self.steps[index].rank[0] if index < len(self.steps) else len(self.log.entries)
        keys = tuple((self.steps[each].id, self.steps[each].part) for each in replaced)
        return Inserted(before, tuple(moves), keys, by)

    def sealed_by(self, change: Change) -> set[int]:
        """The ids of the revealed moves that would be secret again after the change."""
        return self._sealed_after(self._refold(change)) - self.sealed_ids()

    def redoing(self) -> Redone:
        if not self.log.redoable:
            raise Refusal("nothing-to-redo", "There is nothing to redo")
        return Redone(self.log.redoable)

    def restoring(self, mark: int | None = None) -> Restored:
        """Back to when the log was this long; by default, to before the latest run of undos."""
        if mark is None:
            mark = max(self.log.undo_runs(), default=len(self.log.entries))
        if self.log.stands_as_at(mark):
            raise Refusal("nothing-to-restore", "Nothing that was undone is missing")
        return Restored(self.log.toggles_to(mark))

    def correcting(self, number: int, move: Move | None) -> Corrected:
        """Replaces the move with this number in `listing`, from 1, or removes it."""
        if not 1 <= number <= len(self.steps):
            raise Refusal("no-such-move", f"There is no move {number}; the match has {len(self.steps)}")
        step = self.steps[number - 1]
        if not self._is_behind and step.id in self.sealed_ids():
            raise Refusal("sealed", "That move is still secret: undo it, or enter it again")
        return Corrected(step.id, move, step.part)

    def switching(self, rule: str, on: bool) -> RulesSet:
        (name,) = self.game.known_rules([rule])
        rules = self.game.rules if (changed := self.log.rules()) is None else changed
        if (name in rules) == on:
            raise Refusal("rule-unchanged", f"The house rule {name} is {'on' if on else 'off'} already")
        return RulesSet(tuple(sorted({name}.symmetric_difference(rules))), rules)

    def preview(self, change: Change) -> Position:
        """Where the match would stand after the change, or the Refusal that it would meet."""
        return self._checked(change).positions[-1]

    def change(self, change: Change) -> None:
        self._adopt(change, self._checked(change))

    def repeat(self, entry: Entry) -> None:
        """An entry of a log that has been checked already."""
        if isinstance(entry, Played):
            self.positions.append(self.positions[-1].after(entry.move))
            self.steps.append(Step(len(self.log.entries), entry.move, entry.follows, entry.given, entry.by))
            self.log.append(entry)
        else:
            self._adopt(entry, self._refold(entry))

    def _fold(self) -> None:
        del self.positions[1:]
        for step in self.steps:
            self.positions.append(self.positions[-1].after(step.move))

    def _adopt(self, change: Change, refold: _Refold) -> None:
        self.log.append(change)
        self.steps[refold.kept :] = refold.steps
        self.positions[refold.kept :] = refold.positions

    def _opening(self, pending: Change | None) -> Position:
        rules = self.log.rules(pending)
        return Position.opening(self.opening_game if rules is None else self.opening_game.with_rules(rules))

    def check_open(self, moves: int = 0, changes: int = 0) -> None:
        """A full match can still be ended, and has some room for undos and corrections."""
        if self.outdated:
            raise Refusal("read-only", f"This match is read-only: {self.outdated}")
        most = limits.LOG_ENTRIES + (limits.SPARE_ENTRIES if changes else 0)
        if (moves or changes) and len(self.log.entries) + moves + changes > most:
            raise Refusal("limit", f"A match can have {limits.LOG_ENTRIES:,} entries at most")

    def _refold(self, change: Change) -> _Refold:
        first = self.log.first_touched(change, len(self.log.entries))
        kept, steps = bisect_left(self.steps, first, key=by_rank), self.log.steps(first, change)
        positions = [self._opening(change) if first == FIRST else self.positions[kept]]
        same = _same_ending(steps, self.steps) if not self.outdated else 0
        next_look = len(steps) - same
        for taken, step in enumerate(steps):
            if taken == next_look:
                left = len(steps) - taken
                if positions[-1] == self.positions[-1 - left]:
                    return _Refold(kept, steps, positions + self.positions[-left:])
                next_look += 1 + (same - left) // 4  # a look costs as much as a move, so they grow rarer
            try:
                positions.append(positions[-1].after(step.move))
            except Refusal as refusal:
                raise refusal if self._is_changed(step, change) else self._conflict(step, refusal) from None
        return _Refold(kept, steps, positions)

    def _is_changed(self, step: Step, change: Change) -> bool:
        """Whether this step is the change itself, and not a later one that it upsets."""
        if isinstance(change, Corrected):
            return (step.id, step.part) == (change.target, change.part)
        return step.id == len(self.log.entries) or (isinstance(change, Toggled) and step.id in change.targets)

    def _checked(self, change: Change) -> _Refold:
        """A change to the past may neither give a secret away nor make one again."""
        self.check_open(changes=1)
        refold = self._refold(change)
        if self.game.masked_verbs and not self._returns(change):
            before, after = self.sealed_ids(), self._sealed_after(refold)
            if any(step.id in before - after for step in (*self.steps[: refold.kept], *refold.steps)):
                raise Refusal("conflict", "That would give away a move that is still secret")
            if (after - before) & {step.id for step in self.steps}:
                raise Refusal("sealed", "What has been revealed cannot become secret again: undo it instead")
        return refold

    def _returns(self, change: Change) -> bool:
        """Whether it leads to where the match has been before, which the table has seen already."""
        if isinstance(change, Undone):
            return any(isinstance(self.log.entries[target], Restored) for target in change.targets)
        return isinstance(change, Redone | Restored)

    def _conflict(self, step: Step, refusal: Refusal) -> Refusal:
        if step.id in self.sealed_ids():
            return Refusal("conflict", "That conflicts with a later entry, which is still secret")
        line = step.move.in_words(self.game.players)
        return Refusal("conflict", f"That conflicts with a later entry ({line}): {refusal.message}")

    def sealed_ids(self) -> set[int]:
        folded = _Refold(len(self.positions) - 1, [], self.positions)
        return self._sealed_after(folded) if self.game.masked_verbs else set()

    def _sealed_after(self, refold: _Refold) -> set[int]:
        steps, last = [*self.steps[: refold.kept], *refold.steps], refold.positions[-1]
        return {steps[index].id for index in last.game.sealed(last.state, [step.move for step in steps])}

    def _describe(self, step: Step, sealed: set[int]) -> str:
        line = step.move.write(self.game.players)
        return str(replace(line, items=("•••",)) if step.id in sealed else line)


def _same_ending(new: Sequence[Step], old: Sequence[Step]) -> int:
    """How many moves the two have in common at their end."""
    pairs = enumerate(zip(reversed(new), reversed(old), strict=False))
    return next((count for count, (a, b) in pairs if a.move is not b.move), min(len(new), len(old)))


def _announce(before: Position, move: Move, after: Position) -> str:
    match move:
        case Leave():
            return f"{after.game.players[move.seat]} has left the match."
        case Join():
            return f"{move.name} joins the match."
        case RefereeMove():
            return ""
    return after.game.announce(before.state, move, after.state)
