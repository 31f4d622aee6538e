"""Where a match of A Heap of Trouble stands."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from scoring.games.heap_of_trouble.cards import EVENT_IN_OPENING, LEADERSHIP, Stakes, has_event, worth
from scoring.games.heap_of_trouble.moves import HoldOut, Show
from scoring.pad import PadLine, best_seats
from scoring.players import with_item
from scoring.series import Series
from scoring.text import fold

COUNTRIES_A_TURN = 2
OPENING_HAND = 5
SATISFIED_TO_WIN = 3
_DRAWERS = 64

Phase = Literal["dealing", "bidding", "ordering", "picking", "finished"]


@dataclass(frozen=True)
class Character:
    name: str
    seat: int
    satisfied: bool = False
    unliked: bool = False
    item_tag: str = ""


@dataclass(frozen=True)
class Characters:
    """Filed by name in several drawers: every move's state is kept, so a change must copy little."""

    drawers: tuple[Mapping[str, tuple[int, Character]], ...] = ({},) * _DRAWERS
    arrivals: int = 0
    satisfied: tuple[Character, ...] = ()

    def __iter__(self) -> Iterator[Character]:
        """In the order in which they came into play."""
        filed = (entry for drawer in self.drawers for entry in drawer.values())
        return (character for _, character in sorted(filed))

    def __bool__(self) -> bool:
        return any(self.drawers)

    def get(self, name: str) -> Character | None:
        key = fold(name)
        entry = self.drawers[hash(key) % _DRAWERS].get(key)
        return entry[1] if entry else None

    def satisfied_by(self, seat: int) -> int:
        return sum(character.seat == seat for character in self.satisfied)

    def putting(self, character: Character) -> "Characters":
        """A new one, or a known one as it is now."""
        return self._filing(character.name, character)

    def without(self, character: Character) -> "Characters":
        return self._filing(character.name, None)

    def _filing(self, name: str, character: Character | None) -> "Characters":
        key = fold(name)
        place = hash(key) % _DRAWERS
        drawer = dict(self.drawers[place])
        arrival, old = drawer.pop(key, (self.arrivals, None))
        satisfied = tuple(each for each in self.satisfied if each != old)
        if character:
            drawer[key] = (arrival, character)
            satisfied += (character,) if character.satisfied else ()
        drawers = with_item(self.drawers, place, drawer)
        return replace(self, drawers=drawers, arrivals=self.arrivals + (old is None), satisfied=satisfied)


