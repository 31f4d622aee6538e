"""A match's log. It only grows, and an entry's id is its place in it."""

from bisect import bisect_left
from dataclasses import dataclass, replace

from scoring.moves import Move


@dataclass(frozen=True)
class Played:
    move: Move
    follows: bool = False  # came of the same input as the move before it, and is undone with it
    given: bool = False  # came with the deck or of a time-out: no player made it, so undo passes it by


@dataclass(frozen=True)
class Corrected:
    target: int
    move: Move | None  # None removes the target


@dataclass(frozen=True)
class Undone:
    targets: tuple[int, ...]


@dataclass(frozen=True)
class Redone:
    targets: tuple[int, ...]


Entry = Played | Corrected | Undone | Redone


@dataclass(frozen=True)
class Step:
    """A move that stands, as its corrections have left it."""

    id: int
    move: Move
    follows: bool
    given: bool


class Log:
    """Works out which moves stand. It knows no rules."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._played: list[Step] = []
        self._corrections: dict[int, list[tuple[int, Move | None]]] = {}
        self._undone: set[int] = set()
        self._redoable: list[tuple[int, ...]] = []

    def append(self, entry: Entry) -> None:
        entry_id = len(self.entries)
        self.entries.append(entry)
        match entry:
            case Played(move, follows, given):
                self._played.append(Step(entry_id, move, follows, given))
                self._redoable.clear()
            case Corrected(target, move):
                self._corrections.setdefault(target, []).append((entry_id, move))
                self._redoable.clear()
            case Undone(targets):
                self._undone.update(targets)
                self._redoable.append(targets)
            case Redone(targets):
                self._undone.difference_update(targets)
                del self._redoable[-1:]

    @property
    def redoable(self) -> tuple[int, ...]:
        return self._redoable[-1] if self._redoable else ()

    def latest_correction(self) -> int:
        """The id of the newest correction in force, or -1."""
        return max(
            (
                entry_id
                for target, corrections in self._corrections.items()
                for entry_id, _ in corrections
                if entry_id not in self._undone and target not in self._undone
            ),
            default=-1,
        )

    def first_touched(self, entry: Corrected | Undone | Redone) -> int:
        """The id of the earliest move that this entry changes."""
        if isinstance(entry, Corrected):
            return entry.target
        touched = ((target, self.entries[target]) for target in entry.targets)
        return min(old.target if isinstance(old, Corrected) else target for target, old in touched)

    def steps(self, first_id: int = 0, pending: Entry | None = None) -> list[Step]:
        """The moves from `first_id` on that stand, or would once `pending` is appended."""
        undone = self._undone
        if isinstance(pending, Undone | Redone):
            undone = undone.symmetric_difference(pending.targets)
        steps = []
        for step in self._played[bisect_left(self._played, first_id, key=lambda step: step.id) :]:
            if step.id in undone:
                continue
            versions = [move for fix, move in self._corrections.get(step.id, ()) if fix not in undone]
            if isinstance(pending, Corrected) and pending.target == step.id:
                versions.append(pending.move)
            if not versions:
                steps.append(step)
            elif versions[-1] is not None:
                steps.append(replace(step, move=versions[-1]))
        return steps
