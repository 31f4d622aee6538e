"""Where a Whale Tale match stands. No clock is in it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import combinations

from scoring.games.whale_tale.cards import COPIES, FLUKE, NET, STEAL, Area, Colours, Piece, as_pair
from scoring.moves import Points


@dataclass(frozen=True)
class PlayedAction:
    """An action card, with the chain of Blocks played on it."""

    card: str
    seat: int | None
    tag: str = ""
    blocks: tuple[str, ...] = ()  # their tags; a typed Block has an empty one

    @property
    def stands(self) -> bool:
        return len(self.blocks) % 2 == 0

    @property
    def needs_target(self) -> bool:
        return self.stands and self.card in (STEAL, NET)


@dataclass(frozen=True)
class Kept:
    """An Orca or a Block in a hand."""

    seat: int
    card: str
    tag: str = ""
    exposed: bool = False  # the Orca that ended play


@dataclass(frozen=True)
class Meal:
    eater: int
    victim: int
    species: str


@dataclass(frozen=True)
class State:
    areas: tuple[Area, ...]
    colours: Colours = field(default_factory=Colours)
    boxed: tuple[tuple[str, int], ...] = ()

    begun: bool = False  # play has begun, so what stays in the box is settled
    breacher: int | None = None  # until the card is exposed, or play moves on
    calling: bool = False  # the last move was the BREACH
    actions: tuple[PlayedAction, ...] = ()
    struck: tuple[PlayedAction, tuple[Area, ...]] | None = None  # just now, and the areas after a Block
    sighting: str | None = None  # the tag of an Orca that the last move showed

    flukes: int = 0
    fluke_tags: frozenset[str] = frozenset()
    windows: int = 0  # chances to score so far, scavenged Flukes included
    scoring: bool = False
    fresh: tuple[tuple[int, Piece], ...] = ()  # who has laid what since the last Fluke
    done: frozenset[int] = frozenset()
    muddled: frozenset[str] = frozenset()  # tags of laid cards, one of whose look-alikes went by its face

    open_late: bool = False  # nothing has been played since the last Fluke, so a slow player may still lay
    figures: tuple[Points, ...] = ()
    starts: tuple[Points, ...] = ()  # newcomers' scores
    doubts: tuple[str, ...] = ()  # for the pad
    stopped: bool = False  # by an Orca or by `close`
    added: tuple[tuple[int, str], ...] = ()  # who entered which face only in the final count
    kept: tuple[Kept, ...] = ()
    ready: frozenset[int] = frozenset()
    meals: tuple[Meal, ...] = ()
    sparing: frozenset[int] = frozenset()
    finished: bool = False

    def stock(self, name: str) -> int:
        """How many copies of a card are in play."""
        return COPIES[name] - dict(self.boxed).get(name, 0)

    @property
    def over(self) -> bool:
        """No card is drawn any more, though the last Fluke's lay may still be open."""
        return self.stopped or self.flukes >= self.stock(FLUKE)

    @property
    def waiting(self) -> PlayedAction | None:
        """The earliest Steal or Net that has yet to take effect."""
        return next((action for action in self.actions if action.needs_target), None)

    @property
    def blockable(self) -> PlayedAction | None:
        """The action that a Block would now stop, or bring back."""
        return self.actions[-1] if self.actions else self.struck[0] if self.struck else None

    @property
    def choosing_variants(self) -> bool:
        return not (self.begun or self.over or self.kept or self.figures or any(self.areas))

    @property
    def laid_together(self) -> list[tuple[int, str, str]]:
        """Each seat that has laid a whale and a non-whale for this Fluke, with the two."""
        lying = [(seat, piece.name) for seat, piece in self.fresh if piece in self.areas[seat]]
        found = ((a[0], as_pair(a[1], b[1])) for a, b in combinations(lying, 2) if a[0] == b[0])
        return list(dict.fromkeys((seat, *pair) for seat, pair in found if pair))

    @property
    def clash(self) -> tuple[int, str, str] | None:
        """Two that were laid together, against what earlier lays had taught."""
        return next((found for found in self.laid_together if self.colours.differ(*found[1:])), None)

    @property
    def counting(self) -> bool:
        """Play has ended, and no Fluke's lay is open."""
        return self.over and not self.scoring

    @property
    def lays_are_over(self) -> bool:
        """In the final count of a table that entered its Flukes."""
        return self.counting and self.windows > 0

    def last_lay(self, seat: int) -> list[Piece]:
        """What still lies of the seat's cards for the latest Fluke. In a final count, all of its cards."""
        if not self.windows or self.counting:
            return list(self.areas[seat])
        laid = Counter(piece for owner, piece in self.fresh if owner == seat)
        return list((laid & Counter(self.areas[seat])).elements())

    def holding(self, seat: int, card: str) -> int:
        return sum(kept.seat == seat and kept.card == card for kept in self.kept)

    def find(self, tag: str) -> tuple[int, Piece] | None:
        """The laid card with this tag, and whose it is."""
        laid = ((seat, piece) for seat, area in enumerate(self.areas) for piece in area)
        return next((found for found in laid if tag and found[1].tag == tag), None)

    def untagged(self, tags: Collection[str]) -> "State":
        """With those cards as if they were typed."""

        def plain(piece: Piece) -> Piece:
            return replace(piece, tag="") if piece.tag in tags else piece

        areas = tuple(tuple(map(plain, area)) for area in self.areas)
        return replace(self, areas=areas, fresh=tuple((seat, plain(piece)) for seat, piece in self.fresh))

    @property
    def trusted(self) -> "State":
        return self.untagged(self.muddled)

    def with_area(self, seat: int, area: Area) -> "State":
        return replace(self, areas=(*self.areas[:seat], area, *self.areas[seat + 1 :]))
