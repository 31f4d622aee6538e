"""The first screen: resume, rematch, start, or set things up."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Center
from textual.widgets import Footer, OptionList

from companion.dashboard import big_text
from companion.dashboard.drawing import Rows, cell
from companion.dashboard.screens.base import AppScreen
from companion.dashboard.screens.dialogs import Sheet
from companion.dashboard.seats import SEATS
from companion.store.store import Summary
from scoring.games import find_game


def _describe(match: Summary) -> str:
    return f"{find_game(match.game).title} with {', '.join(match.players)}"


class HomeScreen(AppScreen):
    def compose(self) -> ComposeResult:
        self._choices = self._offer()
        yield Sheet(self._title)
        with Center():
            yield OptionList(*(Text(label, no_wrap=True, overflow="ellipsis") for label, _ in self._choices))
        yield Footer(compact=True)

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
            if unfinished := shell.store.latest(unfinished=True):
                choices.append((f"Resume {_describe(unfinished)}", partial(shell.open_stored, unfinished.id)))
            if last := shell.store.latest():
                choices.append(
                    (f"Rematch: {_describe(last)}", lambda: shell.rematch(shell.store.load(last.id)))
                )
        return [
            *choices,
            ("New match", partial(shell.visit, "new_match")),
            ("History and statistics", partial(shell.visit, "history")),
            ("Set up buttons and readers", partial(shell.visit, "setup")),
            ("Enrol a deck's stickers", partial(shell.visit, "enrol")),
            ("Quit", shell.exit),
        ]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        with self.showing_refusals():
            self._choices[event.option_index][1]()
