"""Running the dashboard from the command line."""

import gc
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from companion.dashboard.app import CompanionApp
from companion.dashboard.screens.match import MatchScreen
from companion.decks.deck import Deck
from companion.decks.shelf import DeckShelf
from companion.home import Home
from companion.seating import SavedTable, Seating
from companion.store.sitting import Sitting
from companion.store.store import Store
from companion.table.runner import Runner
from hardware.specs import Device

if TYPE_CHECKING:
    from companion.demo.show import Demo


def run_dashboard(
    home: Home, waits: float, speak: bool, runner: Runner | None = None, seating: Seating | None = None
) -> int:
    return run(CompanionApp(home, MatchScreen(runner) if runner else None, waits, speak, seating))


def run_setup(home: Home, ports: Sequence[str], devices: Sequence[Device]) -> int:
    from companion.dashboard.screens.setup import SetupScreen

    return run(CompanionApp(home, SetupScreen(SavedTable.load(home), ports, devices)))


def run_enrolment(home: Home, deck: Deck, readers: Sequence[Device]) -> int:
    from companion.dashboard.screens.enrol import EnrolScreen

    return run(CompanionApp(home, EnrolScreen(DeckShelf(home), deck, readers)))


def run(app: CompanionApp) -> int:
    gc.freeze()  # so that no collection walks the imported modules in mid-race
    gc.set_threshold(20_000)
    app.run()
    with suppress(OSError):  # the terminal may be gone
        for warning in dict.fromkeys(app.warnings):
            print(warning, file=sys.stderr)
    return app.return_code or 0


class _DemoApp(CompanionApp):
    """The demo's home is thrown away, so whoever leaves its match must land in their own."""

    def go_home(self) -> None:
        self.store.database.close()
        self.home = Home.find()
        self.store = Store(self.home, self._warn)
        super().go_home()

    def rematch(self, last: Sitting) -> None:
        if self.home == Home.find():
            super().rematch(last)
        else:
            self.go_home()


def demo_app(demo: "Demo", speak: bool) -> CompanionApp:
    from companion.demo.performer import Stopped

    def perform() -> None:
        with suppress(Stopped):  # whoever watches may take over, or leave
            demo.performer.perform(demo.script.acts)

    remark = f"{'invented cards, ' if demo.script.caveat else ''}demo on emulated devices · Ctrl+C quits"
    threading.Thread(target=perform, name="performer", daemon=True).start()
    demo.runner.ended.add_done_callback(lambda _: demo.performer.stop())
    return _DemoApp(demo.home, MatchScreen(demo.runner, remark, demo.hear), speak=speak)
