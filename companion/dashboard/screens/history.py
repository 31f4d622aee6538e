"""Past plays: the list with its pads, the statistics, and importing and backing up."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import ClassVar, cast

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, OptionList, Static

from companion.dashboard.blocks.pad import result_rows
from companion.dashboard.canvas import KeyFooter
from companion.dashboard.dialogs import Dialog, Drawing, ask, choose, confirm
from companion.dashboard.drawing import Rows, wrapped
from companion.dashboard.screens.importing import Status, import_file, take_back
from companion.dashboard.screens.sharing import share
from companion.dashboard.shell import AppScreen, Shell
from companion.history.exporting import FORMATS
from companion.history.formats.backup import write_backup
from companion.history.formats.spreadsheet.export import plays_csv
from companion.history.formats.statistics import statistics_lines
from companion.history.formats.text import history_line, play_lines
from companion.history.formats.web_pages import statistics_page
from companion.history.matches import PastPlay
from companion.history.statistics import Selection, Statistics
from companion.history.store import rename_player
from companion.history.summary import Summary, locations, player_names, titles
from companion.home.files import typed_path, write_new
from scoring.text import Refusal, fold, plural

_PAGE = 100


class HistoryScreen(AppScreen):
    AUTO_FOCUS = "OptionList"
    DEFAULT_CSS = """
    HistoryScreen #top { height: 1; background: $panel; }
    HistoryScreen #top Static { width: auto; }
    HistoryScreen #top Input { width: 1fr; }
    HistoryScreen OptionList { height: 30%; margin-bottom: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    HistoryScreen Drawing { height: 1fr; }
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
        self._list, self._drawing = OptionList(compact=True), Drawing(self._draw)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._heading, self._search, id="top")
        yield from (self._list, self._drawing, KeyFooter())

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
        self._drawing.redraw()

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
        self._drawing.redraw()

    def _draw(self, width: int, height: int) -> Rows:
        if not self._found:
            return [Text(" No play fits." if self._plays else " No match is stored yet. f imports plays.")]
        if (play := self._shown) is None:
            return []
        remark = f"Read-only: {play.read_only}" if play.read_only and not play.summary.source else ""
        rows = wrapped(Text(remark, "italic"), width) if remark else []
        if play.stored:
            room, dark = height - len(rows), self._drawing.dark
            return rows + result_rows(play.pad, play.progress, width, room, dark, play.round_word)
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
        self._drawing.scroll_pages(pages)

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


_DATE_KEYS = "1234567890-"


class StatisticsPage(Dialog[None]):
    DEFAULT_CSS = """
    StatisticsPage Drawing { height: 1fr; background: $background; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("g", "game", "Game"),
        Binding("p", "player", "Player and form"),
        Binding("d", "dates", "Dates"),
        Binding("l", "location", "Location"),
        Binding("w", "save", "Save as web page"),
        Binding("up", "scroll_rows(-1)", show=False),
        Binding("down", "scroll_rows(1)", show=False),
        Binding("pageup", "scroll_pages(-1)", show=False),
        Binding("pagedown", "scroll_pages(1)", show=False),
        Binding("escape", "cancel", "Back"),
    ]

    def __init__(self, plays: list[Summary], selection: Selection) -> None:
        super().__init__()
        self._plays, self._statistics = plays, Statistics(plays, selection)
        self._rows_by_width: dict[int, Rows] = {}
        self._drawing = Drawing(self._draw)

    def compose(self) -> ComposeResult:
        yield from (Static("Statistics", classes="heading"), self._drawing, KeyFooter())

    def _draw(self, width: int, _: int) -> Rows:
        if width not in self._rows_by_width:
            lines = statistics_lines(self._statistics, width - 1, "g shows one game in full.")
            rows = [Text(f" {line}", "" if line.startswith(" ") else "bold") for line in lines]
            self._rows_by_width = {width: rows}
        return self._rows_by_width[width]

    def _select(self, **change: str) -> None:
        try:
            self._statistics = Statistics(self._plays, replace(self._statistics.selection, **change))
        except Refusal as refusal:
            cast(Shell, self.app).alert(refusal.message)
            return
        self._rows_by_width = {}
        self._drawing.scroll_to_top()

    def action_scroll_rows(self, rows: int) -> None:
        self._drawing.scroll_rows(rows)

    def action_scroll_pages(self, pages: int) -> None:
        self._drawing.scroll_pages(pages)

    @work
    async def action_game(self) -> None:
        options = [("All games", ""), *((title, title) for title in titles(self._plays))]
        if (game := await choose(self, "Which game?", options)) is not None:
            self._select(game=game, words="")

    @work
    async def action_player(self) -> None:
        options = [("Everyone", ""), *((name, name) for name in player_names(self._plays))]
        if (player := await choose(self, "Whose plays?", options)) is not None:
            self._select(player=player, words="")

    @work
    async def action_location(self) -> None:
        options = [("Anywhere", ""), *((place, place) for place in locations(self._plays))]
        if (location := await choose(self, "Played where?", options)) is not None:
            self._select(location=location, words="")

    @work
    async def action_dates(self) -> None:
        now = self._statistics.selection
        since = await ask(
            self, "From when? 2026, 2026-12 or 2026-12-25; empty for the start", now.since, _DATE_KEYS
        )
        if since is not None:
            until = await ask(self, "Until the end of when? Empty for today", now.until, _DATE_KEYS)
            if until is not None:
                self._select(since=since, until=until)

    @work
    async def action_save(self) -> None:
        if typed := await ask(self, "Save as", str(Path.home() / f"statistics-{date.today()}.html")):
            try:
                write_new(typed_path(typed), statistics_page(self._statistics))
                self.notify(f"Saved {typed}", markup=False)
            except Refusal as refusal:
                cast(Shell, self.app).alert(refusal.message)


_CHOICES = (
    ("Import plays (spreadsheet, BG Stats, BoardGameGeek, backup)", "import"),
    ("Check a spreadsheet's columns, and then import it", "check"),
    ("Take back the last import", "undo"),
    ("Back up everything to one file", "zip"),
    ("Save every play as a spreadsheet (CSV)", "csv"),
)


async def move_files(screen: AppScreen, status: Status) -> None:
    shell, choice = screen.shell, await choose(screen, "Files", _CHOICES)
    with screen.showing_refusals():
        if choice in ("import", "check"):
            if typed := await ask(screen, "Import which file? Type its path, or drag it here."):
                await import_file(screen, typed_path(typed), status, must_ask=choice == "check")
        elif choice == "undo":
            await take_back(screen)
        elif choice:
            suggestion = Path.home() / f"table-companion-{date.today()}.{choice}"
            if typed := await ask(screen, "Save as", str(suggestion)):
                if choice == "zip":
                    write_backup(shell.home, shell.store, typed_path(typed))
                else:
                    write_new(typed_path(typed), plays_csv(reversed(shell.store.history())))
                screen.notify(f"Saved {typed}", markup=False)


async def offer_backup(screen: AppScreen, status: Status) -> bool:
    """If the history is lost. Returns whether an import was tried."""
    database = screen.shell.store.database
    if (latest := database.backups.latest()) is None or not database.is_lost:
        return False
    question = f"The history is empty or gone. Bring back the latest backup?\n\n{latest.name}"
    if not await confirm(screen, question, "Bring it back"):
        return False
    with screen.showing_refusals():
        await import_file(screen, latest, status)
    return True
