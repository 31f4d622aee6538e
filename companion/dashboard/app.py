"""The dashboard application: its screens, its sound, and how it ends."""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from inspect import isawaitable
from typing import Any, ClassVar

from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from companion import opening
from companion.audio.beeper import Beeper
from companion.audio.cues import Sound, sound_for
from companion.audio.narrator import NO_VOICE, Narrator
from companion.dashboard.screens.base import AppScreen
from companion.dashboard.screens.match import MatchScreen
from companion.home import Home
from companion.preferences import Preferences
from companion.seating import SavedTable, Seating
from companion.store.store import Store
from companion.store.stored_match import StoredMatch
from companion.table import events
from companion.table.runner import Runner
from companion.table.table import Options
from scoring.refusal import Refusal


class CompanionApp(App[None]):
    TITLE = "Table Companion"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", "Quit", show=False, priority=True)]

    def __init__(
        self,
        home: Home,
        first: AppScreen | None = None,
        waits: float = 1.0,
        speak: bool = False,
        seating: Seating | None = None,
    ) -> None:
        """`seating` is from the command line: it serves the first match and its rematches."""
        super().__init__()
        self.home = home
        self.warnings: list[str] = []  # printed once the screen is gone
        self.store = Store(home, self._warn)
        self.preferences = Preferences.load(home)
        self._options = Options(waits, keys=True)
        self._first, self._speak, self._given_seating = first, speak, seating
        self._beeper = Beeper(self.bell)
        self._narrator = Narrator.find() if speak else None
        if self.preferences.light:
            self.theme = "textual-light"

    def on_mount(self) -> None:
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            with suppress(AttributeError, NotImplementedError, RuntimeError, ValueError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)
        self.push_screen(self._first or _home_screen())
        if self._speak and not self._narrator:
            self._warn(NO_VOICE)

    def on_unmount(self) -> None:
        self._beeper.close()
        if self._narrator:
            self._narrator.close()
        self.store.database.close()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        async def run(command: Callable[[], Awaitable[object] | None]) -> None:
            if isawaitable(result := command()):
                screen.run_worker(result)

        for title, command in screen.commands() if isinstance(screen, AppScreen) else ():
            yield SystemCommand(title, "", partial(run, command))

    def visit(self, screen: AppScreen) -> None:
        self.call_later(self._change_screen, screen)

    def go_home(self) -> None:
        self._given_seating = None
        self.visit(_home_screen())

    def action_go_home(self) -> None:
        self.go_home()

    def open_match(self, stored: StoredMatch) -> None:
        seating = self._given_seating or SavedTable.load(self.home).seating(stored.places)
        runner = Runner(self.home, stored, seating, self._options)
        if not stored.match.finished:
            opening.remember_players(self.home, stored)
        self.visit(MatchScreen(runner))

    def open_stored(self, reference: str) -> None:
        self.open_match(opening.reopen(self.home, self.store, reference))

    def rematch(self, last: StoredMatch) -> None:
        try:
            self.open_match(opening.rematch(self.home, last))
        except Refusal as refusal:
            self.alert(refusal.message)

    async def _change_screen(self, screen: AppScreen) -> None:
        """The old screen goes first, since it may hold the devices that the new one needs."""
        await self.pop_screen()
        await self.push_screen(screen)

    def alert(self, message: str) -> None:
        self.notify(message, severity="error", timeout=8, markup=False)

    def toggle_sound(self) -> None:
        self._prefer(muted=not self.preferences.muted)

    def toggle_light(self) -> None:
        self._prefer(light=not self.preferences.light)
        self.theme = "textual-light" if self.preferences.light else "textual-dark"

    def sound_out(self, batch: Sequence[events.Event]) -> None:
        if sound := sound_for(batch):
            self.beep(sound)
        if self._narrator and not self.preferences.muted:
            self._narrator.hear(batch)

    def beep(self, sound: Sound) -> None:
        if not self.preferences.muted:
            self._beeper.play(sound)

    def _prefer(self, **change: bool) -> None:
        self.preferences = self.preferences.model_copy(update=change)
        self.preferences.save(self.home)

    def _warn(self, text: str) -> None:
        self.warnings.append(text)
        self.alert(text)


def _home_screen() -> AppScreen:
    from companion.dashboard.screens.home import HomeScreen  # not on the way to a match's first frame

    return HomeScreen()
