"""The cards of Wheels vs Doors, and its lines of notation."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from scoring import limits
from scoring.cards import Box, Card, Question
from scoring.moves import Done, Drop, Move, SeatMove, TakenBack, Tapped
from scoring.notation import Items, Misuse, One, Tag, number, one_of, without_nothing
from scoring.text import card_names, counted, fold, plural, whole_number

WHEEL, DOOR, VS = "Wheel", "Door", "VS"
KINDS = card_names((WHEEL, DOOR))

Side = Literal["A", "B"]
SIDES: tuple[Side, Side] = ("A", "B")

_NUMBERED_VS = re.compile(r"vs ?(\d+)")
_HIGHEST_VS = 99


def other(side: Side) -> Side:
    return "B" if side == "A" else "A"


@dataclass(frozen=True)
class Hand:
    wheels: int = 0
    doors: int = 0

    @classmethod
    def of(cls, kinds: Iterable[str]) -> "Hand":
        faces = list(kinds)
        return cls(faces.count(WHEEL), faces.count(DOOR))

    @classmethod
    def splits(cls, size: int) -> list["Hand"]:
        """Every hand of this size, from no wheels to all wheels."""
        return [cls(wheels, size - wheels) for wheels in range(size + 1)]

    @property
    def size(self) -> int:
        return self.wheels + self.doors

    @property
    def best(self) -> int:
        return max(self.wheels, self.doors)

    @property
    def kinds(self) -> list[str]:
        return [WHEEL] * self.wheels + [DOOR] * self.doors

    @property
    def parts(self) -> tuple[str, ...]:
        counts = ((self.wheels, "wheel"), (self.doors, "door"))
        return tuple(plural(count, noun) for count, noun in counts if count)

    def covers(self, part: "Hand") -> bool:
        return self.wheels >= part.wheels and self.doors >= part.doors

    def __add__(self, more: "Hand") -> "Hand":
        return Hand(self.wheels + more.wheels, self.doors + more.doors)

    def __sub__(self, fewer: "Hand") -> "Hand":
        return Hand(self.wheels - fewer.wheels, self.doors - fewer.doors)

    def __str__(self) -> str:
        return " and ".join(self.parts) or "no cards"


NO_CARDS = Hand()


class WheelsBox(Box):
    """The rulebook counts none of the cards. A VS card may carry its number, which only labels it."""

    def __init__(self) -> None:
        super().__init__(dict.fromkeys((WHEEL, DOOR, VS)))

    def read(self, card: Card) -> Card:
        if numbered := _NUMBERED_VS.fullmatch(fold(card.face)):
            return _vs_card(numbered[1], card.uid)
        return super().read(card)

    def kind(self, card: Card) -> str:
        return card.face.partition(" ")[0]

    def questions(self, kind: str, deck: Sequence[Card]) -> tuple[Question, ...]:
        return (Question("number", "Which number is on it?", optional=True),) if kind == VS else ()

    def answered(self, kind: str, answers: Mapping[str, str], deck: Sequence[Card]) -> Card:
        number = answers.get("number")
        return _vs_card(number) if number else super().answered(kind, answers, deck)


def _vs_card(number: str, uid: str = "") -> Card:
    return Card(f"{VS} {whole_number(number, 'the number of a VS card', _HIGHEST_VS)}", uid)


BOX = WheelsBox()


Outcome = Literal["A", "B", "equal"]
SideItem = Annotated[Side, one_of("side", SIDES)]
CardCount = Annotated[int, number("a count", limits.CARD_COUNT)]


def _vs_face(text: str) -> str:
    if BOX.kind(card := BOX.read(Card(text))) != VS:
        raise Misuse
    return card.face


class HandMove(SeatMove):
    nature = "statement"
    wheels: CardCount
    doors: CardCount

    @property
    def hand(self) -> Hand:
        return Hand(self.wheels, self.doors)

    @classmethod
    def by_field(cls, items: Items) -> Items:
        counts = dict.fromkeys((WHEEL, DOOR), 0)
        for count, name in map(counted, without_nothing(items)):
            counts[KINDS[name]] += 1 if count is None else count
        return tuple(map(str, counts.values()))

    def as_said(self, items: Items) -> Items:
        return self.hand.parts or ("nothing",)


class Holds(HandMove):
    verb, usage = "holds", "holds Red: 2 wheels, 1 door"
    saying = "{who} holds {what}"


class Gain(HandMove):
    verb, usage = "gain", "gain Red: 1 wheel, 2 doors"
    saying = "{who} gains {what}"


class Lose(HandMove):
    verb, usage = "lose", "lose Red: 2 doors"
    saying = "{who} loses {what}"


class Bet(SeatMove):
    verb, usage = "bet", "bet Red: 3 A"
    nature = "statement"
    chips: Annotated[int, number("a bet", limits.CARD_COUNT)]
    side: SideItem

    @classmethod
    def by_field(cls, items: Items) -> Items:
        if len(items) != 1 or not (stake := re.fullmatch(r"(\d+) ?(?:[x×] ?|on )?(\D.*)", fold(items[0]))):
            raise Misuse
        return stake[1], stake[2]

    def as_said(self, items: Items) -> Items:
        return (" ".join(items),)


class Back(SeatMove):
    """The VS card that a team's chips are on, or will go on."""

    verb, usage = "back", "back Red: A"
    saying = "{who} backs {what}"
    nature = "statement"
    side: SideItem


class Answer(Move):
    """Here and below, an optional seat says only whose long press takes the move back."""

    verb, usage = "answer", "answer: A"
    who = "optional"
    outcome: Annotated[Outcome, one_of("answer", (*SIDES, "equal"))]


class Both(Move):
    """The other VS card follows the answer: the two are equal after all."""

    verb = usage = "both"
    who = "optional"


class Next(Move):
    verb = usage = "next"
    who = "optional"
    pauses = True


class Start(Move):
    """The opening cards are in, as far as they will be."""

    verb = usage = "start"
    who = "optional"
    pauses = True


class Versus(Move):
    """A tapped VS card becomes A or B."""

    verb, usage = "vs", "vs: A, VS 2, 04A1B2C3"
    who = "optional"
    side: SideItem
    face: Annotated[str, One(_vs_face)]
    tag: Tag


class WheelOrDoor(Tapped):
    face: Annotated[str, One(KINDS.__getitem__)]


class CountCard(WheelOrDoor):
    verb, usage = "card", "card Red: Wheel, 04A1B2C3"


class DrawCard(WheelOrDoor):
    verb, usage = "draw", "draw Red: Wheel, 04A1B2C3"
    saying = "{who} draws a {what}"


class ReturnCard(WheelOrDoor):
    verb, usage = "return", "return Red: Door, 04A1B2C3"
    saying = "{who} gives back a {what}"


MOVES: tuple[type[Move], ...] = (
    *(Holds, Bet, Answer, Gain, Lose, Next),
    *(Start, Versus, Back, Both, Done, Drop, CountCard, DrawCard, ReturnCard, TakenBack),
)
