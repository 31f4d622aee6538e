"""The dashboard on an emulated kit, with a row of keys that stand for a player's hands."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from time import monotonic
from typing import Any, ClassVar

from rich.text import Text
from textual import work
from textual.binding import Binding, BindingType
from textual.screen import Screen

from companion.application import Application
from companion.dashboard.app import CompanionApp, run
from companion.dashboard.canvas import Canvas
from companion.dashboard.dialogs import choose
from companion.dashboard.drawing import Rows, clickable
from companion.dashboard.screens.devices import EnrolScreen, SetupScreen
from companion.dashboard.shell import AppScreen
from companion.decks.store import DeckStore
from companion.devices.rehearsal import SEATS, EmulatedKit, emulated_kit
from companion.home.seating import SavedTable
from companion.table.requests import Options
from firmware_bridge.protocol import Lamp
from scoring.cards import Card
from scoring.game import Game
from scoring.text import plural

_BUTTON_KEYS = [f"f{5 + button}" for button in range(SEATS)]


class KitBar(Canvas):
    DEFAULT_CSS = "KitBar { dock: top; height: 1; background: $warning; color: black; }"
    counts_every_click = True

    def __init__(self, kit: EmulatedKit) -> None:
        super().__init__()
        self._kit = kit

    def on_mount(self) -> None:
        self.set_interval(0.1, self.redraw)

    def picked(self, value: str) -> None:
        self.app.call_later(self.app.run_action, value)

    def draw(self, width: int, height: int) -> Rows:
        def chip(key: str, label: str, action: str) -> Text:
            return clickable(Text.assemble((key.upper(), "bold reverse"), f" {label}"), action)

        if not self._kit.is_plugged:
            chips = [Text(" Rehearsal: nothing is kept", "bold"), chip("f4", "Plug in the kit", "plug")]
            return [Text("   ").join(chips)]
        chips = [
            Text(" Rehearsal", "bold"),
            Text("Buttons"),
            *(chip(key, self._lamp(button), f"push({button})") for button, key in enumerate(_BUTTON_KEYS)),
            chip("f9", "Tap new card", "tap_new"),
            chip("f12", "Old card", "tap_old"),
            chip("f4", "Unplug", "plug"),
        ]
        return [Text(" " if width < 100 else "   ").join(chips)]

    def _lamp(self, button: int) -> str:
        mode = self._kit.lamp(button)
        return "●" if mode == Lamp.ON or (mode == Lamp.BLINK and monotonic() % 0.5 < 0.25) else "○"


class RehearsalApp(CompanionApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(key, action, show=False, priority=True)
        for key, action in {
            "f4": "plug",
            **{key: f"push({button})" for button, key in enumerate(_BUTTON_KEYS)},
            "f9": "tap_new",
            "f12": "tap_old",
        }.items()
    ]

    def __init__(self, kit: EmulatedKit, first: AppScreen) -> None:
        super().__init__(Application(kit.home, Options(gathers=True, keys=True)), first)
        self._kit = kit
        self._taps: Counter[str] = Counter()  # by uid
        self._plug_into(first)

    def on_load(self) -> None:
        self.screen_change_signal.subscribe(self, self._add_bar)

    def visit(self, screen: AppScreen) -> None:
        self._plug_into(screen)
        super().visit(screen)

    def _plug_into(self, screen: AppScreen) -> None:
        if isinstance(screen, SetupScreen):
            screen.sockets = self._kit

    def _add_bar(self, screen: Screen[object]) -> None:
        if isinstance(screen, AppScreen) and not screen.query(KitBar):
            screen.call_later(partial(screen.mount, KitBar(self._kit)))

    def action_plug(self) -> None:
        self._kit.set_plugged(not self._kit.is_plugged)

    def action_push(self, button: int) -> None:
        self._kit.press(button)

    def action_tap_new(self) -> None:
        self._kit.tap()

    @work
    async def action_tap_old(self) -> None:
        cards = [card for deck in DeckStore(self.home).decks() for card in deck.tagged().cards]
        if not cards:
            self.notify("No card has a sticker yet. Enrol a deck first.")
        elif not self.screen.is_modal and (
            uid := await choose(self.screen, "Which card do you tap?", self._told_apart(cards))
        ):
            self._taps[uid] += 1
            self._kit.tap(uid)

    def _told_apart(self, cards: Sequence[Card]) -> list[tuple[str, str]]:
        """Real copies lie in different hands. Here they get numbers, and those tapped least come first."""
        copies: Counter[str] = Counter()
        options = []
        for card in cards:
            copies[card.face] += 1
            tapped = f", tapped {plural(taps, 'time')}" if (taps := self._taps[card.uid]) else ""
            options.append((f"{card.face}, copy {copies[card.face]}{tapped}", card.uid))
        return sorted(options, key=lambda option: self._taps[option[1]])


def rehearse_set_up() -> int:
    with emulated_kit(is_set_up=False) as kit:
        return run(RehearsalApp(kit, SetupScreen(SavedTable())))


def rehearse_enrolment(game: type[Game[Any]]) -> int:
    with emulated_kit(is_set_up=True) as kit:
        deck_store = DeckStore(kit.home)
        return run(RehearsalApp(kit, EnrolScreen(deck_store, deck_store.usual(game), kit.table().readers)))
