"""Plays from a file, checked but not yet stored. Whatever cannot be read is kept, and doubted."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime, time, timedelta
from functools import lru_cache
from pathlib import Path
from typing import Any

from companion.history.formats.cells import Order, Score, When, read_date, read_score
from companion.history.rows import PackedMatch
from companion.history.summary import GENERIC_GAME, NO_DATE, Seat, Summary, key_of
from scoring import limits
from scoring.match.record import checked_title
from scoring.text import Refusal, printable, quoted, tidy

MOST_PLAYS = 500_000


@dataclass
class Arrival:
    packed: PackedMatch
    doubts: list[str] = field(default_factory=list)
    id_is_content: bool = False
    content: str = ""  # of a result with no id: what its id is made of


@dataclass
class Batch:
    kind: str  # of file, as it is called in a report
    arrivals: list[Arrival] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # about the file as a whole
    files: dict[Path, bytes] = field(default_factory=dict)  # to be made in the home; none exists yet
    is_backup: bool = False


def check_count(plays: int) -> None:
    if plays > MOST_PLAYS:
        raise Refusal("limit", f"a file can have {MOST_PLAYS:,} plays at most")


MOST_SEATS, _MOST_SEATS_IN_A_FILE = 200, 1_000_000
_MOST_MINUTES, _MOST_QUANTITY = 1_000_000, 1_000
_UNNAMED_GAME, _UNNAMED_PLAYER = "Unknown game", "Anonymous player"


@lru_cache(maxsize=10_000)
def clean_name(text: str) -> str:
    return printable(tidy(text))[: limits.NAME_LENGTH].strip()


clean_title = lru_cache(maxsize=10_000)(checked_title)


def numbered(name: str, number: int) -> str:
    suffix = f" ({number})"
    return name[: limits.NAME_LENGTH - len(suffix)] + suffix


@dataclass
class Draft:
    title: str
    date: str
    id: str = ""  # with none, the play is known by what it says
    game: str = GENERIC_GAME
    minutes: float = 0
    location: str = ""
    comment: str = ""
    highest_wins: bool | None = None  # None leaves it to be worked out from the winners
    cooperative: bool = False
    finished: bool = True
    counted: bool = True
    alias: str = ""
    label: str = ""  # a sheet's own id of the play, which holds only in that sheet
    clock: time | None = None  # if it stood apart from the date
    edited: int = 0
    seats: list[Seat] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    _seated: dict[str, int] = field(default_factory=dict)  # by the name's key

    def has(self, name: str) -> bool:
        return key_of(clean_name(name)) in self._seated

    def change(self, name: str, **facts: Any) -> None:
        if (index := self._seated.get(key_of(clean_name(name)))) is not None:
            self.seats[index] = replace(self.seats[index], **facts)

    def remark(self, text: str) -> None:
        self.comment = f"{self.comment}\n{text}"

    def seat(self, name: str, score: str, won: bool, decimal_mark: str = "", **facts: Any) -> None:
        """A name that repeats gets a number, since two seats of one play are two people."""
        if len(self.seats) >= MOST_SEATS:
            raise Refusal("limit", f"a play can have {MOST_SEATS} players at most")
        name = clean_name(name)
        if not name or key_of(name) == key_of(_UNNAMED_PLAYER):
            name, facts["anonymous"] = name or _UNNAMED_PLAYER, True
        given, number = name, 1
        while self.has(name):
            number += 1
            name = numbered(given, number)
        if name != given and not facts.get("anonymous"):
            self.doubts.append(f"two players are called {quoted(given)}, so one is now {quoted(name)}")
        read = self._read(name, score, decimal_mark)
        facts["written"] = printable(facts.get("written") or read.written)
        self._seated[key_of(name)] = len(self.seats)
        self.seats.append(Seat(name, read.total, won, len(self.seats), **facts))

    def score(self, index: int, score: str, decimal_mark: str) -> None:
        read = self._read(self.seats[index].name, score, decimal_mark)
        self.seats[index] = replace(self.seats[index], total=read.total, written=printable(read.written))

    def _read(self, name: str, score: str, decimal_mark: str) -> Score:
        read = read_score(score, decimal_mark)
        if read.doubt:
            self.doubts.append(f"{name}'s score {quoted(printable(read.written))} {read.doubt}")
        return read


class Drafts:
    """A file's plays. One entry may stand for many, so they are weighed as they come."""

    def __init__(self) -> None:
        self.all: list[Draft] = []
        self._seats = self._repeated = 0

    def add(self, draft: Draft, quantity: int = 1) -> None:
        """Only the first of its plays is doubted."""
        if quantity > _MOST_QUANTITY:
            draft.doubts.append(f"its quantity of {quantity:,} is taken as {_MOST_QUANTITY:,}")
        numbers = range(2, min(quantity, _MOST_QUANTITY) + 1)
        check_count(len(self.all) + 1 + len(numbers))
        self._seats += len(draft.seats) * (1 + len(numbers))
        if self._seats > _MOST_SEATS_IN_A_FILE:
            raise Refusal("limit", f"a file's plays can have {_MOST_SEATS_IN_A_FILE:,} seats in all at most")
        if numbers:
            self._repeated += len(numbers) * len(repr(draft))
        if self._repeated > limits.IMPORT_BYTES:
            message = f"written out by their quantities, its plays would pass {limits.IMPORT_BYTES:,} bytes"
            raise Refusal("limit", message)
        self.all += [draft, *(replace(draft, id=draft.id and f"{draft.id}-{n}", doubts=[]) for n in numbers)]


