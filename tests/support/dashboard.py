"""Driving the dashboard with Pilot, and reading its screen as text."""

import asyncio
import functools
import os
from contextlib import asynccontextmanager
from pathlib import Path
from unittest.mock import patch

from rich.cells import cell_len

from companion.application import Application
from companion.dashboard.app import CompanionApp
from companion.dashboard.screens.match import MatchScreen
from companion.table.requests import Enter, Options
from tests.support.tables import open_match

SNAPSHOTS = Path(__file__).parents[1] / "fixtures" / "screens"


def piloted(test):
    """Lets pytest run an async test."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.keys_pressed = 0

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.rows)

    @property
    def pad(self):
        return next(s for s in self.app.screen_stack if isinstance(s, MatchScreen)).snapshot.pad

    async def settle(self):
        """Until the table has dealt with all that was sent to it, and the screen shows that."""
        await self.pilot.pause()
        await self.app.reader_keys.idle.wait()
        await self.app.input.emptied()
        for _ in range(2):  # a part that is drawn in a new height has the screen laid out again
            await self.pilot.pause()

    async def until(self, condition, what=""):
        for _ in range(1500):
            if condition():
                return
            await self.pilot.pause(0.01)
        raise AssertionError(f"waited in vain for {what or condition}:\n{self.text}")

    async def see(self, text):
        await self.until(lambda: text in self.text, repr(text))

    async def see_notice(self, text):
        """For a notice with a path, whose lines break wherever the folder's length makes them."""
        await self.until(
            lambda: any(text in str(toast.render()) for toast in self.app.screen.query("Toast")), text
        )

    async def press(self, *keys):
        for key in keys:
            self.keys_pressed += 1
            await self.pilot.press(key)
            await self.settle()

    async def type(self, text):
        await self.press(*text, "enter")

    async def enter(self, *lines):
        """Notation, straight to the table."""
        for line in lines:
            await asyncio.wrap_future(self.app.screen.subscription.submit(Enter(line)))
        await self.settle()

    async def click(self, text, nth=-1):
        """Click on text that is on the screen: by default where it stands lowest."""
        await self.see(text)
        await self.settle()  # a frame that has only just come may yet be laid out again
        places = [(cell_len(row[: row.index(text)]), y) for y, row in enumerate(self.rows) if text in row]
        await self.pilot.click(offset=(places[nth][0] + cell_len(text) // 2, places[nth][1]))
        await self.settle()

    def check_snapshot(self, name):
        """`UPDATE_SNAPSHOTS=1 make test` writes them anew."""
        path = SNAPSHOTS / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.parent.mkdir(exist_ok=True)
            path.write_text(self.text + "\n", encoding="utf-8")
        assert self.text + "\n" == path.read_text(encoding="utf-8")


@asynccontextmanager
async def driving(app, size=(80, 24)):
    """Pilot guesses by the CPU's use when the app is done, which is slow. `Driver.settle` knows."""
    app.animation_level = "none"
    with (
        patch("textual.app.wait_for_idle", asyncio.sleep),
        patch("textual.pilot.wait_for_idle", asyncio.sleep),
    ):
        async with app.run_test(size=size, notifications=True) as pilot:
            driver = Driver(pilot)
            await driver.settle()
            yield driver


def dashboard_of(application):
    return CompanionApp(application)


def dashboard(home, waits=1.0):
    return dashboard_of(Application(home, Options(waits, keys=True)))


def playing(
    home, game, players=("Ana", "Ben", "Cy"), rules=(), size=(80, 24), waits=1.0, deck=None, seating=None
):
    """The dashboard on a new match."""
    application = Application(home, Options(waits, keys=True), seating)
    open_match(application, game, players, rules, deck)
    return driving(dashboard_of(application), size)
