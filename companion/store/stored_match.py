"""One match with all that is kept about it."""

import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime

from companion.decks.deck import Deck
from scoring.match import Match
from scoring.pad import Pad
from scoring.record import Record, write_record


@dataclass(frozen=True)
class Result:
    """A finished match as it was scored, whatever the rules have become since."""

    pad: Pad
    progress: list[tuple[int, ...]]
    entries: int  # it holds while the log is this long


@dataclass
class StoredMatch:
    match: Match
    deck: Deck
    places: tuple[int, ...]  # each player's seat at the saved table
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    ended: datetime | None = None
    kept: Result | None = None
    stored_entries: int = 0

    def pad(self) -> Pad:
        return self.kept.pad if self.kept and self._unchanged(self.kept) else self.match.pad()

    def progress(self) -> list[tuple[int, ...]]:
        return self.kept.progress if self.kept and self._unchanged(self.kept) else self.match.progress()

    def record(self) -> str:
        return write_record(Record(self.match, self.id, self.started.astimezone()))

    def _unchanged(self, kept: Result) -> bool:
        return kept.entries == len(self.match.log.entries)
