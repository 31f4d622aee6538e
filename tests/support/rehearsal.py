"""The dashboard on the emulated kit, as `--rehearse` opens it. Each yields the kit and the screen."""

from contextlib import asynccontextmanager

from companion.dashboard.rehearsal import RehearsalApp
from companion.dashboard.screens.devices import EnrolScreen, SetupScreen
from companion.decks.store import DeckStore
from companion.devices.rehearsal import emulated_kit
from companion.home.seating import SavedTable
from tests.support.dashboard import driving
from tests.support.saved import save_deck


@asynccontextmanager
async def setting_up(size):
    with emulated_kit(is_set_up=False) as kit:
        async with driving(RehearsalApp(kit, SetupScreen(SavedTable())), size) as screen:
            yield kit, screen


@asynccontextmanager
async def enrolling(game, cards):
    with emulated_kit(is_set_up=True) as kit:
        save_deck(kit.home, game, cards)
        store = DeckStore(kit.home)
        first = EnrolScreen(store, store.usual(game), kit.table().readers)
        async with driving(RehearsalApp(kit, first)) as screen:
            yield kit, screen
