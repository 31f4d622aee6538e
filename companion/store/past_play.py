"""A play as it is looked at and exported. It needs no game, so every stored play can be one."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from companion.store.stored_match import StoredMatch
from companion.store.summary import Summary
from scoring.pad import Pad
from scoring.refusal import Refusal


@dataclass(frozen=True)
class PastPlay:
    summary: Summary
    pad: Pad
    stored: StoredMatch | None = None  # None if it has no moves, or its game is gone
    read_only: str | None = None  # why it cannot be played on
    kept_progress: tuple[tuple[float, ...], ...] = ()  # for when there is no match to ask

    @classmethod
    def of(cls, stored: StoredMatch) -> Self:
        return cls(stored.summary(), stored.pad(), stored, stored.match.outdated)

    @cached_property
    def progress(self) -> list[tuple[float, ...]]:
        """Only when it is wanted, since it scores every round anew."""
        return self.stored.progress() if self.stored else list(self.kept_progress)

    @property
    def round_word(self) -> str:
        return self.stored.match.game.round_word if self.stored else "round"

    def with_moves(self) -> StoredMatch:
        if self.stored is None:
            raise Refusal("read-only", f"Match {self.summary.number} has only its result: {self.read_only}")
        return self.stored
