"""The cards of a bid or an opening hand: reading them, writing them and adding them up."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from scoring import limits
from scoring.games.heap_of_trouble.cards import EVENT, NOTHING
from scoring.moves import Items
from scoring.refusal import Refusal, is_control
from scoring.words import fold

EVENT_IN_OPENING = 5
# A bare '3 2' is no count: it is more likely two coins with the comma forgotten.
_STAKE = re.compile(
    r"(?:(?P<count>[1-9][0-9]?)(?: ?[x×] ?| (?=e)))?(?:(?P<coins>[123])|events?)(?: ?\((?P<name>.+)\))?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Stake:
    """An item or an event. The tag of a tapped one is stored, but is no part of the notation."""

    face: str
    name: str = ""
    tag: str = ""

    def text(self, named: bool = True) -> str:
        return f"{self.face.lower()} ({self.name})" if named and self.name else self.face.lower()


Stakes = tuple[Stake, ...]  # none at all is a bid of Nothing


def read_stakes(items: Items, refusal: Refusal) -> Stakes:
    """Every fault meets the one refusal, which therefore gives nothing away."""
    stakes: list[Stake] = []
    for item in items:
        found = _STAKE.fullmatch(item)
        name = (found and found["name"]) or ""
        if found is None or len(name) > limits.NAME_LENGTH or any(map(is_control, name)):
            raise refusal
        stakes += [Stake(found["coins"] or EVENT, name)] * int(found["count"] or 1)
    if not 0 < len(stakes) <= limits.CARD_COUNT:
        raise refusal
    return tuple(stakes)


def is_nothing(items: Items) -> bool:
    return [fold(item) for item in items] == [fold(NOTHING)]


def write_stakes(stakes: Stakes, named: bool = True) -> Items:
    return tuple(stake.text(named) for stake in stakes) or (NOTHING.lower(),)


def gathered(cards: Iterable[Stake]) -> Stakes:
    """The bid that cards make when shown one by one: Nothing wipes out those before it."""
    stakes: list[Stake] = []
    for card in cards:
        stakes = [] if card.face == NOTHING else [*stakes, card]
    return tuple(stakes)


def has_event(stakes: Stakes) -> bool:
    return any(stake.face == EVENT for stake in stakes)


def worth(stakes: Stakes, event: int = 0) -> int:
    return sum(event if stake.face == EVENT else int(stake.face) for stake in stakes)
