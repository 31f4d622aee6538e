"""The match screen: it shows the table's snapshots, and hands it keys, clicks and lines."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter
from typing import ClassVar

from rich.text import Text
from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.events import Key, ScreenResume, ScreenSuspend
from textual.message import Message

from companion.colours import SEATS
from companion.dashboard.blocks.pad import explained_by_player
from companion.dashboard.canvas import ActionBar, KeyFooter, Shortcut, key_name
from companion.dashboard.controls import Controls
from companion.dashboard.dialogs import Page
from companion.dashboard.drawing import Rows, wrapped
from companion.dashboard.entry_line import EntryLine
from companion.dashboard.input_queue import FIRST_REPEAT
from companion.dashboard.key_guard import KeyGuard
from companion.dashboard.match_canvas import MatchCanvas
from companion.dashboard.offer_dialogs import answer_fields
from companion.dashboard.photo_dialogs import ask_and_count
from companion.dashboard.screens.sharing import share
from companion.dashboard.shell import AppScreen, MenuItem
from companion.table import events
from companion.table.camera import is_photo_line
from companion.table.live import LiveTable
from companion.table.requests import (
    Accepted,
    Enter,
    Export,
    OpenQuestions,
    PressKey,
    Reply,
    Sender,
    Take,
    TypedTag,
    What,
)
from scoring.match.occasions import Occasion
from scoring.text import Refusal
from scoring.views import Link

_VERDICT_WITHIN = 0.06
_OFFERS_KEYS = {"u", "e", "r", "w"}  # of the footer


class TableSaid(Message):
    """There are batches of events to read."""


class MatchScreen(AppScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        # Those that come and go stand last, so that the others keep their places.
        Binding("escape", "app.menu", "Menu", key_display="Esc"),
        Binding("question_mark", "rules", "Rules", key_display="?"),
        Binding("slash,divide", "type", "Type", key_display="/"),
        Binding("u", "take('undo')", "Undo"),
        Binding("e", "take('correct')", "Correct"),
        Binding("r", "take('redo')", "Redo"),
        Binding("w", "take('pass-win')", "Next presser"),
        Binding("x", "pad", "Pad", show=False),
        Binding("s", "sound", "Sound", show=False),
    ]

    def __init__(self, table: LiveTable, remark: str = "") -> None:
        super().__init__()
        self._table, self.subscription = table, table.subscribe(Sender("the dashboard"))
        self.snapshot = shown = self.subscription.snapshot
        self._controls = Controls(self._take_unless_stray, partial(self._say, alarming=True))
        self._controls.show(shown.view, shown.names)
        self._canvas = MatchCanvas(shown, self._controls, remark)
        self._idle_keys = _OFFERS_KEYS
        self._footer = KeyFooter(lambda key: key not in self._idle_keys)
        self._bar, self._entry = ActionBar(self._shortcuts), EntryLine(lambda: self.snapshot.hints)
        self._batches: deque[list[events.Event]] = deque()
        self._guard = KeyGuard(table.waits)
        self._key: Key | None = None  # the one that is being acted on
        self._is_overtaken = False  # whether somebody else has made a move since the last drawing
        self._begun_at: Occasion | None = None  # of the figure or the cards that are half typed
        self._key_seen_at: dict[str, float] = {}

    def compose(self) -> ComposeResult:
        yield from (self._canvas, self._bar, self._footer)

    def on_mount(self) -> None:
        self._show()
        self.subscription.listen(self._listen)
        self._table.ended.add_done_callback(
            lambda ended: ended.exception() and self.shell.call_later(ended.result)
        )
        self._table.start()

    def on_unmount(self) -> None:
        self.subscription.close()

    def on_resize(self) -> None:
        self._show()

    def _listen(self, batch: list[events.Event]) -> None:
        """Runs on the subscription's thread."""
        kinds = set(map(type, batch))
        if events.Moved in kinds and events.Ruled not in kinds and not self.subscription.is_answering:
            self._is_overtaken = True
        self._batches.append(batch)
        self.post_message(TableSaid())

    def on_table_said(self) -> None:
        """All that has come is drawn once."""
        before = self.snapshot
        while self._batches:
            self._hear(self._batches.popleft())
        if self.snapshot is before:
            return
        if self.snapshot.judging:  # drawing would slow the pings, and the verdict's frame is moments away
            self.set_timer(_VERDICT_WITHIN, self._show_if_judging)
        else:
            self._show()

    def _show_if_judging(self) -> None:
        if self.snapshot.judging:
            self._show()

    def _hear(self, batch: list[events.Event]) -> None:
        for event in batch:
            if isinstance(event, events.Shown):
                self.snapshot = shown = event.snapshot
                self._controls.show(shown.view, shown.names)
        self._canvas.hear(batch)
        self.shell.sound_out(batch)

    def _show(self) -> None:
        self._canvas.redraw()
        self._bar.redraw()
        self._show_footer()
        meanings = {each.key: (each.label, self._controls.typist) for each in self._shortcuts()}
        self._guard.keys_mean(meanings, self._is_overtaken, Message().time)
        self._is_overtaken = self._is_overtaken and bool(self._batches)
        self._begun_at = (self._begun_at or self.snapshot.occasion) if self._controls.is_mid_entry else None

    def _show_footer(self) -> None:
        """It can wait for the next frame, which a verdict cannot."""
        working = {offer.key for offer in self.snapshot.view.offers if not offer.is_idle}
        if (idle := _OFFERS_KEYS - working) != self._idle_keys:
            self._idle_keys = idle
            self.call_after_refresh(self._footer.redraw)

    def _say(self, text: str, alarming: bool = False) -> None:
        self._canvas.hear([events.Noted(text, alarming)])
        self._canvas.redraw()

    async def _request(self, what: What) -> Reply:
        """No further key or click is routed before the screen shows what came of it."""
        reply = await self.shell.input.hold_for(asyncio.wrap_future(self.subscription.submit(what)))
        self.on_table_said()
        return reply

    def _take_unless_stray(self, link: Link) -> None:
        offer, event = self.snapshot.view.offer(link.offer), self._key
        if event is None and self._guard.is_settling(Message().time):
            self._say("That click did nothing, since the table had only just changed.")
        elif offer is None or event is None:
            self._take(link)
        elif self._guard.is_double(key := event.key.lower(), event.time, offer):
            return
        elif self._guard.lets_through(key, event.time, offer, link, self.snapshot):
            self._take(link)
        else:
            what = ": ".join([offer.label, *link.answers])
            self._say(f"{what}? Press {key_name(key)} again{'' if key == 'enter' else ', or Enter'}.")

    def _take(self, link: Link) -> None:
        self.run_worker(self._converse(link, self._begun_at or self.snapshot.occasion))

    async def _converse(self, link: Link, occasion: Occasion) -> None:
        done = await answer_fields(
            self, lambda answers: self._request(Take(link.offer, answers, occasion)), link.answers
        )
        if isinstance(done, Accepted) and self.snapshot.view.offer(done.then):
            await self._converse(Link(done.then), occasion)

    def _shortcuts(self) -> Sequence[Shortcut]:
        offered = self._controls.shortcuts(self.size.width)
        if not self.snapshot.pad.finished:
            return offered
        return [
            *offered,
            Shortcut("f2", "Rematch", self._rematch),
            Shortcut("f5", "Share or print", self._share),
            Shortcut("f6", "Home", self.shell.go_home),
        ]

    @property
    def _seat_keys(self) -> list[str]:
        return [look.key for look in SEATS[: len(self.snapshot.seats)]]

    def on_key(self, event: Key) -> None:
        if self._entry.display:
            return
        key = event.key.lower()
        if key in self._seat_keys:
            if event.time - self._key_seen_at.get(key, float("-inf")) > FIRST_REPEAT:
                self._press(self._seat_keys.index(key), event)
            self._key_seen_at[key] = event.time
            self._guard.seat_key(event.time)
        elif link := self._guard.confirmed(key, event.time):
            event.stop()
            self._take(link)
        elif key in ("pageup", "pagedown"):
            self._canvas.scroll_pages(1 if key == "pagedown" else -1)
        # A half-typed figure keeps its keys: without its Enter, the next figure would be joined to it.
        elif not self._controls.draft and self._guard.is_unsettled(key, event.time):
            event.stop()
            self._say(f"{key_name(key)} did nothing, since its meaning had only just changed.")
        else:
            self._run_key(key, event)

    def _run_key(self, key: str, event: Key) -> None:
        self._key = event
        if self._bar.run_key(key):
            event.stop()
            self._show()
        else:
            self._controls.stray_key(key)
        self._key = None

    @property
    def expects_reader(self) -> bool:
        return self.snapshot.typing_reader

    def is_urgent(self, key: Key) -> bool:
        """Not in capitals, with which a reader's UID in hex may begin."""
        return not self._entry.display and key.key in self._seat_keys

    def reader_typed(self, text: str) -> None:
        self.run_worker(self._request(TypedTag(text)))

    def on_click(self) -> None:
        self._show()

    def on_match_canvas_pressed(self, message: MatchCanvas.Pressed) -> None:
        self._press(message.seat, message)

    def _press(self, seat: int, event: Message) -> None:
        """It counts from when the key was read, however long it has waited in the queue."""
        waited = Message().time - event.time
        self.run_worker(self._request(PressKey(seat, perf_counter() - waited)))

    @on(EntryLine.Submitted)
    @work
    async def _submit(self, event: EntryLine.Submitted) -> None:
        if is_photo_line(event.value):
            await self._photograph(Enter(event.value, is_attended=True))
        elif not event.value.strip() or isinstance(await self._request(Enter(event.value)), Accepted):
            self._entry.action_close()
        elif self._entry.password:
            self._entry.clear()

    async def _photograph(self, line: Enter) -> None:
        if self.snapshot.scene.race:  # the seats' keys must not wait for it
            self._entry.action_close()
            reply = await asyncio.wrap_future(self.subscription.submit(line))
        else:
            reply = await self._request(line)
        if isinstance(reply, Accepted | OpenQuestions) and self._entry.display:
            self._entry.action_close()
        if isinstance(reply, OpenQuestions):
            with self.showing_refusals():
                secret = self.snapshot.scene.sealed
                await ask_and_count(self, self._table.camera, reply, self._request, secret)

    @on(EntryLine.Toggled)
    @on(ScreenSuspend)
    @on(ScreenResume)
    def _show_whether_keys_count(self) -> None:
        self._canvas.show_keys(self.is_active and not self._entry.display)

    async def action_type(self) -> None:
        if not self._entry.is_attached:  # its styles would hold up the first frame
            await self.mount(self._entry, after=self._bar)
        self._entry.open()

    def action_take(self, offer: str) -> None:
        if self.snapshot.view.offer(offer):
            self._take(Link(offer))

    def action_sound(self) -> None:
        self.shell.toggle_sound()
        self._say(f"The sound is {'off' if self.shell.preferences.muted else 'on'}.")

    def action_rules(self) -> None:
        game = self.snapshot.game
        lines = [
            f"{line} (on)" if line.split(":")[0].strip() in game.rules else line
            for line in game.rule_sheet.splitlines()
        ]

        def rows(width: int, _: int) -> Rows:
            setup = (Text(f" {row}", "bold") for row in wrapped(game.setup, width - 2))
            return [*setup, *(Text(f" {line}") for line in lines)]

        self._open_page(game.title, rows)

    def action_pad(self) -> None:
        word = self.snapshot.game.round_word
        self._open_page("The pad", lambda width, _: explained_by_player(self.snapshot.pad, word, width))

    def _open_page(self, title: str, content: Callable[[int, int], Rows]) -> None:

        self.app.push_screen(Page(title, content))

    def commands(self) -> list[MenuItem]:
        offers = (offer for offer in self.snapshot.view.offers if offer.place == "menu" and not offer.is_idle)
        return [
            ("Show every line of the pad (x)", self.action_pad),
            ("Show the rules (?)", self.action_rules),
            ("Leave for the home screen (the match is kept)", self.shell.go_home),
            *(
                (f"{o.label} ({o.key})" if o.key else o.label, partial(self.action_take, o.id))
                for o in offers
            ),
            (f"Turn the sound {'on' if self.shell.preferences.muted else 'off'} (s)", self.action_sound),
            ("Switch between light and dark", self.shell.toggle_light),
            ("Quit (the match is kept)", self.shell.exit),
        ]

    def _rematch(self) -> None:
        with self.showing_refusals():
            self.shell.rematch()

    async def _share(self) -> None:

        async def export(kind: str) -> str:
            reply = await self._request(Export(kind))
            if isinstance(reply, Accepted):
                return reply.text
            raise reply if isinstance(reply, Refusal) else AssertionError(reply)

        await share(self, f"{self.snapshot.game.name}-{time.strftime('%Y-%m-%d-%H%M')}", export)
