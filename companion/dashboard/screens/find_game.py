"""Finding a game by typing its name, to play it or to log its result."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList, Static

from companion import library
from companion.dashboard.canvas import KeyFooter
from companion.dashboard.dialogs import ask
from companion.dashboard.offer_dialogs import answer_fields
from companion.dashboard.shell import AppScreen
from companion.history.summary import Summary
from companion.home.shelf import Shelf, make_game
from companion.library import Playable
from scoring import limits
from scoring.game import Game
from scoring.text import Refusal, fold
from scoring.views import Field

_MOST_LISTED = 200
_Line = tuple[Text, Callable[[], Awaitable[None]]]


class FindGameScreen(AppScreen):
    DEFAULT_CSS = """
    FindGameScreen > Input { margin: 1 1; background: $boost; }
    FindGameScreen > OptionList { height: 1fr; margin: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }
    FindGameScreen > OptionList > .option-list--option-highlighted {
        background: $primary; color: $text; text-style: bold;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "in_list('cursor_down')", "Another", key_display="↑↓", priority=True),
        Binding("up", "in_list('cursor_up')", show=False, priority=True),
        Binding("pagedown", "in_list('page_down')", show=False, priority=True),
        Binding("pageup", "in_list('page_up')", show=False, priority=True),
        Binding("enter", "in_list('select')", "Choose", key_display="Enter", priority=True),
        Binding("escape", "app.go_home", "Back", key_display="Esc"),
    ]
    heading: ClassVar[str]

    def form_for(self, game: Playable) -> AppScreen:
        raise NotImplementedError

    async def ask_about_new(self, game: Playable) -> Playable | None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        self._list = OptionList(compact=True)
        self._list.can_focus = False
        yield Static(self.heading, classes="heading")
        yield Input(placeholder="Type any game's name", max_length=limits.NAME_LENGTH, compact=True)
        yield from (self._list, KeyFooter())

    def on_mount(self) -> None:
        plays: list[Summary] = []
        with self.showing_refusals():
            plays = self.shell.store.history()
        self._shelf = Shelf(self.shell.home)
        self._games = library.playables(self.shell.home, plays)
        self._broken = [each for each in self._shelf.games() if each.game is None]
        self._offer("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._offer(event.value.strip())

    def _offer(self, typed: str) -> None:
        found = library.found_by(typed, self._games)[:_MOST_LISTED]
        self._lines: list[_Line] = [
            (_line(game.title, _facts(game)), partial(self._go, game)) for game in found
        ]
        self._lines += [
            (_line(each.name, "its file has a mistake"), partial(self._explain, each.problem))
            for each in self._broken
            if fold(typed) in fold(each.name.replace("-", " "))
        ]
        if not library.titled(typed, self._games):
            label = f"New: {typed}" if typed else "Another game…"
            self._lines.append((_line(label, "on a plain score pad"), partial(self._go_by_title, typed)))
        if not (typed and found):
            self._lines.append((_line("Make a game of your own…", "with rows to fill in"), self._make))
        self._list.set_options(label for label, _ in self._lines).highlighted = 0

    async def action_in_list(self, action: str) -> None:
        await self._list.run_action(action)

    @work
    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        await self._lines[event.option_index][1]()

    async def _go(self, game: Playable | None) -> None:
        if game:
            self.shell.visit(self.form_for(game))

    async def _explain(self, problem: str) -> None:
        self.shell.alert(problem)

    async def _go_by_title(self, typed: str) -> None:
        if title := typed or await ask(self, "What is the game called?"):
            known = library.titled(title, self._games)
            await self._go(known or await self.ask_about_new(library.new_title(title)))

    async def _make(self) -> None:
        async def attempt(answers: tuple[str, ...]) -> type[Game[Any]] | Field | Refusal:
            try:
                return make_game(self._shelf, answers)
            except Refusal as refusal:
                return refusal

        if isinstance(game := await answer_fields(self, attempt), type):
            path = self._shelf.path_for(game.name)
            self.notify(f"It is kept as {path}, where you can add to it.", markup=False)
            await self._go(library.playable(game))


def _line(title: str, facts: str) -> Text:
    return Text.assemble(f" {title:<28}  ", (facts, "italic"))


def _facts(game: Playable) -> str:
    if not game.is_plain:
        return game.player_counts
    ending = f", ends at {game.play_to}" if game.play_to else ""
    return f"plain pad: {'highest' if game.highest_wins else 'lowest'} wins{ending}"
