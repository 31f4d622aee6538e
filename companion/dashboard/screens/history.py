"""Past matches with their pads and plots, the statistics, and what can be done to them."""

from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Footer, OptionList, Static

from companion.dashboard.dialogs.basic import Page, Sheet, ask, choose, confirm
from companion.dashboard.drawing import Rows
from companion.dashboard.pad_drawing import result_rows
from companion.dashboard.screens.sharing import share
from companion.dashboard.shell import AppScreen
from companion.exports.formats import FORMATS
from companion.exports.listings import history_line, statistics_lines
from companion.opening import rename_player
from companion.store.catalogue import Summary
from companion.store.statistics import statistics
from companion.store.stored_match import StoredMatch
from scoring.games import GAMES
from scoring.refusal import Refusal

_PAGE = 100


def _title(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


class HistoryScreen(AppScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("o", "open", "Open or correct"),
        Binding("s", "statistics", "Statistics"),
        Binding("b", "share", "Share"),
        Binding("d", "delete", "Delete"),
        Binding("n", "rename", "Rename"),
        Binding("pagedown", "scroll_pad(1)", show=False, priority=True),
        Binding("pageup", "scroll_pad(-1)", show=False, priority=True),
        Binding("escape", "app.go_home", "Back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._matches: list[Summary] = []
        self._stored: StoredMatch | None = None
        self._list, self._sheet = OptionList(compact=True), Sheet(self._draw)

    def compose(self) -> ComposeResult:
        yield Static("History", classes="heading")
        yield from (self._list, self._sheet, Footer(compact=True))

    def on_mount(self) -> None:
        self._load(_PAGE)

    def _load(self, count: int) -> None:
        with self.showing_refusals():
            self._matches, self._stored = self.shell.store.history(limit=count), None
        place = self._list.highlighted or 0
        self._list.set_options(
            [Text(history_line(m, _title), no_wrap=True, overflow="ellipsis") for m in self._matches]
        )
        self._list.highlighted = None
        self._list.highlighted = min(place, len(self._matches) - 1) if self._matches else None
        self._sheet.redraw()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        shown = len(self._matches)
        if (
            event.option_index == shown - 1
            and shown % _PAGE == 0
            and len(self.shell.store.history(limit=shown + 1)) > shown
        ):
            self._load(shown + _PAGE)
        self._stored = None
        with self.showing_refusals():
            self._stored = self.shell.store.load(self._matches[event.option_index].id)
        self._sheet.redraw()

    def _draw(self, width: int, height: int) -> Rows:
        if self._stored is None:
            return [] if self._matches else [Text(" No match is stored yet.")]
        return result_rows(self._stored.pad(), self._stored.progress(), width, height, self._sheet.dark)

    def action_scroll_pad(self, pages: int) -> None:
        self._sheet.scroll_pages(pages)

    def action_open(self) -> None:
        with self.showing_refusals():
            if self._stored:
                self.shell.open_stored(self._stored.id)

    def action_statistics(self) -> None:
        with self.showing_refusals():
            lines = [
                Text(f" {line}", "" if line.startswith(" ") else "bold")
                for line in statistics_lines(statistics(self.shell.store), _title)
            ]
            self.app.push_screen(Page("Statistics", lambda *_: lines))

    @work
    async def action_share(self) -> None:
        if (stored := self._stored) is None:
            return

        async def export(kind: str) -> str:
            return FORMATS[kind](stored)

        await share(self, f"{stored.match.game.name}-{stored.started.astimezone():%Y-%m-%d-%H%M}", export)

    @work
    async def action_delete(self) -> None:
        if (index := self._list.highlighted) is None:
            return
        match = self._matches[index]
        if await confirm(
            self, f"Delete this match for good?\n\n{history_line(match, _title).strip()}", "Delete"
        ):
            with self.showing_refusals():
                self.shell.store.delete(match.id)
            self._load(len(self._matches))

    @work
    async def action_rename(self) -> None:
        home, store = self.shell.home, self.shell.store
        with self.showing_refusals():
            old = await choose(self, "Rename whom?", [(name, name) for name in store.players()])
            if not old or not (new := await ask(self, f"What is {old} called from now on, in every match?")):
                return
            try:
                rename_player(home, store, old, new, merge=False)
            except Refusal as refusal:
                if refusal.code != "name-taken":
                    raise
                if await confirm(self, f"{new} has a history too. Are the two one person?", "Merge them"):
                    rename_player(home, store, old, new, merge=True)
            self._load(len(self._matches))
