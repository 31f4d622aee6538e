"""Starting a match: which game, and who sits where."""

from typing import Any, ClassVar

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Footer, Input, OptionList, Select, Static
from textual.widgets.option_list import Option

from companion.dashboard.dialogs.basic import ask, choose
from companion.dashboard.shell import AppScreen
from companion.decks.store import DeckStore
from companion.opening import create_match
from companion.seating import MOST_SEATS, SavedTable
from scoring import limits
from scoring.game import BUZZER_RULES, Game
from scoring.games import GAMES


class NewMatchScreen(AppScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2", "start", "Start"),
        Binding("tab", "app.focus_next", "Next field"),
        Binding("escape", "app.go_home", "Back"),
    ]

    def compose(self) -> ComposeResult:
        self._rules: list[str] = []
        table = SavedTable()
        with self.showing_refusals():
            table = SavedTable.load(self.shell.home)
        names = [*table.last_players, *[""] * MOST_SEATS][:MOST_SEATS]
        self._inputs = [Input(name, "empty", max_length=limits.NAME_LENGTH, compact=True) for name in names]
        yield Static("New match", classes="heading")
        with VerticalScroll(can_focus=False):
            with Horizontal(id="columns"):
                with Vertical():
                    yield Static("Game", classes="label")
                    yield OptionList(*map(_game_label, GAMES.values()), id="games", compact=True)
                    yield Static("Deck (only for card readers)", classes="label")
                    yield Select[str]([], prompt="the usual one", id="deck", compact=True)
                    yield Static("Who starts", classes="label")
                    yield Select[int]([], prompt="the first seat", id="starter", compact=True)
                with Vertical():
                    yield Static("Who sits where, clockwise", classes="label")
                    for place, field in enumerate(self._inputs):
                        with Horizontal(classes="seat"):
                            yield Static(_seat_label(table, place))
                            yield field
                            pick = Button("pick", name=str(place), classes="pick", compact=True)
                            pick.can_focus = False
                            yield pick
            yield Static("House rules (Enter or a click switches one)", classes="label")
            yield OptionList(id="rules", compact=True)
        yield Button("Start (F2, or Enter at an empty seat)", "primary", id="start", compact=True)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        games = self.query_one("#games", OptionList)
        games.highlighted = 0
        with self.showing_refusals():
            if last := self.shell.store.latest():
                games.highlighted = list(GAMES).index(last.game)

    @property
    def _game(self) -> type[Game[Any]]:
        return list(GAMES.values())[self.query_one("#games", OptionList).highlighted or 0]

    @on(OptionList.OptionHighlighted, "#games")
    def _offer_rules_and_decks(self) -> None:
        self._rules = []
        self._list_rules()
        with self.showing_refusals():
            stored = DeckStore(self.shell.home, self.shell.warn).decks(self._game.name)
            decks = [deck for deck in stored if not deck.is_empty]
            self.query_one("#deck", Select).set_options([(Text(deck.name), deck.name) for deck in decks])

    def _list_rules(self) -> None:
        self.query_one("#rules", OptionList).set_options(
            Option(Text(f"[{'✓' if name in self._rules else ' '}] {name}: {meaning}"), name)
            for name, meaning in {**self._game.house_rules, **BUZZER_RULES}.items()
        )

    @on(OptionList.OptionSelected, "#rules")
    def _switch_rule(self, event: OptionList.OptionSelected) -> None:
        self._rules = sorted({event.option_id or ""}.symmetric_difference(self._rules))
        self._list_rules()
        event.option_list.highlighted = event.option_index

    @on(OptionList.OptionSelected, "#games")
    def _to_the_seats(self) -> None:
        self._inputs[0].focus()

    def on_input_changed(self) -> None:
        seated = [
            (Text(field.value), place) for place, field in enumerate(self._inputs) if field.value.strip()
        ]
        self.query_one("#starter", Select).set_options(seated)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        later = self._inputs[self._inputs.index(event.input) + 1 :]
        if later and any(field.value.strip() for field in (event.input, *later)):
            later[0].focus()
        else:
            self.action_start()

    @on(Button.Pressed, ".pick")
    @work
    async def _pick_player(self, event: Button.Pressed) -> None:
        place = int(event.button.name or 0)
        with self.showing_refusals():
            known = [*self.shell.store.players(), f"Guest {place + 1}"]
            options: list[tuple[str, str | bool]] = [
                *((name, name) for name in known),
                ("Nobody", ""),
                ("Someone new…", True),
            ]
            choice = await choose(self, f"Who sits at seat {place + 1}?", options)
            name = await ask(self, "Their name") if choice is True else choice
            if isinstance(name, str):
                self._inputs[place].value = name

    @on(Button.Pressed, "#start")
    def action_start(self) -> None:
        seated = [field.value.strip() for field in self._inputs]
        deck, starter = (
            self.query_one("#deck", Select).selection,
            self.query_one("#starter", Select).selection,
        )
        with self.showing_refusals():
            stored = create_match(self.shell.home, self._game, seated, self._rules, deck, starter or 0)
            self.shell.show_table(self.shell.application.open(stored))


def _game_label(game: type[Game[Any]]) -> Text:
    return Text.assemble(
        game.title, (f"  {game.player_counts[0]} to {game.player_counts[-1]} players", "italic")
    )


def _seat_label(table: SavedTable, place: int) -> Text:
    seat = table.seats[place] if place < len(table.seats) else None
    devices = ("b" if seat and seat.button else "") + ("r" if seat and seat.reader else "")
    return Text.assemble(f"Seat {place + 1} ", (devices, "dim"))
