"""The grammar of one line, `verb [player] [: item, ...]  # comment`, and how fields are spelt in it."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any

from scoring import limits
from scoring.players import Players, checked_name
from scoring.text import Refusal, Vocabulary, counted, fold, quoted, tidy, whole_number

# A word processor curls the quotes, so either kind protects a name.
_QUOTED = re.compile(r'[^\S\t]*(?:"((?:[^"]|"")*)"|“([^”]*)”)')
_VERB = re.compile(r"\s*([^\s:#]*)\s*")
_NEEDS_QUOTES = re.compile(r'[,;:#]|^["“]')


@dataclass(frozen=True)
class Line:
    verb: str
    player: str | None = None
    items: tuple[str, ...] = ()

    def __str__(self) -> str:
        head = self.verb if self.player is None else f"{self.verb} {protect(self.player)}"
        return f"{head}: {write_items(self.items)}" if self.items else head


def protect(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text


def write_items(items: Iterable[str]) -> str:
    return ", ".join(map(protect, items))


def parse_line(text: str) -> Line | None:
    """The line's parts, or None for a blank line or a comment."""
    if len(text) > limits.LINE_LENGTH:
        raise Refusal("limit", f"a line can have {limits.LINE_LENGTH:,} characters at most")
    # Spreadsheets pad a row with separators.
    text = text.rstrip(",;\t\r\n ")
    start = _VERB.match(text)
    assert start is not None
    verb, rest = tidy(start[1]), text[start.end() :]
    if not verb:
        if rest and not rest.startswith("#"):
            raise Refusal("syntax", f"a line starts with a verb, not with {quoted(rest)}")
        return None
    player, rest = _take_field(rest, ":#")
    return Line(verb, player or None, parse_items(rest[1:]) if rest.startswith(":") else ())


def parse_items(text: str, comments: bool = True) -> tuple[str, ...]:
    """Split at commas; a list with none may use semicolons or tabs, as spreadsheets write it."""
    unquoted = re.sub(r'"[^"]*"|“[^”]*”', "", text)
    separators = "," if "," in (unquoted.partition("#")[0] if comments else unquoted) else ",;\t"
    if comments:
        separators += "#"
    items = []
    while True:
        item, text = _take_field(text, separators)
        if item:
            items.append(item)
        if not text or text.startswith("#"):
            return tuple(items)
        text = text[1:]


def _take_field(text: str, separators: str) -> tuple[str, str]:
    """The field that `text` starts with, and the rest from its separator or comment on."""
    protected = _QUOTED.match(text if "\t" in separators else text.lstrip())
    if protected is None and text.lstrip(" ").startswith(('"', "“")):
        raise Refusal("syntax", f"the quote in {quoted(text.strip())} is never closed")
    tail = protected.string[protected.end() :] if protected else text
    end = next((index for index, mark in enumerate(tail) if mark in separators), len(tail))
    if protected is None:
        return tidy(tail[:end]), tail[end:]
    if tail[:end].strip():
        raise Refusal("syntax", f"{quoted(tail[:end].strip())} follows a closing quote")
    return tidy(protected[2] or (protected[1] or "").replace('""', '"')), tail[end:]


Items = tuple[str, ...]


class Misuse(Exception):
    """The items have the wrong shape, and the move's usage is the answer."""


class Spelling(ABC):
    def span(self, items: Items) -> int:
        """How many of the items that are left belong to this field."""
        return 1

    @abstractmethod
    def read(self, items: Items, players: Players) -> Any: ...

    @abstractmethod
    def write(self, value: Any, players: Players) -> Items: ...

    def seats(self, value: Any) -> tuple[int, ...]:
        return ()

    def holds(self, value: Any) -> bool:
        """Whether the value is in its one spelling. Raises the Refusal that reading it would."""
        written = self.write(value, _NOBODY)
        return self.span(written) == len(written) and self.read(written, _NOBODY) == value


_NOBODY = Players(())


@dataclass(frozen=True)
class One(Spelling):
    parse: Callable[[str], object]

    def read(self, items: Items, players: Players) -> object:
        return self.parse(items[0])

    def write(self, value: object, players: Players) -> Items:
        return (str(value),)


@dataclass(frozen=True)
class Several(Spelling):
    """All the items that are left, of which there must be `least`."""

    parse: Callable[[Items], object]
    spell: Callable[[Any], Items] = tuple
    least: int = 1

    def span(self, items: Items) -> int:
        return max(self.least, len(items))

    def read(self, items: Items, players: Players) -> object:
        return self.parse(items)

    def write(self, value: object, players: Players) -> Items:
        return self.spell(value)


@dataclass(frozen=True)
class Flag(Spelling):
    """True where its word stands."""

    word: str

    def span(self, items: Items) -> int:
        return int(bool(items) and fold(items[0]) == self.word)

    def read(self, items: Items, players: Players) -> bool:
        return bool(items)

    def write(self, value: bool, players: Players) -> Items:
        return (self.word,) if value else ()


class TagIfTapped(Spelling):
    def span(self, items: Items) -> int:
        return int(bool(items and re.fullmatch(r"[0-9A-Fa-f]{8,20}", items[0])))

    def read(self, items: Items, players: Players) -> str:
        return "".join(items).upper()

    def write(self, value: str, players: Players) -> Items:
        return (value,) if value else ()


@dataclass(frozen=True)
class ByName(Spelling):
    """A seat, or with `several` all the seats that are left."""

    several: bool = False

    def span(self, items: Items) -> int:
        return len(items) if self.several else 1

    def read(self, items: Items, players: Players) -> object:
        return tuple(map(players.seat, items)) if self.several else players.seat(items[0])

    def write(self, value: Any, players: Players) -> Items:
        return tuple(players[seat] for seat in self.seats(value))

    def seats(self, value: Any) -> tuple[int, ...]:
        return tuple(value) if self.several else (value,)

    def holds(self, value: Any) -> bool:
        return True  # the move checks its seats


def number(what: str, most: int) -> One:
    return One(partial(whole_number, what=what, most=most))


def one_of(kind: str, words: Collection[str]) -> One:
    return One(Vocabulary(kind, {word: word for word in words}).__getitem__)


def one_by_one(items: Items) -> list[str]:
    """'2 Fish, Gold' as three names."""
    return [name for count, name in map(counted, items) for _ in range(1 if count is None else count)]


def without_nothing(items: Items) -> Items:
    return tuple(item for item in items if fold(item) != "nothing")


def single(item: str) -> str:
    """A card's name, before which a count of one may stand."""
    count, name = counted(item)
    if count not in (None, 1):
        raise Misuse
    return name


Tag = Annotated[str, One(lambda text: checked_name(text, "a tag").upper())]
OptionalTag = Annotated[str, TagIfTapped()]
