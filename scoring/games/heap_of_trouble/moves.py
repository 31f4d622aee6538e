"""A Heap of Trouble's lines of notation."""

from typing import Annotated

from scoring.games.heap_of_trouble.cards import (
    LEADERSHIP,
    Stakes,
    country_name,
    plain_face,
    read_stakes,
    write_stakes,
)
from scoring.moves import Move, SeatMove
from scoring.notation import ByName, Flag, Items, Misuse, One, Several, without_nothing
from scoring.text import Refusal


def _read_opening(items: Items) -> Stakes:
    fault = Refusal("bad-coins", "An opening hand is items worth 1, 2 or 3, and events")
    return read_stakes(without_nothing(items), fault)


def _read_bid(items: Items) -> Stakes:
    fault = Refusal("bad-bid", "A bid is items worth one to three coins each, or events, or Nothing alone")
    return () if len(items) == 1 and not without_nothing(items) else read_stakes(items, fault)


def _read_countries(items: Items) -> Items:
    if len(items) != 2:
        raise Misuse
    return tuple(map(country_name, items))


def _read_picks(items: Items) -> Items:
    return tuple(LEADERSHIP if plain_face(item) == LEADERSHIP else country_name(item) for item in items)


class Opening(SeatMove):
    verb, usage = "opening", "opening Ana: 3, 1, 1, 2, event"
    nature = "statement"
    cards: Annotated[Stakes, Several(_read_opening, write_stakes, least=0)]


class Leader(SeatMove):
    verb, usage = "leader", "leader Ana"
    saying = "{who} leads"


class Reveal(Move):
    verb, usage = "reveal", "reveal: Denmark, Japan"
    countries: Annotated[tuple[str, str], Several(_read_countries)]


class Bid(SeatMove):
    verb, usage = "bid", "bid Ana: 3, 2"
    nature = "statement"
    masked = True
    cards: Annotated[Stakes, Several(_read_bid, write_stakes)]


class Withdraw(SeatMove):
    """The player has begun a bid afresh, and so is no longer ready."""

    verb, usage = "withdraw", "withdraw Ana"
    saying = "{who} bids afresh"
    nature = "statement"
    own_entry = False  # it comes with another player's bid


class EventCounts(SeatMove):
    """Of several events, the leader chooses this player's."""

    verb, usage = "event", "event Ben"


class Order(Move):
    verb, usage = "order", "order: Cy, Ana, Ben"
    seats: Annotated[tuple[int, ...], ByName(several=True)]


class Place(SeatMove):
    """The player goes next among those whom the bids leave level."""

    verb, usage = "place", "place Ana"
    saying = "{who} goes next"


class Pick(SeatMove):
    verb, usage = "pick", "pick Ana: Denmark"
    saying = "{who} picks {what}"
    cards: Annotated[tuple[str, ...], Several(_read_picks)]


class Pass(SeatMove):
    verb, usage = "pass", "pass Ana"
    saying = "{who} passes"


class CountryMove(Move):
    country: Annotated[str, One(country_name)]


class TurnUp(CountryMove):
    """One of the turn's two countries."""

    verb, usage = "turn-up", "turn-up: Denmark"
    who = "optional"


class Satisfy(CountryMove, SeatMove):
    """`unliked` keeps the deck's objection without the item's name; `tag` is the item's, if tapped."""

    verb, usage = "satisfy", "satisfy Ana: Denmark"
    saying = "{who} satisfies {what}"
    nature = "statement"
    seat: int
    unliked: Annotated[bool, Flag("unliked")] = False
    tag: str = ""


class Unsatisfy(CountryMove, SeatMove):
    verb, usage = "unsatisfy", "unsatisfy Ana: Denmark"
    saying = "{who}'s {what} waits again"
    seat: int


class Give(CountryMove, SeatMove):
    verb, usage = "give", "give Ben: Denmark"
    saying = "{what} goes to {who}"
    seat: int


class Discard(CountryMove):
    verb, usage = "discard", "discard: Denmark"
    who = "optional"


class Gesture(Move):
    """The first half of a gesture. With no seat, it was made on the shared reader."""

    who = "optional"
    face: Annotated[str, One(plain_face)]
    tag: str = ""


class Show(Gesture):
    """The next tap on that reader says what the card is for."""

    verb, usage = "show", "show Ana: 2"
    saying = "{who} shows {what}"


class HoldOut(Gesture):
    """Whoever presses next takes the card."""

    verb, usage = "offer", "offer: Denmark"


class Cancel(Move):
    """Nobody takes the card that is held out."""

    verb = usage = "cancel"
    who = "optional"


MOVES: tuple[type[Move], ...] = (
    *(Bid, Opening, Leader, Reveal, Order, Pick, Pass, Satisfy, Unsatisfy, Give, Discard),
    *(TurnUp, Withdraw, EventCounts, Place, Show, HoldOut, Cancel),
)
