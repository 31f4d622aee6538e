"""A Heap of Trouble's lines of notation."""

from typing import Any, Self

from scoring.games.heap_of_trouble.cards import LEADERSHIP, country_name, plain_face
from scoring.games.heap_of_trouble.stakes import Stakes, is_nothing, read_stakes, write_stakes
from scoring.moves import Items, Move, SeatMove
from scoring.notation import Line
from scoring.players import Players
from scoring.refusal import Refusal
from scoring.words import fold

_UNLIKED = "unliked"


class Opening(SeatMove):
    verb, usage = "opening", "opening Ana: 3, 1, 1, 2, event"
    cards: Stakes

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        hand = tuple(item for item in items if not is_nothing((item,)))
        fault = Refusal("bad-coins", "An opening hand is items worth 1, 2 or 3, and events")
        return {"cards": read_stakes(hand, fault)}

    def write_items(self, players: Players) -> Items:
        return write_stakes(self.cards)


class Leader(SeatMove):
    verb, usage = "leader", "leader Ana"


class Reveal(Move):
    verb, usage = "reveal", "reveal: Denmark, Japan"
    countries: tuple[str, str]

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if len(items) != 2:
            raise cls.misused()
        return {"countries": tuple(map(country_name, items))}

    def write_items(self, players: Players) -> Items:
        return self.countries


class Bid(SeatMove):
    verb, usage = "bid", "bid Ana: 3, 2"
    masked = True
    cards: Stakes

    @classmethod
    def read(cls, line: Line, players: Players) -> Self:
        if not line.items:  # with the colon forgotten, the bid would be quoted as an unknown player
            raise cls.misused()
        return super().read(line, players)

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        fault = Refusal(
            "bad-bid", "A bid is items worth one to three coins each, or events, or Nothing alone"
        )
        return {"cards": () if is_nothing(items) else read_stakes(items, fault)}

    def write_items(self, players: Players) -> Items:
        return write_stakes(self.cards)


class Withdraw(SeatMove):
    """The player has begun a bid afresh, and so is no longer ready."""

    verb, usage = "withdraw", "withdraw Ana"

    @property
    def owner(self) -> None:
        return None  # it comes with another player's bid, which is not this seat's to take back


class EventCounts(SeatMove):
    """Of several events, the leader chooses this player's."""

    verb, usage = "event", "event Ben"


class Order(Move):
    verb, usage = "order", "order: Cy, Ana, Ben"
    seats: tuple[int, ...]

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        return {"seats": tuple(map(players.seat, items))}

    def write_items(self, players: Players) -> Items:
        return tuple(players[seat] for seat in self.seats)


class Place(SeatMove):
    """The player goes next among those whom the bids leave level."""

    verb, usage = "place", "place Ana"


class Pick(SeatMove):
    verb, usage = "pick", "pick Ana: Denmark"
    cards: tuple[str, ...]

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        if not items:
            raise cls.misused()
        return {"cards": tuple(LEADERSHIP if plain_face(x) == LEADERSHIP else country_name(x) for x in items)}

    def write_items(self, players: Players) -> Items:
        return self.cards


class Pass(SeatMove):
    verb, usage = "pass", "pass Ana"


class CountryMove(Move):
    country: str

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        return {"country": country_name(cls.only(items))}

    def write_items(self, players: Players) -> Items:
        return (self.country,)


class TurnUp(CountryMove):
    """One of the turn's two countries."""

    verb, usage = "turn-up", "turn-up: Denmark"
    who = "optional"


class Satisfy(CountryMove, SeatMove):
    """`unliked` keeps the deck's objection without the item's name; `tag` is the item's, if tapped."""

    verb, usage = "satisfy", "satisfy Ana: Denmark"
    seat: int
    unliked: bool = False
    tag: str = ""

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        unliked = len(items) == 2 and fold(items[1]) == _UNLIKED
        return super().read_items(items[:1] if unliked else items, players) | {"unliked": unliked}

    def write_items(self, players: Players) -> Items:
        return (self.country, _UNLIKED) if self.unliked else (self.country,)


class Unsatisfy(CountryMove, SeatMove):
    verb, usage = "unsatisfy", "unsatisfy Ana: Denmark"
    seat: int


class Give(CountryMove, SeatMove):
    verb, usage = "give", "give Ben: Denmark"
    seat: int


class Discard(CountryMove):
    verb, usage = "discard", "discard: Denmark"
    who = "optional"


class Tapped(Move):
    """The first half of a gesture. With no seat, it was made on the shared reader."""

    who = "optional"
    face: str
    tag: str = ""

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        return {"face": plain_face(cls.only(items))}

    def write_items(self, players: Players) -> Items:
        return (self.face,)


class Show(Tapped):
    """The next tap on that reader says what the card is for."""

    verb, usage = "show", "show Ana: 2"


class Offer(Tapped):
    """Whoever presses next takes the card."""

    verb, usage = "offer", "offer: Denmark"


class Cancel(Move):
    """Nobody takes the offered card."""

    verb = usage = "cancel"
    who = "optional"
