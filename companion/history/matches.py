"""A match with all that is kept about it, and a past play as it is looked at."""

import json
import re
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import chain, count, islice
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from companion.decks.deck import Deck
from companion.history.summary import GENERIC_GAME, Seat, Summary
from scoring.inputs import SealedCards
from scoring.match.log import Inserted, Played
from scoring.match.match import Match
from scoring.match.record import Record, checked_title, write_record
from scoring.pad import Pad, PadLine, PlayerScore
from scoring.text import Refusal, printable, tidy


@dataclass(frozen=True)
class Result:
    """A finished match as it was scored, whatever the rules have become since."""

    pad: Pad
    progress: list[tuple[float, ...]]
    entries: int = 0  # it holds while the log is this long

    def to_json(self) -> str:
        return json.dumps({"pad": self.pad.as_json(), "progress": self.progress})

    @classmethod
    def of(cls, summary: Summary, text: str | None) -> Self:
        """The stored result under the summary's names and winners, or else one line for each total."""
        kept = read_result(text) if text else None
        if kept is None or len(kept.pad.players) != len(summary.seats):
            kept = cls(_bare_pad(summary), [])
        winning = tuple(index for index, seat in enumerate(summary.seats) if seat.won)
        pad = replace(_renamed(kept.pad, summary.players), winning_seats=winning)
        return cls(pad, kept.progress, summary.entries)


class _KeptPlayer(BaseModel, defer_build=True):
    name: str
    lines: tuple[PadLine, ...]
    team: str = ""


class _KeptPad(BaseModel, defer_build=True):
    """The shape of `Pad.as_json`."""

    game: str
    finished: bool
    winners: tuple[str, ...]
    players: tuple[_KeptPlayer, ...]
    warnings: tuple[str, ...]
    table: dict[str, Any]
    named: bool = False


class _KeptResult(BaseModel, defer_build=True):
    pad: _KeptPad
    progress: list[tuple[int | float, ...]]


def read_result(text: str) -> Result | None:
    """None unless it is whole enough to be drawn."""
    try:
        kept = _KeptResult.model_validate_json(text)
    except ValidationError:
        return None
    pad = kept.pad
    points = (line.points for player in pad.players for line in player.lines)
    if not all(abs(number) < 1e18 for number in chain(points, *kept.progress)):
        return None
    players = tuple(PlayerScore(player.name, player.lines, player.team) for player in pad.players)
    winning = tuple(seat for seat, player in enumerate(players) if player.name in pad.winners)
    return Result(
        Pad(pad.game, players, pad.finished, winning, pad.warnings, pad.table, pad.named), kept.progress
    )


def _renamed(pad: Pad, names: Sequence[str]) -> Pad:
    """With no rules to score it anew, an old name is replaced wherever it stands as a word."""
    new = {player.name: name for player, name in zip(pad.players, names, strict=True)}
    if all(old == name for old, name in new.items()):
        return pad
    word = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(new, key=len, reverse=True)))})(?!\w)")

    def within(text: str) -> str:
        return word.sub(lambda found: new[found[0]], text)

    def throughout(value: Any) -> Any:
        if isinstance(value, dict):
            return {new.get(key, key): throughout(part) for key, part in value.items()}
        if isinstance(value, list):
            return list(map(throughout, value))
        return new.get(value, value)

    players = tuple(
        replace(player, name=name, lines=tuple(replace(x, label=within(x.label)) for x in player.lines))
        for player, name in zip(pad.players, names, strict=True)
    )
    table = {key: throughout(value) for key, value in pad.table.items()}
    return replace(pad, players=players, warnings=tuple(map(within, pad.warnings)), table=table)


def _bare_pad(summary: Summary) -> Pad:
    players = []
    for seat in summary.seats:
        lines = () if seat.total is None else (PadLine(1, seat.written or "total", seat.total),)
        players.append(PlayerScore(seat.name, lines))
    return Pad(summary.game, tuple(players), summary.finished)


@dataclass(frozen=True)
class Proposal:
    """A player's change to the pad, which the host has yet to keep or drop."""

    what: str
    change: Inserted


@dataclass(frozen=True)
class Waiting:
    """What has been entered, but is no move yet. It is kept beside the log, so that no undo can count it."""

    taps: SealedCards = field(default_factory=dict)
    proposals: tuple[Proposal, ...] = ()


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
    waiting: Waiting = field(default_factory=Waiting)
    location: str = ""
    note: str = ""
    game_path: str = ""  # of its game file, if that is not on the shelf

    @property
    def is_played(self) -> bool:
        """Whether anybody has entered anything, even if it was taken back."""
        entries = self.match.log.entries
        return self.waiting != Waiting() or any(not (isinstance(e, Played) and e.given) for e in entries)

    def describe(self, location: str, note: str) -> None:
        """A game with rules of its own has no use for a title, so there a record's title is the note."""
        self.location, self.note = checked_title(location), printable(tidy(note))
        if self.match.game.name != GENERIC_GAME:
            self.title = checked_title(note)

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
            location=self.location,
            comment=self.note or ("" if game.name == GENERIC_GAME else self.title),
            rules=tuple(game.rules),
            rules_version=game.rules_version,
            entries=len(self.match.log.entries),
            play_to=pad.table.get("play_to", 0),
            game_path=self.game_path,
        )

    def _unchanged(self, kept: Result) -> bool:
        return kept.entries == len(self.match.log.entries)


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