def arrivals(drafts: list[Draft], source: str, order: Order = "dmy") -> Iterable[Arrival]:
    lowest_wins = _won_by_the_lowest(drafts)
    seen: Counter[str] = Counter()
    labels = Counter((draft.date, draft.label) for draft in drafts)
    for draft in drafts:
        title, comment, doubts = clean_title(draft.title), _clean_comment(draft.comment), [*draft.doubts]
        if not title:
            title = _UNNAMED_GAME
            doubts.append("it names no game")
        when = read_date(draft.date, order)
        if when is None and draft.date.strip():
            doubts.append(
                f"its date {quoted(printable(draft.date))} cannot be read, and is kept in its comment"
            )
            comment = f"{comment}\nDate as written: {printable(draft.date)}".strip()
        if when and when.dated == "day" and draft.clock is not None:
            when = When(datetime.combine(when.started.date(), draft.clock).astimezone(), "time")
        started = when.started if when else NO_DATE
        summary = Summary(
            clean_name(draft.id),
            draft.game,
            title,
            started,
            tuple(draft.seats),
            draft.finished,
            started + timedelta(minutes=draft.minutes) if 0 < draft.minutes < _MOST_MINUTES else None,
            when.dated if when else "unknown",
            key_of(title) not in lowest_wins if draft.highest_wins is None else draft.highest_wins,
            draft.cooperative,
            draft.counted,
            clean_title(draft.location),
            comment,
            source,
            draft.alias,
            edited=draft.edited,
        )
        if content := "" if summary.id else _content(summary):
            seen[content] += 1  # two plays may be alike in everything
            is_labelled = draft.label and labels[draft.date, draft.label] == 1
            alias = content_id(f"{content}{draft.label!a}", 0) if is_labelled else summary.alias
            summary = replace(summary, id=content_id(content, seen[content]), alias=alias)
        yield Arrival(PackedMatch(summary, [], {}), doubts, bool(content), content)


def content_id(content: str, number: int) -> str:
    return hashlib.sha256(f"{content}{number}".encode()).hexdigest()[:32]


def _content(play: Summary) -> str:
    """By the clock on the wall, so that the file is the same in every zone."""
    seats = sorted((key_of(seat.name), str(seat.total)) for seat in play.seats)
    return ascii((play.when, key_of(play.title), seats))


def _clean_comment(text: str) -> str:
    if not text:
        return ""
    return "\n".join(printable(line.replace("\t", " ")) for line in text.strip().splitlines())


def _won_by_the_lowest(drafts: list[Draft]) -> set[str]:
    """The titles whose winners more often have the lowest score than the highest."""
    lean: Counter[str] = Counter()
    for draft in drafts:
        if draft.highest_wins is not None:
            continue
        totals = [seat.total for seat in draft.seats if seat.total is not None]
        winning = {seat.total for seat in draft.seats if seat.won}
        if totals and min(totals) < max(totals):
            if winning == {min(totals)}:
                lean[key_of(clean_title(draft.title))] += 1
            elif winning == {max(totals)}:
                lean[key_of(clean_title(draft.title))] -= 1
    return {title for title, count in lean.items() if count > 0}
