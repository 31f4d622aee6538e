"""The lines of notation of Wheels vs Doors."""

import re
from typing import Any, Literal

from scoring import limits
from scoring.cards import Card
from scoring.games.wheels_vs_doors.cards import BOX, KINDS, VS, Hand, Side
from scoring.moves import Items, Move, SeatMove
from scoring.players import Players, checked_name
from scoring.words import Vocabulary, counted, fold, whole_number

Outcome = Literal["A", "B", "equal"]

_SIDES: Vocabulary[Side] = Vocabulary("side", {"A": "A", "B": "B"})
_OUTCOMES: Vocabulary[Outcome] = Vocabulary("answer", {"A": "A", "B": "B", "equal": "equal"})
_STAKE = re.compile(r"(\d+) ?(?:[x×] ?|on )?(\D.*)")


def _tag(text: str) -> str:
    return checked_name(text, "a tag").upper()


class Cards(SeatMove):
    wheels: int
    doors: int

    @property
    def hand(self) -> Hand:
        return Hand(self.wheels, self.doors)

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        kinds: list[str] = []
        for count, name in map(counted, (item for item in items if fold(item) != "nothing")):
            kinds += [KINDS[name]] * (1 if count is None else count)
        hand = Hand.of(kinds)
        whole_number(str(hand.best), "a count", limits.CARD_COUNT)  # the sum is written as one item
        return {"wheels": hand.wheels, "doors": hand.doors}

    def write_items(self, players: Players) -> Items:
        return self.hand.parts or ("nothing",)


class Holds(Cards):
    verb, usage = "holds", "holds Red: 2 wheels, 1 door"


class Gain(Cards):
    verb, usage = "gain", "gain Red: 1 wheel, 2 doors"


class Lose(Cards):
    verb, usage = "lose", "lose Red: 2 doors"


class Bet(SeatMove):
    verb, usage = "bet", "bet Red: 3 A"
    chips: int
    side: Side

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if not (stake := _STAKE.fullmatch(fold(cls.only(items)))):
            raise cls.misused()
        return {"chips": whole_number(stake[1], "a bet", limits.CARD_COUNT), "side": _SIDES[stake[2]]}

    def write_items(self, players: Players) -> Items:
        return (f"{self.chips} {self.side}",)


class Back(SeatMove):
    """The VS card that a team's chips are on, or will go on."""

    verb, usage = "back", "back Red: A"
    side: Side

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        return {"side": _SIDES[cls.only(items)]}

    def write_items(self, players: Players) -> Items:
        return (self.side,)


class Answer(Move):
    """Here and below, an optional seat says only whose long press takes the move back."""

    verb, usage = "answer", "answer: A"
    who = "optional"
    outcome: Outcome

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        return {"outcome": _OUTCOMES[cls.only(items)]}

    def write_items(self, players: Players) -> Items:
        return (self.outcome,)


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


class Done(SeatMove):
    """The team hands the shared reader on."""

    verb, usage = "done", "done Red"


class Versus(Move):
    """A tapped VS card becomes A or B."""

    verb, usage = "vs", "vs: A, VS 2, 04A1B2C3"
    who = "optional"
    side: Side
    face: str
    tag: str

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if len(items) != 3 or BOX.kind(card := BOX.read(Card(items[1]))) != VS:
            raise cls.misused()
        return {"side": _SIDES[items[0]], "face": card.face, "tag": _tag(items[2])}

    def write_items(self, players: Players) -> Items:
        return (self.side, self.face, self.tag)


class Tapped(SeatMove):
    """One wheel or door. Its tag keeps it from counting twice in a question."""

    kind: str
    tag: str

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if len(items) != 2:
            raise cls.misused()
        return {"kind": KINDS[items[0]], "tag": _tag(items[1])}

    def write_items(self, players: Players) -> Items:
        return (self.kind, self.tag)


class CountCard(Tapped):
    verb, usage = "card", "card Red: Wheel, 04A1B2C3"


class DrawCard(Tapped):
    verb, usage = "draw", "draw Red: Wheel, 04A1B2C3"


class ReturnCard(Tapped):
    verb, usage = "return", "return Red: Door, 04A1B2C3"
