"""What the history knows of a play without any game's rules: who played what, when, and how it ended."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Literal, Self

from scoring.game import LOWEST_WINS
from scoring.text import Vocabulary, fold

# Plays of a game that has no rules here are kept under this game, and told apart by their titles.
GENERIC_GAME, GENERIC_TITLE = "any-game", "Any game"
NO_DATE = datetime(1971, 1, 1, 12, tzinfo=UTC)  # before any real play, and late enough for Windows

# Two names, or two titles, with one key are one player or one game. A history repeats them endlessly.
key_of = cache(fold)


@dataclass(frozen=True)
class Seat:
    """The fields' names and defaults are a stored format. A field with a default may be added."""

    name: str
    total: int | float | None = None
    won: bool = False
    place: int = 0  # at the saved table
    team: str = ""
    written: str = ""  # the score as another app had it, if that was no plain number
    anonymous: bool = False  # fills a seat, but has no statistics
    left: bool = False
    joined: bool = False
    races_won: int = 0
    photo_finishes: int = 0
    rank: int = 0  # where it finished, if a spreadsheet said so
    imported_as: str = ""  # the name that its file has, if the player was renamed since


@dataclass(frozen=True)
class Summary:
    """The fields' names and defaults are a stored format. A field with a default may be added."""

    id: str
    game: str  # whose rules scored it
    title: str  # what it is called: plays with one title share their statistics
    started: datetime
    seats: tuple[Seat, ...] = ()
    finished: bool = True
    ended: datetime | None = None
    dated: Literal["time", "day", "unknown"] = "time"  # how much of `started` is known
    highest_wins: bool = True
    cooperative: bool = False
    counted: bool = True  # in the statistics
    location: str = ""
    comment: str = ""
    source: str = ""  # the kind of file that it came from, if it came as a result with no moves
    alias: str = ""  # its id in a second app, or one made from its id in a sheet
    rules: tuple[str, ...] = ()
    rules_version: int = 0
    entries: int = 0  # in its log
    touched: int = 0  # when it was last played, in microseconds since 1970; never runs backwards
    damage: str = ""  # what is lost of it
    number: int = 0  # given by the history
    play_to: int = 0  # the total that ends it, if the table chose one
    game_path: str = ""  # of its game file, if that was not on the shelf
    file: str = ""  # the name of the file that it came from as a result
    edited: int = 0  # when its own app last changed it, if that is known; as `touched`

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats)

    @property
    def totals(self) -> tuple[int | float | None, ...]:
        return tuple(seat.total for seat in self.seats)

    @property
    def winners(self) -> list[str]:
        return [seat.name for seat in self.seats if seat.won]

    @property
    def minutes(self) -> int | None:
        """None if unknown: an imported record ends when it starts."""
        if self.ended is None or self.ended <= self.started:
            return None
        return round((self.ended - self.started).total_seconds() / 60)

    @property
    def day(self) -> str:
        return self.when[:10]

    @property
    def when(self) -> str:
        """In local time, as far as it is known."""
        if self.dated == "unknown":
            return "no date"
        local = datetime.fromtimestamp(self.started.timestamp())
        return local.isoformat(" ", "minutes") if self.dated == "time" else local.date().isoformat()

    @property
    def description(self) -> str:
        """'Wheedle of 2026-12-25 with Ana, Ben'."""
        company = f" with {', '.join(self.players)}" if self.seats else ""
        return f"{self.title} of {self.day}{company}"

    def same_outcome(self, other: Self) -> bool:
        """Names do not count, since players get renamed."""
        return self.finished == other.finished and [(seat.total, seat.won) for seat in self.seats] == [
            (seat.total, seat.won) for seat in other.seats
        ]


def microseconds(moment: datetime) -> int:
    return round(moment.timestamp() * 1_000_000)


@dataclass(frozen=True)
class Title:
    text: str
    rules: tuple[str, ...]
    play_to: int = 0


def earlier_titles(plays: Iterable[Summary]) -> dict[str, Title]:
    """By key, the latest first. `plays` come newest first; an imported one knows only which end wins."""
    titles: dict[str, Title] = {}
    for play in plays:
        if play.game == GENERIC_GAME and play.title != GENERIC_TITLE and key_of(play.title) not in titles:
            rules = play.rules or (() if play.highest_wins else (LOWEST_WINS,))
            titles[key_of(play.title)] = Title(play.title, rules, play.play_to)
    return titles


def player_names(plays: Iterable[Summary]) -> list[str]:
    """Each in the first spelling met, by the alphabet."""
    return _distinct([seat.name for play in plays for seat in play.seats if not seat.anonymous])


def titles(plays: Iterable[Summary]) -> list[str]:
    return _distinct(play.title for play in plays)


def locations(plays: Iterable[Summary]) -> list[str]:
    return _distinct(play.location for play in plays if play.location)


def known_player(plays: Iterable[Summary], name: str) -> str:
    return Vocabulary("player", {known: known for known in player_names(plays)})[name]


def _distinct(words: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for word in dict.fromkeys(words):
        spellings.setdefault(key_of(word), word)
    return [spellings[key] for key in sorted(spellings)]
