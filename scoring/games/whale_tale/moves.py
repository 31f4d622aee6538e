"""Whale Tale's lines of notation."""

from collections.abc import Collection
from functools import partial
from itertools import groupby
from typing import Annotated

from scoring.games.whale_tale.cards import (
    ACTIONS,
    BLOCK,
    NAMES,
    NON_WHALES,
    ORCA,
    PAIRED_WHALES,
    SPECIES,
    as_pair,
    colour_word,
    read_piece,
    read_whole_piece,
)
from scoring.moves import Done, Move, Points, SeatMove, Tapped
from scoring.notation import (
    ByName,
    Flag,
    Items,
    Misuse,
    One,
    OptionalTag,
    Several,
    one_by_one,
    single,
    without_nothing,
)
from scoring.text import Refusal, counted


def _among(text: str, allowed: Collection[str], code: str, what: str) -> str:
    if (name := read_piece(text).name) not in allowed:
        raise Refusal(code, f"{name} is not {what}")
    return name


_species = partial(_among, allowed=SPECIES, code="not-a-species", what="a species that can be laid")
_kept = partial(_among, allowed=(ORCA, BLOCK), code="not-declared", what="an Orca or a Block")
_action = partial(_among, allowed=ACTIONS, code="not-an-action", what="an action card")
_paired_whale = partial(_among, allowed=PAIRED_WHALES, code="bad-pair", what="a whale that shares its colour")
_non_whale = partial(_among, allowed=NON_WHALES, code="bad-pair", what="one of the other animals")


def _laid_face(text: str) -> str:
    _species(text)
    return read_whole_piece(text).face


def _netted(text: str) -> str:
    if read_piece(text).name == ORCA:
        raise Refusal("not-a-species", "A Net cannot name the Orca")
    return _species(text)


def _read_lay(items: Items) -> Items:
    if not (faces := tuple(map(_laid_face, one_by_one(items)))):
        raise Misuse
    return faces


def _read_holds(items: Items) -> Items:
    return tuple(map(_kept, one_by_one(without_nothing(items))))


def _with_counts(faces: Items) -> Items:
    runs = ((len(list(run)), face) for face, run in groupby(faces))
    return tuple(face if count == 1 else f"{count} {face}" for count, face in runs) or ("nothing",)


def _read_colours(items: Items) -> tuple[tuple[str, str], ...]:
    parts = [item.partition(" ") for item in items]
    if not all(colour for _, _, colour in parts):
        raise Misuse
    return tuple((_species(species), colour_word(colour)) for species, _, colour in parts)


def _read_boxed(items: Items) -> tuple[tuple[str, int | None], ...]:
    return tuple((NAMES[name], count) for count, name in map(counted, items))


def _spell_boxed(cards: tuple[tuple[str, int | None], ...]) -> Items:
    return tuple(name if count is None else f"{count} {name}" for name, count in cards)


AnyFace = Annotated[str, One(lambda item: read_piece(single(item)).face)]


class Pair(Move):
    verb, usage = "pair", "pair: Humpback, Penguin"
    nature = "statement"
    lasting = True
    whale: Annotated[str, One(_paired_whale)]
    other: Annotated[str, One(_non_whale)]

    @classmethod
    def by_field(cls, items: Items) -> Items:
        if len(items) != 2:
            raise Misuse
        first, second = map(_species, items)
        if (pair := as_pair(first, second)) is None:
            reason = "a pair is a non-whale and a whale other than Blue or Bowhead"
            raise Refusal("bad-pair", f"{first} and {second} cannot share a colour: {reason}")
        return pair


class Learn(Pair):
    """Two species were laid together, and so seem to share a colour."""

    verb, usage = "learnt", "learnt: Fin, Crab"


class Palette(Move):
    """The deck's words for its colours."""

    verb, usage = "colours", "colours: Sei orange, Minke pink"
    nature = "statement"
    aliases = ("colors",)
    colours: Annotated[
        tuple[tuple[str, str], ...], Several(_read_colours, lambda pairs: tuple(map(" ".join, pairs)))
    ]


class Boxed(Move):
    """Cards by name, each with a count or, for every copy, None."""

    cards: Annotated[tuple[tuple[str, int | None], ...], Several(_read_boxed, _spell_boxed)]


class Without(Boxed):
    verb, usage = "without", "without: Minke, Krill, 1 Orca, 2 Fluke"


class With(Boxed):
    """Puts back what `without` took out."""

    verb, usage = "with", "with: Minke, 1 Orca"


class Breach(SeatMove):
    verb, usage = "breach", "breach Ana"
    saying = "{who}'s BREACH"


