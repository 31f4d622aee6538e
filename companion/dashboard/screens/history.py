"""Past plays with their pads and plots, a search among them, and what can be done to them."""

import re
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, OptionList, Static

from companion.dashboard.dialogs.basic import Sheet, ask, choose, confirm
from companion.dashboard.drawing import Rows, wrapped
from companion.dashboard.result_drawing import result_rows
from companion.dashboard.screens.history_files import move_files, offer_backup
from companion.dashboard.screens.sharing import share
from companion.dashboard.screens.statistics import StatisticsPage
from companion.dashboard.shell import AppScreen
from companion.dashboard.widgets.footer import KeyFooter
from companion.exports.formats import FORMATS
from companion.exports.listings import history_line
from companion.exports.text import play_lines
from companion.renaming import rename_player
from companion.store.past_play import PastPlay
from companion.store.selection import Selection, player_names
from companion.store.summary import Summary
from scoring.refusal import Refusal
from scoring.words import fold, plural

_PAGE = 100


class HistoryScreen(AppScreen):
    AUTO_FOCUS = "OptionList"
    DEFAULT_CSS = """
    HistoryScreen #top { height: 1; background: $panel; }
    HistoryScreen #top Static { width: auto; }
    HistoryScreen #top Input { width: 1fr; }
    HistoryScreen OptionList { height: 30%; margin-bottom: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    HistoryScreen Sheet { height: 1fr; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "search", "Search"),
        Binding("o", "open", "Open"),
        Binding("s", "statistics", "Statistics"),
        Binding("b", "share", "Share"),
        Binding("d", "delete", "Delete"),
        Binding("n", "rename", "Rename"),
        Binding("f", "files", "Files"),
        Binding("down", "leave_search", show=False),
        Binding("pagedown", "scroll_pad(1)", show=False, priority=True),
        Binding("pageup", "scroll_pad(-1)", show=False, priority=True),
        Binding("escape", "back", "Back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._plays: list[Summary] = []
        self._found: list[Summary] = []
        self._shown: PastPlay | None = None
        self._heading = Static(classes="heading")
        self._search = Input(
            placeholder=" press / to search by game, player or place", compact=True, max_length=100
        )
        self._list, self._sheet = OptionList(compact=True), Sheet(self._draw)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._heading, self._search, id="top")
        yield from (self._list, self._sheet, KeyFooter())

    def on_mount(self) -> None:
        self._load()
        if not self._plays:
            self._offer_backup()

    def _load(self) -> None:
        with self.showing_refusals():
            self._plays = self.shell.store.history()
        self._narrow(self._list.highlighted or 0)

    def _narrow(self, place: int = 0) -> None:
        self._found, self._shown = Selection(words=self._search.value).among(self._plays), None
        some = f"{len(self._found)} of " if len(self._found) < len(self._plays) else ""
        self._heading.update(f"History: {some}{plural(len(self._plays), 'play')}")
        self._list.clear_options()
        self._list_up_to(place + _PAGE)
        self._list.highlighted = None
        self._list.highlighted = min(place, len(self._found) - 1) if self._found else None
        self._sheet.redraw()

    def _list_up_to(self, count: int) -> None:
        more = self._found[self._list.option_count : count]
        self._list.add_options(Text(history_line(play), no_wrap=True, overflow="ellipsis") for play in more)

    def _highlighted(self) -> Summary | None:
        return None if self._list.highlighted is None else self._found[self._list.highlighted]

    def on_input_changed(self) -> None:
        self._narrow()

    def on_input_submitted(self) -> None:
        self._list.focus()

    def on_option_list_option_highlighted(self) -> None:
        if self._list.highlighted == self._list.option_count - 1:
            self._list_up_to(self._list.option_count + _PAGE)
        self._shown = None
        with self.showing_refusals():
            if play := self._highlighted():
                self._shown = self.shell.store.view(str(play.number))
        self._sheet.redraw()

    def _draw(self, width: int, height: int) -> Rows:
        if not self._found:
            return [Text(" No play fits." if self._plays else " No match is stored yet. f imports plays.")]
        if (play := self._shown) is None:
            return []
        remark = f"Read-only: {play.read_only}" if play.read_only and not play.summary.source else ""
        rows = wrapped(Text(remark, "italic"), width) if remark else []
        if play.stored:
            return rows + result_rows(play.pad, play.progress, width, height - len(rows), self._sheet.dark)
        title, *lines = filter(None, play_lines(play))
        return [
            *rows,
            Text(f" {title}", "bold"),
            *(row for line in lines for row in wrapped(f" {line}", width)),
        ]

    def action_search(self) -> None:
        self._search.focus()

    def action_leave_search(self) -> None:
        self._list.focus()

    def action_back(self) -> None:
        if self._search.value or self._search.has_focus:
            self._search.value = ""
            self._list.focus()
        else:
            self.shell.go_home()

    def action_scroll_pad(self, pages: int) -> None:
        self._sheet.scroll_pages(pages)

    def action_open(self) -> None:
        with self.showing_refusals():
            if play := self._highlighted():
                self.shell.open_stored(str(play.number))

    def action_statistics(self) -> None:
        self.app.push_screen(StatisticsPage(self._plays, Selection(words=self._search.value.strip())))

    @work
    async def action_share(self) -> None:
        if (play := self._shown) is None:
            return

        async def export(kind: str) -> str:
            return FORMATS[kind](play)

        name = f"{fold(play.summary.title)[:40]} {play.summary.when.replace(':', '')}"
        await share(self, re.sub(r"\W+", "-", name).strip("-"), export)

    @work
    async def action_delete(self) -> None:
        if (play := self._highlighted()) is None:
            return
        if await confirm(self, f"Delete this match for good?\n\n{history_line(play).strip()}", "Delete"):
            with self.showing_refusals():
                self.shell.store.delete(play.id)
            self._load()

    @work
    async def action_rename(self) -> None:
        home, store = self.shell.home, self.shell.store
        with self.showing_refusals():
            old = await choose(self, "Rename whom?", [(name, name) for name in player_names(self._plays)])
            if not old or not (new := await ask(self, f"What is {old} called from now on, in every match?")):
                return
            try:
                rename_player(home, store, old, new, merge=False)
            except Refusal as refusal:
                if refusal.code != "name-taken":
                    raise
                if await confirm(self, f"{new} has a history too. Are the two one person?", "Merge them"):
                    rename_player(home, store, old, new, merge=True)
            self._load()

    @work
    async def action_files(self) -> None:
        await move_files(self, self._heading.update)
        self._load()

    @work
    async def _offer_backup(self) -> None:
        if await offer_backup(self, self._heading.update):
            self._load()