@dataclass(frozen=True)
class Turn:
    """One turn's bids and picks. A bid is None until it is in."""

    bids: tuple[Stakes | None, ...]
    number: int = 1
    left: frozenset[int] = frozenset()
    entries: int = 0  # how many moves have made or withdrawn a bid
    mended: frozenset[int] = frozenset()  # whose bid has changed since the reveal
    event: int | None = None  # whose event the leader chose
    placed: tuple[int, ...] = ()  # as the leader or the event has ordered them
    countries: tuple[str, ...] = ()  # as far as they are known, taken ones included
    taken: tuple[tuple[str, int | None], ...] = ()  # each card and who picked it; None for an ability
    chosen: int = 0  # how many players have picked or passed

    @property
    def ready(self) -> list[int]:
        return [seat for seat, bid in enumerate(self.bids) if bid is not None and seat not in self.left]

    @property
    def revealed(self) -> bool:
        return len(self.ready) + len(self.left) == len(self.bids)

    @property
    def mendable(self) -> bool:
        return self.revealed and not self.chosen

    def bid(self, seat: int) -> Stakes:
        """Asking before the reveal is a bug that could leak a bid, so it fails loudly."""
        assert self.revealed
        return self.bids[seat] or ()

    @property
    def events(self) -> list[int]:
        return [seat for seat in self.ready if has_event(self.bid(seat))]

    @property
    def event_undecided(self) -> bool:
        return len(self.events) > 1 and self.event is None and not self.placed

    @property
    def ranks(self) -> list[list[int]]:
        """The seats by their money, with equal ones together. An event makes all equal."""
        void = bool(self.events)
        money = {seat: 0 if void else worth(self.bid(seat)) for seat in self.ready}
        return [
            [s for s in self.ready if money[s] == amount]
            for amount in sorted(set(money.values()), reverse=True)
        ]

    @property
    def ties(self) -> list[list[int]]:
        """The groups that are still to be put in order."""
        waiting = ([seat for seat in rank if seat not in self.placed] for rank in self.ranks)
        return [group for group in waiting if len(group) > 1]

    @property
    def standing(self) -> list[int]:
        """The picking order, in which those who are still tied stand by seat."""
        turns = {seat: index for index, seat in enumerate(self.placed)}
        return [seat for rank in self.ranks for seat in sorted(rank, key=lambda s: turns.get(s, len(turns)))]

    @property
    def order(self) -> list[int] | None:
        return self.standing if self.revealed and not self.ties else None

    @property
    def chooser(self) -> int | None:
        order = self.order
        return order[self.chosen] if order else None

    @property
    def choosers_left(self) -> int:
        return len(self.bids) - len(self.left) - self.chosen

    @property
    def slots(self) -> dict[str, str | None]:
        """The turn's three cards, by keys that they keep to its end. None is a country nobody has named."""
        unnamed = [None] * (COUNTRIES_A_TURN - len(self.countries))
        return dict(zip("123", (*self.countries, *unnamed, LEADERSHIP), strict=True))

    @property
    def middle(self) -> list[str | None]:
        """The cards that remain."""
        gone = dict(self.taken)
        return [card for card in self.slots.values() if card not in gone]

    @property
    def may_pass(self) -> bool:
        return self.chooser is not None and len(self.middle) < self.choosers_left

    def country(self, name: str) -> str | None:
        return next((known for known in self.countries if fold(known) == fold(name)), None)


@dataclass(frozen=True)
class State:
    turn: Turn
    openings: tuple[Stakes | None, ...]
    leader: int = 0
    leader_named: bool = False
    characters: Characters = field(default_factory=Characters)
    changes: Series[tuple[int, str, PadLine]] = field(default_factory=Series)  # by seat and character
    shown: tuple[Show, ...] = ()  # the latest on each reader
    held_out: HoldOut | None = None
    acted: frozenset[int] = frozenset()  # seats with a move since the last pick or bid, that pick included
    finished: bool = False

    @property
    def phase(self) -> Phase:
        """Bids are taken while dealing too: the first of them, or the second country, ends it."""
        turn = self.turn
        if self.finished:
            return "finished"
        if turn.revealed:
            return "ordering" if turn.ties else "picking"
        return "bidding" if turn.ready or len(turn.countries) == COUNTRIES_A_TURN else "dealing"

    @property
    def opening_values(self) -> dict[int, int]:
        return {
            seat: worth(hand, EVENT_IN_OPENING)
            for seat, hand in enumerate(self.openings)
            if hand and seat not in self.turn.left
        }

    @property
    def all_hands_in(self) -> bool:
        return len(self.opening_values) + len(self.turn.left) == len(self.openings)

    @property
    def leader_is_open(self) -> bool:
        """The first seat stands in for whoever has the fewest coins."""
        return self.turn.number == 1 and not (self.leader_named or any(self.openings))

    @property
    def hands_due(self) -> list[int]:
        """Once one opening hand is in, the others are asked for, unless the table names its leader."""
        if self.phase != "dealing" or self.turn.number > 1 or self.leader_named or not any(self.openings):
            return []
        return [seat for seat, hand in enumerate(self.openings) if not hand and seat not in self.turn.left]

    @property
    def lowest_hands(self) -> tuple[int, ...]:
        values = self.opening_values
        return best_seats([-values.get(seat, 0) for seat in range(len(self.openings))], values)

    def held_by(self, seat: int) -> list[Character]:
        return [character for character in self.characters if character.seat == seat]

    def character(self, name: str) -> Character | None:
        return self.characters.get(name)

    def shown_on(self, reader: int | None) -> Show | None:
        return next((show for show in self.shown if show.seat == reader), None)
