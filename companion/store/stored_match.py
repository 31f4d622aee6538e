"""One match with all that is kept about it."""

import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import chain, count, islice

from companion.decks.deck import Deck
from companion.store.result import Result
from companion.store.summary import GENERIC_GAME, Seat, Summary
from scoring.match import Match
from scoring.pad import Pad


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
    title: str = ""  # names the game, if that is the generic one

    @property
    def game_title(self) -> str:
        """A game with rules of its own keeps its statistics together, whatever one evening was called."""
        game = self.match.game
        return self.title if self.title and game.name == GENERIC_GAME else game.title

    def pad(self) -> Pad:
        return self.kept.pad if self.kept and self._unchanged(self.kept) else self.match.pad()

    def progress(self) -> list[tuple[float, ...]]:
        return self.kept.progress if self.kept and self._unchanged(self.kept) else self.match.progress()

    def all_places(self) -> tuple[int, ...]:
        """Whoever joined in mid-match sits at the first free place."""
        free = (place for place in count() if place not in self.places)
        return tuple(islice(chain(self.places, free), len(self.match.game.players)))

    def record(self) -> str:
        from scoring.record import Record, write_record  # a new match starts without it

        return write_record(Record(self.match, self.id, self.started.astimezone(), self.title))

    def summary(self, pad: Pad | None = None) -> Summary:
        """The one place where a match tells the history about itself. `pad` saves working it out again."""
        game, pad = self.match.game, pad or self.pad()
        places, began_with = self.all_places(), len(self.match.opening_game.players)
        seats = tuple(
            Seat(
                player.name,
                player.total if pad.has_scores else None,
                seat in pad.winning_seats,
                places[seat],
                player.team,
                left=seat in game.players.left,
                joined=seat >= began_with,
            )
            for seat, player in enumerate(pad.players)
        )
        return Summary(
            self.id,
            game.name,
            self.game_title,
            self.started,
            seats,
            pad.finished,
            self.ended,
            highest_wins=game.highest_wins,
            cooperative=pad.is_cooperative,
            comment="" if game.name == GENERIC_GAME else self.title,
            rules=tuple(game.rules),
            rules_version=game.rules_version,
            entries=len(self.match.log.entries),
        )

    def _unchanged(self, kept: Result) -> bool:
        return kept.entries == len(self.match.log.entries)
