"""The standard 52 cards. One stickered deck of them serves every game that uses them."""

from functools import cache

from scoring.cards import Box
from scoring.words import Vocabulary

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


class StandardBox(Box):
    shared_as = STANDARD

    def __init__(self) -> None:
        self.census = {f"{rank}{suit}": 1 for suit in SUITS for rank in RANKS}
        self.names = Vocabulary(
            "card", {word: face for face in self.census for word in _spellings(face[:-1], face[-1])}
        )


@cache
def standard_box() -> Box:
    return StandardBox()
