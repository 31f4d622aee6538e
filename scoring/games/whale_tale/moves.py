"""Whale Tale's lines of notation."""

from typing import Any

from scoring.games.whale_tale.cards import ACTIONS, NAMES, ORCA, read_piece
from scoring.games.whale_tale.colours import as_pair
from scoring.games.whale_tale.items import (
    MaybeTapped,
    OneCard,
    among,
    colour_word,
    kept_face,
    laid_face,
    one_by_one,
    species_name,
    with_counts,
)
from scoring.moves import Items, Move, SeatMove
from scoring.players import Players
from scoring.refusal import Refusal
from scoring.words import counted, fold


class Pair(Move):
    verb, usage = "pair", "pair: Humpback, Penguin"
    lasting = True
    whale: str
    other: str

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if len(items) != 2:
            raise cls.misused()
        return dict(cls.of(*map(species_name, items)).model_dump(exclude={"seat"}))

    @classmethod
    def of(cls, first: str, second: str) -> "Pair":
        if (pair := as_pair(first, second)) is None:
            reason = "a pair is a non-whale and a whale other than Blue or Bowhead"
            raise Refusal("bad-pair", f"{first} and {second} cannot share a colour: {reason}")
        return cls(whale=pair[0], other=pair[1])

    def write_items(self, players: Players) -> Items:
        return (self.whale, self.other)


class Palette(Move):
    """The deck's words for its colours."""

    verb, usage = "colours", "colours: Sei orange, Minke pink"
    aliases = ("colors",)
    colours: tuple[tuple[str, str], ...]

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        parts = [item.partition(" ") for item in items]
        if not parts or not all(colour for _, _, colour in parts):
            raise cls.misused()
        return {
            "colours": tuple((species_name(species), colour_word(colour)) for species, _, colour in parts)
        }

    def write_items(self, players: Players) -> Items:
        return tuple(f"{species} {colour}" for species, colour in self.colours)


class Boxed(Move):
    """Cards by name, each with a count or, for every copy, None."""

    cards: tuple[tuple[str, int | None], ...]

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if not items:
            raise cls.misused()
        return {"cards": tuple((NAMES[name], count) for count, name in map(counted, items))}

    def write_items(self, players: Players) -> Items:
        return tuple(name if count is None else f"{count} {name}" for name, count in self.cards)


class Without(Boxed):
    verb, usage = "without", "without: Minke, Krill, 1 Orca, 2 Fluke"


class With(Boxed):
    """Puts back what `without` took out."""

    verb, usage = "with", "with: Minke, 1 Orca"


class Breach(SeatMove):
    verb, usage = "breach", "breach Ana"


class Expose(OneCard):
    verb, usage = "expose", "expose: Seal"


class Act(OneCard):
    """With no seat, nobody has said who played it."""

    verb, usage = "action", "action Ana: Net"
    who = "optional"

    @classmethod
    def face(cls, text: str) -> str:
        return among(read_piece(text).name, ACTIONS, "not-an-action", "an action card")


class Fluke(MaybeTapped):
    verb, usage = "fluke", "fluke"
    who = "optional"
    again: bool = False

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        again = bool(items) and fold(items[0]) == "again"
        return super().read_items(items[again:], players) | {"again": again}

    def write_items(self, players: Players) -> Items:
        return ("again",) * self.again + super().write_items(players)

    @classmethod
    def misused(cls) -> Refusal:
        return Refusal("syntax", "write it like this: fluke, or for a scavenged one, fluke: again")


class Lay(SeatMove):
    verb, usage = "lay", "lay Ana: Sei L3, Sei R0, 3 Shark"
    cards: tuple[str, ...]

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if not (faces := tuple(map(laid_face, one_by_one(items)))):
            raise cls.misused()
        return {"cards": faces}

    def write_items(self, players: Players) -> Items:
        return with_counts(self.cards)


class LayCard(OneCard, SeatMove):
    verb, usage = "card", "card Ana: Sei L3, 04A1B2C3"
    seat: int

    @classmethod
    def face(cls, text: str) -> str:
        return laid_face(text)


class Done(SeatMove):
    """Has laid all for this Fluke."""

    verb, usage = "done", "done Ana"


class StealFrom(OneCard, SeatMove):
    verb, usage = "steal-from", "steal-from Ana: Shark"
    seat: int

    @property
    def owner(self) -> None:
        """The seat is the victim, who made no entry."""
        return None


class Net(Move):
    verb, usage = "net", "net: Shark"
    species: str

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if read_piece(cls.only(items)).name == ORCA:
            raise Refusal("not-a-species", "A Net cannot name the Orca")
        return {"species": species_name(items[0])}

    def write_items(self, players: Players) -> Items:
        return (self.species,)


class Miss(Move):
    """The waiting Steal or Net took no laid card."""

    verb = usage = "miss"
    who = "optional"


class Sighting(MaybeTapped):
    """An Orca was shown, and its holder is asked to confirm it."""

    verb = usage = "sighting"
    who = "optional"


class NoOrca(Move):
    verb = usage = "no-orca"


class Orca(MaybeTapped, SeatMove):
    verb, usage = "orca", "orca Ana"
    pauses = True
    seat: int


class Close(Move):
    """Play is over, and what lies on the table is counted in any order."""

    verb = usage = "close"


class Holds(SeatMove):
    verb, usage = "holds", "holds Ben: Orca, Block"
    cards: tuple[str, ...]

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        names = one_by_one(tuple(item for item in items if fold(item) != "nothing"))
        return {"cards": tuple(map(kept_face, names))}

    def write_items(self, players: Players) -> Items:
        return with_counts(self.cards) or ("nothing",)


class Shows(OneCard, SeatMove):
    """One more Orca or Block in that hand."""

    verb, usage = "shows", "shows Ben: Orca, 04A1B2C3"
    seat: int

    @classmethod
    def face(cls, text: str) -> str:
        return kept_face(text)


class Ready(SeatMove):
    """Has declared all at the close."""

    verb, usage = "ready", "ready Ana"


class Consume(SeatMove):
    verb, usage = "consume", "consume Ben: Ana, Shark"
    victim: int
    species: str

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if len(items) != 2:
            raise cls.misused()
        return {"victim": players.seat(items[0]), "species": species_name(items[1])}

    def write_items(self, players: Players) -> Items:
        return (players[self.victim], self.species)


class Spare(SeatMove):
    """That player's Orcas eat nothing more."""

    verb, usage = "spare", "spare Ben"


MOVES: tuple[type[Move], ...] = (
    *(Pair, Palette, Without, With),
    *(Breach, Expose, Act, StealFrom, Net, Miss),
    *(Fluke, Lay, LayCard, Done),
    *(Sighting, NoOrca, Orca, Close, Holds, Shows, Ready, Consume, Spare),
)
