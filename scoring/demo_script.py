"""A match written as what hands do at the table. Demos and end-to-end tests are such scripts."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from scoring.cards import Card


@dataclass(frozen=True)
class Push:
    """A press outside a race. The hand waits until a press counts again."""

    seat: int
    long: bool = False


@dataclass(frozen=True)
class Rush:
    """A race: once the buzzer is armed, each seat presses after its delay in milliseconds."""

    delays: Mapping[int, float]


@dataclass(frozen=True)
class Show:
    """Each seat taps its cards one by one, all seats at once."""

    cards: Mapping[int, Iterable[Card]]


@dataclass(frozen=True)
class Type:
    line: str


@dataclass(frozen=True)
class Pause:
    """A moment that someone who watches should have time to read."""

    seconds: float = 2.0


Act = Push | Rush | Show | Type | Pause


@dataclass(frozen=True)
class Script:
    players: tuple[str, ...]
    deck: tuple[Card, ...]
    acts: tuple[Act, ...]
    caveat: str = ""  # said at the start, if the deck's faces are invented


class Pile:
    """Stickers a list of cards with made-up tags, and hands out each copy of a face once."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.deck = tuple(replace(card, uid=f"04{number:010X}80") for number, card in enumerate(cards, 1))
        self._taken: Counter[str] = Counter()

    def take(self, face: str, count: int = 1) -> list[Card]:
        first = self._taken[face]
        self._taken[face] += count
        copies = [card for card in self.deck if card.face == face]
        return [copies[index] for index in range(first, first + count)]

    def gather(self) -> None:
        self._taken.clear()
