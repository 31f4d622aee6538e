"""The match screen: it shows the table's snapshots, and hands it keys, clicks and lines."""

import copy
from asyncio import wrap_future
from collections import deque
from collections.abc import Sequence
from inspect import isawaitable
from itertools import count
from time import perf_counter
from typing import ClassVar

from rich.text import Text
from textual import events as input_events
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.widgets import Footer

from companion.dashboard.pad_drawing import explained_by_player
from companion.dashboard.panels import panel_for
from companion.dashboard.screens.base import AppScreen
from companion.dashboard.screens.corrections import correct_a_move
from companion.dashboard.screens.dialogs import Page, choose
from companion.dashboard.screens.match_menu import MenuItem, menu_items
from companion.dashboard.seats import SEATS
from companion.dashboard.widgets.action_bar import Action, ActionBar
from companion.dashboard.widgets.banner import Banner
from companion.dashboard.widgets.ending import Ending
from companion.dashboard.widgets.entry_line import EntryLine
from companion.dashboard.widgets.notice import Notice
from companion.dashboard.widgets.prompt import Prompt
from companion.dashboard.widgets.tiles import Tiles
from companion.dashboard.widgets.top_bar import TopBar
from companion.table import events
from companion.table.runner import Listener, Runner

# Terminals report no key release. A held key repeats within this long, the first time too.
KEY_REPEAT = 0.7
_VERDICT_WITHIN = 0.06


class TableSaid(Message):
    """There are batches of events to read."""


