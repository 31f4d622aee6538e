"""The first screen: resume, rematch, start, or set things up."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import OptionList

from companion.colours import SEATS
from companion.dashboard import big_text
from companion.dashboard.canvas import KeyFooter
from companion.dashboard.dialogs import Drawing, Page, choose
from companion.dashboard.drawing import Rows, cell
from companion.dashboard.screens.devices import EnrolScreen, SetupScreen
from companion.dashboard.screens.history import HistoryScreen
from companion.dashboard.screens.log_result import LogResultScreen
from companion.dashboard.screens.new_match import NewMatchScreen
from companion.dashboard.shell import AppScreen
from companion.decks.store import DeckStore
from companion.history.summary import Summary
from companion.home.seating import SavedTable
from companion.home.shelf import Shelf
from companion.new_matches import latest_unfinished

_PHOTOGRAPHS = (
    "",
    "One photograph counts a whole hand, with cards straight from the box.",
    "",
    "1. Start a match with phones.",
    "2. On a phone, touch Menu and then Teach the cards, and show it each face once.",
    "3. Wherever cards are asked for, a phone offers its camera.",
)


def _describe(match: Summary) -> str:
    return f"{match.title} with {', '.join(match.players)}"


class HomeScreen(AppScreen):
    DEFAULT_CSS = """
    HomeScreen Drawing { height: 8; }
    HomeScreen Center OptionList {
        width: 70; max-width: 100%; height: auto; padding: 1 2; text-wrap: nowrap; text-overflow: ellipsis;
    }
    """

    def compose(self) -> ComposeResult:
        self._choices = self._offer()
        yield Drawing(self._title)
        with Center():
            yield OptionList(*self._labels())
        yield KeyFooter()

    def on_phones_changed(self) -> None:
        options = self.query_one(OptionList)
        self._choices, highlighted = self._offer(), options.highlighted
        options.set_options(self._labels()).highlighted = highlighted

    def _labels(self) -> list[Text]:
        return [Text(label, no_wrap=True, overflow="ellipsis") for label, _ in self._choices]

    def _title(self, width: int, _: int) -> Rows:
        rows = big_text.big("Table Companion", width - 2, 2) or ["Table Companion"]
        ink = SEATS[0].ink(self.app.current_theme.dark)
        return [
            Text(),
            *(cell(row, width, "center", ink) for row in rows),
            cell("referee and score pad", width, "center"),
        ]

    def _offer(self) -> list[tuple[str, Callable[[], object]]]:
        shell = self.shell
        choices: list[tuple[str, Callable[[], object]]] = []
        with self.showing_refusals():
            if unfinished := latest_unfinished(shell.store):
                choices.append((f"Resume {_describe(unfinished)}", partial(shell.open_stored, unfinished.id)))
            if last := shell.store.latest():
                choices.append(
                    (f"Rematch: {_describe(last)}", lambda: shell.rematch(shell.store.load(last.id)))
                )
        return [
            *choices,
            ("New match", self._new_match),
            (f"Phones: {'on, show the code' if shell.application.phones else 'off'}", shell.action_phones),
            ("History and statistics", self._history),
            ("Log a result, with no pad", lambda: shell.visit(LogResultScreen())),
            ("Set up buttons and readers", self._setup),
            ("Enrol a deck's NFC stickers", self._enrol),
            ("Count cards from photographs", self._explain_photographs),
            ("Quit", shell.exit),
        ]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        with self.showing_refusals():
            self._choices[event.option_index][1]()

    def _explain_photographs(self) -> None:
        self.app.push_screen(Page.of_prose("Count cards from photographs", _PHOTOGRAPHS))

    def _new_match(self) -> None:

        self.shell.visit(NewMatchScreen())

    def _history(self) -> None:

        self.shell.visit(HistoryScreen())

    def _setup(self) -> None:

        self.shell.visit(SetupScreen(SavedTable.load(self.shell.home)))

    @work
    async def _enrol(self) -> None:

        with self.showing_refusals():
            deck_store = DeckStore(self.shell.home, self.shell.warn)
            readers = SavedTable.load(self.shell.home).readers
            games = [(game.title, game) for game in Shelf(self.shell.home).playable() if game.box.census]
            if game := await choose(self, "Which game's cards?", games):
                self.shell.visit(EnrolScreen(deck_store, deck_store.usual(game), readers))