class Expose(Move):
    verb, usage = "expose", "expose: Seal"
    card: AnyFace
    tag: OptionalTag = ""


class Act(Move):
    """With no seat, nobody has said who played it."""

    verb, usage = "action", "action Ana: Net"
    who = "optional"
    card: Annotated[str, One(lambda item: _action(single(item)))]
    tag: OptionalTag = ""


class LateBlock(Move):
    """A Block on the Steal or Net that has just taken its cards, which come back."""

    verb, usage = "block", "block Ana"
    who = "optional"
    tag: OptionalTag = ""


class Fluke(Move):
    verb = usage = "fluke"
    who = "optional"
    again: Annotated[bool, Flag("again")] = False
    tag: OptionalTag = ""

    @classmethod
    def misused(cls) -> Refusal:
        return Refusal("syntax", "write it like this: fluke, or for a scavenged one, fluke: again")


class Lay(SeatMove):
    verb, usage = "lay", "lay Ana: Sei L3, Sei R0, 3 Shark"
    saying = "{who} lays {what}"
    nature = "statement"  # an offer states the whole lay, and plays only what is new in it
    cards: Annotated[tuple[str, ...], Several(_read_lay, _with_counts)]


class LayCard(Tapped):
    verb, usage = "card", "card Ana: Sei L3, 04A1B2C3"
    face: Annotated[str, One(lambda item: _laid_face(single(item)))]
    tag: OptionalTag = ""
    # The card that lies under this tag is really a look-alike, and stays.
    another: Annotated[bool, Flag("another")] = False


class Unlay(SeatMove):
    """A card that should not have been entered."""

    verb, usage = "unlay", "unlay Ana: Seal"
    saying = "{who} takes back {what}"
    nature = "addition"
    card: Annotated[str, One(_laid_face)]
    tag: OptionalTag = ""


class LayOn(Move):
    """Scoring had closed, but someone was still laying."""

    verb = usage = "lay-on"
    nature = "statement"


class StealFrom(SeatMove):
    verb, usage = "steal-from", "steal-from Ana: Shark"
    saying = "{what} is stolen from {who}"
    completes = True
    own_entry = False  # the seat is the victim
    card: AnyFace
    tag: OptionalTag = ""


class Net(Move):
    verb, usage = "net", "net: Shark"
    completes = True
    species: Annotated[str, One(_netted)]
    # As the first release played it: a whale that a wild Bowhead completes is not spared.
    wild_too: Annotated[bool, Flag("wild too")] = False


class Miss(Move):
    """The waiting Steal or Net took no laid card."""

    verb = usage = "miss"
    warning_if_overtaken = "A Net or a Steal has come since. If it took one of those cards, drop this"
    completes = True
    who = "optional"


class Sighting(Move):
    """An Orca was shown, and its holder is asked to confirm it."""

    verb = usage = "sighting"
    who = "optional"
    tag: OptionalTag = ""


class NoOrca(Move):
    verb = usage = "no-orca"


class Orca(SeatMove):
    verb, usage = "orca", "orca Ana"
    pauses = True
    tag: OptionalTag = ""


class Close(Move):
    """Play is over, and what lies on the table is counted in any order."""

    verb = usage = "close"


class Holds(SeatMove):
    verb, usage = "holds", "holds Ben: Orca, Block"
    saying = "{who} holds {what}"
    nature = "statement"
    cards: Annotated[tuple[str, ...], Several(_read_holds, _with_counts, least=0)]


class Shows(SeatMove):
    """One more Orca or Block in that hand."""

    verb, usage = "shows", "shows Ben: Orca, 04A1B2C3"
    saying = "{who} shows {what}"
    nature = "addition"
    card: Annotated[str, One(lambda item: _kept(single(item)))]
    tag: OptionalTag = ""


class Ready(SeatMove):
    """Has declared all at the close."""

    verb, usage = "ready", "ready Ana"
    saying = "{who} is ready"
    nature = "statement"


class Consume(SeatMove):
    verb, usage = "consume", "consume Ben: Ana, Shark"
    saying = "{who}'s Orca eats: {what}"
    victim: Annotated[int, ByName()]
    species: Annotated[str, One(_species)]


class Spare(SeatMove):
    """That player's Orcas eat nothing more."""

    verb, usage = "spare", "spare Ben"
    saying = "{who}'s Orcas eat no more"


MOVES: tuple[type[Move], ...] = (
    *(Pair, Learn, Palette, Without, With),
    *(Breach, Expose, Act, StealFrom, Net, Miss, LateBlock),
    *(Fluke, Lay, LayCard, Unlay, LayOn, Done, Points),
    *(Sighting, NoOrca, Orca, Close, Holds, Shows, Ready, Consume, Spare),
)
