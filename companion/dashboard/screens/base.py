"""What every full screen shares."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, cast

from textual.screen import Screen

from scoring.refusal import Refusal

if TYPE_CHECKING:
    from companion.dashboard.app import CompanionApp


class AppScreen(Screen[None]):
    @property
    def shell(self) -> "CompanionApp":
        return cast("CompanionApp", self.app)

    def commands(self) -> list[tuple[str, Callable[[], Awaitable[object] | None]]]:
        """What the command palette offers here."""
        return [("Switch between light and dark", self.shell.toggle_light), ("Quit", self.shell.exit)]

    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.shell.alert(refusal.message)
