"""Who plays, in seat order. Moves hold seats, so a name is only a label."""

from collections.abc import Collection, Iterable, Iterator
from typing import TypeVar

from scoring import limits
from scoring.text import Refusal, Vocabulary, fold, is_control, listed, quoted, tidy

T = TypeVar("T")


def checked_name(text: str, what: str = "a name") -> str:
    name = tidy(text)
    if not name:
        raise Refusal("bad-name", f"{what} cannot be empty")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal("limit", f"{what} can have {limits.NAME_LENGTH} characters at most: {quoted(name)}")
    if any(map(is_control, name)):
        raise Refusal("bad-name", f"{what} cannot hold a control character: {quoted(name)}")
    return name


class Players:
    def __init__(self, names: Iterable[str], left: frozenset[int] = frozenset()) -> None:
        self.names = tuple(map(checked_name, names))
        seen: set[str] = set()
        for name in self.names:
            if fold(name) in seen:
                raise Refusal("bad-name", f"two players are called {quoted(name)}")
            seen.add(fold(name))
        self.seats = range(len(self.names))
        self.left = left  # they keep their seats and their lines on the pad
        self.present = [seat for seat in self.seats if seat not in left]
        self._seats = Vocabulary("player", dict(zip(self.names, self.seats, strict=True)))

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __contains__(self, name: str) -> bool:
        return name in self._seats

    def __getitem__(self, seat: int) -> str:
        return self.names[seat]

    def seat(self, name: str) -> int:
        return self._seats[name]

    def clockwise(self, first: int) -> list[int]:
        """Those who are present, from this seat on."""
        return sorted(self.present, key=lambda seat: (seat - first) % len(self))

    def addressed(self, seats: Collection[int]) -> str:
        """At the start of a prompt."""
        return "Everyone" if len(seats) == len(self.present) else self.listed(seats)

    def listed(self, seats: Iterable[int], joiner: str = "and") -> str:
        return listed((self[seat] for seat in seats), joiner)


def with_item(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])
