"""Starting a match: which game, who sits where, and by what rules."""

from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Button, Input, OptionList, Select, Static
from textual.widgets.option_list import Option

from companion import library
from companion.dashboard.canvas import KeyFooter
from companion.dashboard.forms import GameForm, PlayerRow, labelled
from companion.dashboard.new_title import ask_how_it_is_played
from companion.dashboard.screens.find_game import FindGameScreen
from companion.dashboard.shell import AppScreen
from companion.decks.store import DeckStore
from companion.home.seating import MOST_SEATS, SavedTable
from companion.library import Playable
from companion.new_matches import create_match
from scoring import limits
from scoring.game import LOWEST_WINS
from scoring.text import fold, rule_in_words


class NewMatchScreen(FindGameScreen):
    heading = "New match: which game?"

    def form_for(self, game: Playable) -> AppScreen:
        return SeatingScreen(game, NewMatchScreen)

    async def ask_about_new(self, game: Playable) -> Playable | None:
        return await ask_how_it_is_played(self, game)


class SeatingScreen(GameForm):
    DEFAULT_CSS = "SeatingScreen #rules { height: auto; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f2", "start", "Start", key_display="F2")]

    def compose(self) -> ComposeResult:
        game, table = self.game, self.saved_table()
        self._rules, self._arrived, self._wired = set(game.rules), set[str](), len(table.seats)
        self._offered: dict[str, str] = {}
        decks: list[str] = []
        with self.showing_refusals():
            chosen = library.game_named(self.shell.home, game.game)
            self._offered = {**chosen.offered_rules()}
            stored = DeckStore(self.shell.home, self.shell.warn).decks(chosen) if chosen.box.census else []
            decks = [deck.name for deck in stored if not deck.is_empty]
        names = [*table.last_players, *[""] * limits.PLAYERS][: limits.PLAYERS]
        self._seats = [
            PlayerRow(self, place, f"Seat {place + 1:<2}", name, Static(_devices(table, place)))
            for place, name in enumerate(names)
        ]
        self._play_to = Input(str(game.play_to or ""), "when you like", compact=True)
        self._starter = Select[int]([], prompt="the first seat", compact=True)
        self._deck = Select([(Text(name), name) for name in decks], prompt="the usual one", compact=True)
        yield Static(Text(f"New match: {game.title}, for {game.player_counts}"), classes="heading")
        with VerticalScroll(can_focus=False):
            with Horizontal(id="columns"):
                with Vertical(id="players"):
                    yield Static("Who sits where, clockwise", classes="label")
                    yield from self._seats
                with Vertical(id="details"):
                    if game.is_plain:
                        del self._offered[LOWEST_WINS]
                        yield from labelled("Who wins", self.who_wins)
                        yield from labelled("Ends at this score", self._play_to)
                    else:
                        yield from labelled("Who starts", self._starter)
                    if decks:
                        yield from labelled("Deck, for readers and photographs", self._deck)
                    yield from self.place_and_note()
            if self._offered:
                rules = OptionList(*map(self._rule_line, self._offered), id="rules", compact=True)
                yield from labelled("House rules (Enter or a click switches one)", rules)
        yield Button("Start (F2, or Enter at an empty seat)", "primary", id="done", compact=True)
        yield KeyFooter()

    def on_mount(self) -> None:
        self.on_phones_changed()
        self.on_input_changed()

    def on_phones_changed(self) -> None:
        """Whoever gives their name on a phone gets the next empty seat, once."""
        phones = self.shell.application.phones
        for place in phones.status.places if phones else ():
            if place.awake and place.name not in self._arrived:
                self._arrived.add(place.name)
                empty = [seat for seat in self._seats if not seat.player]
                if empty and all(fold(seat.player) != fold(place.name) for seat in self._seats):
                    empty[0].field.value = place.name

    def _rule_line(self, name: str) -> Option:
        mark = "✓" if name in self._rules else " "
        return Option(Text(f"[{mark}] {rule_in_words(name)}: {self._offered[name]}"), name)

    @on(OptionList.OptionSelected, "#rules")
    def _switch_rule(self, event: OptionList.OptionSelected) -> None:
        self._rules ^= {name := event.option_id or ""}
        event.option_list.replace_option_prompt(name, self._rule_line(name).prompt)

    def on_input_changed(self) -> None:
        """Beyond the usual eight seats, one more is shown than is taken."""
        seated = [(Text(seat.player), place) for place, seat in enumerate(self._seats) if seat.player]
        taken = seated[-1][1] + 1 if seated else 0
        for place, seat in enumerate(self._seats):
            seat.display = place < max(self._wired, taken, min(self.game.most, max(MOST_SEATS, taken + 1)))
        if self._starter.is_attached:
            starter = self._starter.selection
            self._starter.set_options(seated)
            if starter is not None and self._seats[starter].player:
                self._starter.value = starter

    def on_input_submitted(self, event: Input.Submitted) -> None:
        shown = [seat.field for seat in self._seats if seat.display]
        later = shown[shown.index(event.input) + 1 :] if event.input in shown else []
        if later and any(field.value.strip() for field in (event.input, *later)):
            later[0].focus()
        elif event.input in (self._play_to, self.location):
            self.focus_next()
        else:
            self.action_start()

    @on(Button.Pressed, "#done")
    def action_start(self) -> None:
        game, home, seated = self.game, self.shell.home, [seat.player for seat in self._seats]
        names = [fold(name) for name in seated]
        if twins := [place for place, name in enumerate(names) if name and name in names[:place]]:
            self._seats[twins[0]].field.focus()  # the refusal is about to name it
        with self.showing_refusals():
            rules, play_to = tuple(self._rules), library.score_to_play_to(self._play_to.value)
            if game.is_plain:
                rules = library.rules_where(rules, bool(self.who_wins.selection))
            stored = create_match(
                home,
                library.game_named(home, game.game),
                seated,
                sorted(rules),
                self._deck.selection,
                self._starter.selection or 0,
                game.title if game.is_plain else "",
                play_to,
            )
            stored.describe(self.location.value, self.note.value)
            self.app.clear_notifications()  # a refusal that is mended would cover the match's offers
            self.shell.show_table(self.shell.application.open(stored))


def _devices(table: SavedTable, place: int) -> Text:
    seats = [
        " ".join(word for word, device in (("button", seat.button), ("reader", seat.reader)) if device)
        for seat in table.seats
    ]
    own = seats[place] if place < len(seats) else ""
    return Text(own.ljust(max(map(len, seats), default=0)), "dim")