class MatchScreen(AppScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u", "enter('undo')", "Undo"),
        Binding("r", "enter('redo')", "Redo"),
        Binding("w", "enter('pass-win')", "Next presser"),
        Binding("e", "correct", "Correct"),
        # With priority it acts before the next key is routed, so quick typing cannot reach the seat keys.
        Binding("slash", "type", "Type", key_display="/", priority=True),
        Binding("question_mark", "rules", "Rules", key_display="?"),
        Binding("escape", "menu", "Menu"),
        Binding("x", "pad", "Pad", show=False),
        Binding("s", "sound", "Sound", show=False),
    ]

    def __init__(self, runner: Runner, remark: str = "", also_tell: Listener = lambda _: None) -> None:
        super().__init__()
        self.runner = runner
        self.snapshot = shown = runner.first_snapshot
        self._also_tell = also_tell
        self._top_bar, self._tiles, self._notice = TopBar(shown), Tiles(shown), Notice(shown)
        self._panel, self._ending = panel_for(shown.game.name)(shown, runner), Ending(shown)
        self._bar, self._entry = ActionBar(self._actions), EntryLine(shown)
        self._views = (
            self._top_bar,
            self._tiles,
            Banner(shown),
            Prompt(shown),
            self._panel,
            self._ending,
            self._notice,
        )
        self._top_bar.remark = remark
        self._batches: deque[list[events.Event]] = deque()
        self._key_seen_at: dict[str, float] = {}
        self._line_numbers, self._awaited_line = count(1), -1

    def compose(self) -> ComposeResult:
        yield from self._views
        yield self._bar
        yield self._entry
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self._show()
        self.runner.start(self._listen)
        self.runner.ended.add_done_callback(
            lambda ended: ended.exception() and self.shell.call_later(ended.result)
        )

    def on_unmount(self) -> None:
        self.runner.stop()

    def on_resize(self) -> None:
        self._show()

    def _listen(self, batch: list[events.Event]) -> None:
        """Runs on the table's thread."""
        self.shell.warnings += [e.text for e in batch if isinstance(e, events.Noted) and e.warning]
        self._batches.append(batch)
        self.post_message(TableSaid())
        self._also_tell(batch)

    def on_table_said(self) -> None:
        """All that has come is drawn once."""
        if not self._batches:
            return
        while self._batches:
            self._hear(self._batches.popleft())
        if self.snapshot.judging:  # drawing would slow the pings, and the verdict's frame is moments away
            self.set_timer(_VERDICT_WITHIN, self._show_if_judging)
        else:
            self._show()

    def _show_if_judging(self) -> None:
        if self.snapshot.judging:
            self._show()

    def _hear(self, batch: list[events.Event]) -> None:
        for event in batch:
            match event:
                case events.Touched(int(seat), "press" | "tap"):
                    self._tiles.flash(seat)
                case events.Moved(line=self._awaited_line):
                    self._entry.action_close()
                case events.Refused(line=self._awaited_line) if self._entry.password:
                    self._entry.clear()
                case events.Shown(snapshot):
                    self.snapshot = snapshot
        self._notice.hear(batch)
        self.shell.sound_out(batch)

    def _show(self) -> None:
        finished = self.snapshot.pad.finished
        self._panel.display, self._ending.display = not finished, finished
        self._entry.snapshot = self.snapshot
        for view in self._views:
            view.show(self.snapshot)
        self._bar.redraw()

    def _actions(self) -> Sequence[Action]:
        if self.snapshot.pad.finished:
            return [
                Action("n", "Rematch", self._rematch),
                Action("b", "Share or print", self._share),
                Action("h", "Home", self.shell.go_home),
            ]
        enrol = [Action("t", "Enrol that tag", self._enrol)] if self.snapshot.unknown_tag else []
        return [*self._panel.actions(), *enrol]

    def on_key(self, event: input_events.Key) -> None:
        if self._entry.display:
            return
        now, key = perf_counter(), event.key.lower()
        seat_keys = [look.key for look in SEATS[: len(self.snapshot.seats)]]
        if key in seat_keys:
            if now - self._key_seen_at.get(key, float("-inf")) > KEY_REPEAT:
                self._press(seat_keys.index(key))
            self._key_seen_at[key] = now
        elif key in ("pageup", "pagedown"):
            middle = self._ending if self._ending.display else self._panel
            middle.scroll_pages(1 if key == "pagedown" else -1)
        elif self._bar.run_key(key) or (self._panel.display and self._panel.take_key(key)):
            event.stop()
            self._bar.redraw()

    def on_click(self) -> None:
        self._bar.redraw()

    def on_tiles_pressed(self, message: Tiles.Pressed) -> None:
        self._press(message.seat)

    def _press(self, seat: int) -> None:
        at = perf_counter()
        self.runner.do(lambda table: table.press_key(seat, at))

    @on(EntryLine.Submitted)
    def _submit(self, event: EntryLine.Submitted) -> None:
        if not event.value.strip():
            return self._entry.action_close()
        self._awaited_line = next(self._line_numbers)
        return self.runner.enter(event.value, self._awaited_line)

    def on_entry_line_closed(self) -> None:
        self._tiles.keys_on = not self._entry.display
        self._tiles.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "type" or not self._entry.display

    def action_type(self) -> None:
        self._entry.open()
        self._tiles.keys_on = False
        self._tiles.redraw()

    def action_enter(self, line: str) -> None:
        self.runner.enter(line)

    def action_sound(self) -> None:
        self.shell.toggle_sound()
        self._notice.hear([events.Noted(f"The sound is {'off' if self.shell.preferences.muted else 'on'}.")])
        self._notice.redraw()

    def action_rules(self) -> None:
        game = self.snapshot.game
        lines = [
            f"{line} (on)" if line.split(":")[0].strip() in game.rules else line
            for line in game.rule_sheet().splitlines()
        ]
        self.app.push_screen(Page(game.title, lambda *_: [Text(f" {line}") for line in lines]))

    def action_pad(self) -> None:
        self.app.push_screen(Page("The pad", lambda width, _: explained_by_player(self.snapshot.pad, width)))

    def action_correct(self) -> None:
        self.run_worker(correct_a_move(self, self.runner))

    @work
    async def action_menu(self) -> None:
        if (item := await choose(self, "Menu", self.commands())) and isawaitable(result := item()):
            await result

    def commands(self) -> list[MenuItem]:
        return menu_items(self)

    async def _rematch(self) -> None:
        self.shell.rematch(await wrap_future(self.runner.ask(lambda table: table.stored)))

    async def _share(self) -> None:
        from companion.dashboard.screens.sharing import share

        await share(self, await wrap_future(self.runner.ask(lambda table: copy.deepcopy(table.stored))))

    async def _enrol(self) -> None:
        from companion.dashboard.screens.card_questions import identify_tag

        uid = self.snapshot.unknown_tag or ""
        deck, seen = await wrap_future(
            self.runner.ask(lambda table: (table.stored.deck, set(table.seen_tags)))
        )
        if found := await identify_tag(self, deck, uid, seen):
            self.runner.do(lambda table: table.enrol(*found))
