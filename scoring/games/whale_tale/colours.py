"""What is known of the cards' colours. Nothing in here is guessed."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from scoring.games.whale_tale.cards import NON_WHALES, PAIRED_WHALES
from scoring.refusal import Refusal

_PUBLISHED_PAIRS = (("Sei", "Shark"), ("Minke", "Krill"))
_PUBLISHED_NAMES = {"Sei": "orange", "Shark": "orange", "Minke": "pink", "Krill": "pink"}


def as_pair(first: str, second: str) -> tuple[str, str] | None:
    """The whale and then the non-whale, if two such species could share a colour."""
    whale, other = (first, second) if first in PAIRED_WHALES else (second, first)
    return (whale, other) if whale in PAIRED_WHALES and other in NON_WHALES else None


@dataclass(frozen=True)
class Colours:
    pairs: tuple[tuple[str, str], ...] = _PUBLISHED_PAIRS
    names: tuple[tuple[str, str], ...] = ()  # species, and the deck's word for its colour

    @cached_property
    def partners(self) -> dict[str, str]:
        """In both directions. Six pairs leave only one way to make the seventh."""
        partners = dict(self.pairs) | {other: whale for whale, other in self.pairs}
        for (first, one), (second, other) in combinations(self.names, 2):
            if one == other and as_pair(first, second) and not partners.keys() & {first, second}:
                partners |= {first: second, second: first}
        unpaired = [species for species in (*PAIRED_WHALES, *NON_WHALES) if species not in partners]
        if len(unpaired) == 2:
            partners |= dict(zip(unpaired, reversed(unpaired), strict=True))
        return partners

    def name(self, species: str) -> str | None:
        names = _PUBLISHED_NAMES | dict(self.names)
        return names.get(species) or names.get(self.partners.get(species, ""))

    def differ(self, first: str, second: str) -> bool:
        """Whether the two are known to have different colours."""
        if first == second:
            return False
        if as_pair(first, second) is None:
            return True
        if first in self.partners or second in self.partners:
            return self.partners.get(first) != second
        names = dict(self.names)
        return first in names and second in names and names[first] != names[second]

    def pairing(self, whale: str, other: str) -> "Colours":
        """A new pair takes the place of any that it contradicts, except the rulebook's own."""
        for pair in _PUBLISHED_PAIRS:
            if (whale == pair[0]) != (other == pair[1]):
                raise Refusal("bad-pair", f"The rulebook gives {pair[0]} the colour of {pair[1]}")
        kept = (pair for pair in self.pairs if whale not in pair and other not in pair)
        return replace(self, pairs=(*kept, (whale, other)))
