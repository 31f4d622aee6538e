"""The cards of Whale Tale, and how their faces are spelt."""

import re
from functools import lru_cache
from typing import NamedTuple

from scoring.refusal import Refusal, quoted
from scoring.words import card_names, tidy

BLUE, BOWHEAD, ORCA = "Blue", "Bowhead", "Orca"
FLUKE, STEAL, NET, SCAVENGE, BLOCK = "Fluke", "Steal", "Net", "Scavenge", "Block"

PAIRED_WHALES = ("Fin", "Gray", "Humpback", "Minke", "Right", "Sei", "Sperm")
WHALES = (*PAIRED_WHALES, BLUE, BOWHEAD)
NON_WHALES = ("Bird", "Crab", "Krill", "Penguin", "Seal", "Shark", "Squid")
SPECIES = (*WHALES, *NON_WHALES)
ACTIONS = (FLUKE, STEAL, NET, SCAVENGE, "Current", "Study", BLOCK)

# Of the actions only the Flukes have a published count; for the others this is the most there can be.
COPIES = dict.fromkeys(SPECIES, 4) | {BLUE: 2, BOWHEAD: 2, ORCA: 2} | dict.fromkeys(ACTIONS, 5)
SIDES = {"L": "left", "R": "right"}
DIGITS = {"L": range(1, 6), "R": range(6)}

NAMES = card_names(
    COPIES,
    also={"Grey": "Gray", "Studies": "Study"}
    | {f"{whale} {word}": whale for whale in WHALES for word in ("whale", "whales")},
)
_TAIL = re.compile(r"(.+?) (l|r|left|right) ?([0-9]*)", re.IGNORECASE)


class Piece(NamedTuple):
    """One card. Only a whale has a side and a digit, and only a tapped card has a tag."""

    name: str
    side: str = ""
    digit: int | None = None
    tag: str = ""

    @property
    def tail(self) -> str:
        return f"{self.side}{'' if self.digit is None else self.digit}"

    @property
    def face(self) -> str:
        return f"{self.name} {self.tail}".rstrip()

    def fits(self, wanted: "Piece") -> bool:
        """Whether this is the card meant by `wanted`, which may leave its side or digit unsaid."""
        return (
            self.name == wanted.name and wanted.side in ("", self.side) and wanted.digit in (None, self.digit)
        )


@lru_cache(maxsize=512)
def read_piece(text: str) -> Piece:
    """A whale may come without its side or its digit."""
    found = _TAIL.fullmatch(tidy(text))
    if found is None:
        return Piece(NAMES[text])
    name, side, digits = NAMES[found[1]], found[2][0].upper(), found[3]
    if name not in WHALES:
        raise Refusal("bad-tail", f"{quoted(text)}: only whales have a left and a right tail")
    if digits and name == BOWHEAD:
        raise Refusal("bad-tail", f"a Bowhead has no digit of its own: write Bowhead {side}")
    if len(digits) > 1 or (digits and int(digits) < DIGITS[side][0]):
        raise Refusal(
            "bad-tail", f"{quoted(text)}: a {SIDES[side]} tail has one digit, from {DIGITS[side][0]}"
        )
    return Piece(name, side, int(digits) if digits else None)


def read_whole_piece(text: str) -> Piece:
    piece = read_piece(text)
    if piece.name == BOWHEAD and not piece.side:
        raise Refusal("bad-tail", "say which half it is: Bowhead L or Bowhead R")
    if piece.name in WHALES and piece.name != BOWHEAD and piece.digit is None:
        example = f"{piece.name} L3 or {piece.name} R0"
        raise Refusal("bad-tail", f"a whale's card needs its side and its digit, such as {example}")
    return piece


def faces_of(species: str) -> list[Piece]:
    """Every face that a card of this species could have."""
    if species in NON_WHALES:
        return [Piece(species)]
    if species == BOWHEAD:
        return [Piece(species, side) for side in SIDES]
    return [Piece(species, side, digit) for side, digits in DIGITS.items() for digit in digits]


def several(count: int, name: str) -> str:
    """'3 Sharks', '2 Krill'."""
    return f"{count} {name}{'s' * (count != 1 and name not in ('Krill', 'Squid', 'Study'))}"
