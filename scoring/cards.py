"""What a game's box holds, as far as decks need to know, and the standard 52 cards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from scoring.text import Vocabulary, card_names


@dataclass(frozen=True)
class Card:
    """`face` is spelt as in the notation; `details` holds the deck file's further columns."""

    face: str
    uid: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    marker: int | None = None  # on its printed sticker
    alias: str = field(default="", compare=False)  # its `tag` from before it had a UID

    @property
    def tag(self) -> str:
        """What a move knows this very card by, whether it was tapped or photographed.

        The notation wants hex. A marker's has an odd number of digits, so it is never a UID.
        """
        return self.alias or self.uid or ("" if self.marker is None else f"A{self.marker:08}")

    def with_uid(self, uid: str) -> "Card":
        return replace(self, uid=uid, alias=self.alias if self.uid else self.tag)

    def looks_like(self, other: "Card") -> bool:
        return (self.face, self.details) == (other.face, other.details)


def tag_by_hand(number: int) -> str:
    """For a photographed card with no sticker, which could be any of its kind. It is no UID."""
    return f"B{number % 10**10:010}"


def is_by_hand(tag: str) -> bool:
    return not tag or (len(tag) == 11 and tag.startswith("B"))


@dataclass(frozen=True)
class Seen:
    """A card that has been counted this round. A typed one has no tag, and with no seat it is nobody's."""

    face: str
    seat: int | None
    tag: str = ""
    pile: str = ""  # if it lies in another than the hand


def without_one(cards: Sequence[Seen], face: str, seat: int | None, tag: str) -> tuple[Seen, ...]:
    alike = (i for i, card in enumerate(cards) if (card.face, card.seat, card.tag) == (face, seat, tag))
    first = next(alike, None)
    return tuple(card for index, card in enumerate(cards) if index != first)


def without_typed(cards: Sequence[Seen], face: str, seat: int | None) -> list[Seen]:
    """Without one that the seat entered by hand, which a photograph has now shown."""
    tags = (card.tag for card in cards if (card.face, card.seat) == (face, seat) and is_by_hand(card.tag))
    return list(without_one(cards, face, seat, next(tags, "")))


@dataclass(frozen=True)
class Question:
    """Something printed on a card that the rulebook leaves out. No `choices` means free text."""

    key: str
    text: str
    choices: tuple[str, ...] = ()
    optional: bool = False


class Box:
    """Enough for a game whose rulebook lists every face; any other overrides what it must."""

    columns: tuple[str, ...] = ()
    size: int | None = None  # cards in all, if that is published but the census is not
    shared_as = ""  # the name under which decks are kept, if several games have these cards

    def __init__(self, census: Mapping[str, int | None]) -> None:
        """`census` gives the copies of each kind of card, in enrolment order; None if unpublished."""
        self.census = census
        self.names = card_names(census)

    def read(self, card: Card) -> Card:
        """The card with its face and details in their one spelling, or a Refusal."""
        return Card(self.names[card.face], card.uid)

    def kind(self, card: Card) -> str:
        """The census entry under which a card is counted."""
        return card.face

    def questions(self, kind: str, deck: Sequence[Card]) -> tuple[Question, ...]:
        """What to ask before one more card of this kind joins the deck."""
        return ()

    def answered(self, kind: str, answers: Mapping[str, str], deck: Sequence[Card]) -> Card:
        """The card that the answers to `questions` describe."""
        return self.read(Card(kind))

    def check(self, card: Card, deck: Sequence[Card]) -> None:
        """Refuse a card that contradicts the deck. Copies and tags are checked for every game."""


STANDARD = "standard"
SUITS = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
RANKS = {
    "A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven", "8": "eight",
    "9": "nine", "10": "ten", "J": "jack", "Q": "queen", "K": "king",
}  # fmt: skip
_SYMBOLS = {"S": "♠♤", "H": "♥♡", "D": "♦♢", "C": "♣♧"}


def _spellings(rank: str, suit: str) -> list[str]:
    short = (rank, "T") if rank == "10" else (rank,)
    return [
        *(f"{each}{mark}" for each in short for mark in (suit, *_SYMBOLS[suit])),
        *(f"{each} of {SUITS[suit]}{s}" for each in (rank, RANKS[rank]) for s in ("", "s")),
    ]


JOKER = "Joker"


class StandardBox(Box):
    """A deck with jokers is a game's own, since the shared one has none."""

    def __init__(self, ranks: Collection[str] = RANKS, packs: int = 1, jokers: int = 0) -> None:
        faces = [f"{rank}{suit}" for suit in SUITS for rank in RANKS if rank in ranks]
        spellings = {word: face for face in faces for word in _spellings(face[:-1], face[-1])}
        self.census = dict.fromkeys(faces, packs) | ({JOKER: jokers} if jokers else {})
        self.names = Vocabulary("card", spellings | ({JOKER: JOKER, f"{JOKER}s": JOKER} if jokers else {}))
        self.shared_as = "" if jokers else STANDARD


@cache
def standard_box() -> Box:
    return StandardBox()
