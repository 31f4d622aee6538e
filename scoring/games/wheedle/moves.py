"""Wheedle's lines of notation."""

from collections import Counter
from typing import Any

from scoring.games.wheedle.goods import GOODS
from scoring.moves import Items, Move, SeatMove
from scoring.players import Players, checked_name
from scoring.words import counted, fold


class Deal(Move):
    verb = usage = "deal"
    who = "optional"


class Stop(Move):
    verb, usage = "stop", "stop Ana"
    who = "optional"


class Centre(Move):
    verb, usage = "centre", "centre: Bricks"
    aliases = ("center",)
    good: str

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        count, name = counted(cls.only(items))
        if count not in (None, 1):
            raise cls.misused()
        return {"good": GOODS[name]}

    def write_items(self, players: Players) -> Items:
        return (self.good,)


class Goods(SeatMove):
    cards: tuple[tuple[str, int], ...]

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        cards: Counter[str] = Counter()
        for count, name in map(counted, (item for item in items if fold(item) != "nothing")):
            cards[GOODS[name]] += 1 if count is None else count
        return {"cards": tuple(cards.items())}

    def write_items(self, players: Players) -> Items:
        return tuple(f"{count} {good}" for good, count in self.cards) or ("nothing",)


class Hand(Goods):
    """The whole hand."""

    verb, usage = "hand", "hand Ana: 5 Grain, 7 Fish"


class Count(Goods):
    """Only the goods named; the rest of the hand stays."""

    verb, usage = "count", "count Ana: 5 Grain"


class Tagged(SeatMove):
    """One tapped card. Its tag keeps it from being counted twice."""

    good: str
    tag: str

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if len(items) != 2:
            raise cls.misused()
        return {"good": GOODS[items[0]], "tag": checked_name(items[1], "a tag").upper()}

    def write_items(self, players: Players) -> Items:
        return (self.good, self.tag)


class HandCard(Tagged):
    verb, usage = "card", "card Ana: Sheep, 04A1B2C3"


class CentreCard(Tagged):
    verb, usage = "centre-card", "centre-card Ana: Bricks, 04A1B2C3"


class Done(SeatMove):
    verb, usage = "done", "done Ana"


class Score(Move):
    verb = usage = "score"
    pauses = True
