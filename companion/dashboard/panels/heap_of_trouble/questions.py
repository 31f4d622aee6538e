"""What the panel asks in dialogs. Each answer becomes a line of notation, for the game to judge."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import count

from companion.dashboard.panels.base import Panel
from companion.dashboard.screens.dialogs import ask, choose
from scoring.games.heap_of_trouble.cards import COINS, EVENT, NOTHING
from scoring.games.heap_of_trouble.moves import Discard, EventCounts, Give, Leader, Satisfy, Unsatisfy
from scoring.games.heap_of_trouble.state import Character, State
from scoring.notation import Line

CARD_KEYS = {**{coins: coins for coins in COINS}, "5": EVENT, "0": NOTHING}


class Questions:
    def __init__(self, panel: Panel, deck_countries: Callable[[], Awaitable[Sequence[str]]]) -> None:
        self._panel, self._deck_countries = panel, deck_countries
        self._players = panel.snapshot.game.players

    @property
    def _state(self) -> State:
        state: State = self._panel.snapshot.state
        return state

    async def countries(self) -> None:
        if (first := await self._country("Which is the first country?")) and (
            second := await self._country("Which is the second country?", besides=first)
        ):
            self._enter("reveal", None, first, second)

    async def pick(self, seat: int, cards: Sequence[str | None]) -> None:
        named: list[str] = []
        for card in cards:
            title = f"Which {'other ' * bool(named)}country does {self._players[seat]} take?"
            if not (name := card or await self._country(title, *named[-1:])):
                return
            named.append(name)
        self._enter("pick", seat, *named)

    async def openings(self) -> None:
        for seat in self._players.seats:
            title = f"{self._players[seat]}'s five cards, such as 31125: the coins of each, or 5 for an event"
            if not (keys := await ask(self._panel, title, keypad="1235")):
                return
            self._enter("opening", seat, *_cards(keys))

    async def mend(self) -> None:
        if (seat := await self._panel.choose_seat("Whose bid is wrong?")) is None:
            return
        title = f"{self._players[seat]}'s whole bid: the coins of each card, 5 for an event, or 0 for Nothing"
        if keys := await ask(self._panel, title, keypad="".join(CARD_KEYS), secret=True):
            self._enter("bid", seat, *_cards(keys))

    async def event(self) -> None:
        if (
            seat := await self._panel.choose_seat("Whose event counts?", self._state.turn.events)
        ) is not None:
            self._panel.play(EventCounts(seat=seat))

    async def leader(self) -> None:
        if (seat := await self._panel.choose_seat("Who leads?")) is not None:
            self._panel.play(Leader(seat=seat))

    async def satisfy(self) -> None:
        newest_first = (each for each in reversed(self._state.characters) if not each.satisfied)
        options = [(self._label(each), each) for each in newest_first]
        if character := await choose(self._panel, "Who gets an item that they like?", options):
            self._panel.play(Satisfy(seat=character.seat, country=character.name))

    async def ability(self) -> None:
        options: list[tuple[str, Callable[[], Awaitable[None]]]] = [
            *((self._label(each), partial(self.character, each.name)) for each in self._state.characters),
            ("A new character", self._give),
            ("A new leader", self.leader),
        ]
        if follow_up := await choose(self._panel, "What does the ability or event change?", options):
            await follow_up()

    async def character(self, name: str) -> None:
        if (held := self._state.character(name)) is None:
            return
        change = ("It loses its item", Unsatisfy) if held.satisfied else ("It is satisfied", Satisfy)
        others = (seat for seat in self._players.seats if seat != held.seat)
        options = [
            (change[0], change[1](seat=held.seat, country=name)),
            *((f"It goes to {self._players[seat]}", Give(seat=seat, country=name)) for seat in others),
            ("It is discarded", Discard(country=name)),
        ]
        if move := await choose(self._panel, self._label(held), options):
            self._panel.play(move)

    async def _give(self) -> None:
        name = await self._country("Which country?")
        if name and (seat := await self._panel.choose_seat(f"Who gets {name}?")) is not None:
            self._enter("give", seat, name)

    async def _country(self, title: str, besides: str = "") -> str | None:
        """From the deck's countries, if it has any, or else typed."""
        state = self._state
        free = [
            name for name in await self._deck_countries() if name != besides and not state.character(name)
        ]
        if free:
            options = [*((name, name) for name in free), ("Another one: type its name", "")]
            if (name := await choose(self._panel, title, options)) != "":
                return name
        numbered = (f"Country {number}" for number in count(1))
        stand_in = next(name for name in numbered if name != besides and not state.character(name))
        typed = await ask(self._panel, f"{title} Enter alone calls it {stand_in}.")
        return stand_in if typed == "" else typed

    def _label(self, character: Character) -> str:
        return f"{character.name}, with {self._players[character.seat]}"

    def _enter(self, verb: str, seat: int | None, *items: str) -> None:
        self._panel.enter(str(Line(verb, None if seat is None else self._players[seat], items)))


def _cards(keys: str) -> list[str]:
    return [CARD_KEYS.get(key, key) for key in keys if key not in " ,+"]
