"""The line on which notation is typed."""

import re
from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.message import Message
from textual.strip import Strip
from textual.suggester import Suggester
from textual.widgets import Input

from companion.dashboard.drawing import cell
from scoring import limits
from scoring.match.commands import EntryHints, is_masked


class _Completer(Suggester):
    def __init__(self, hints: Callable[[], EntryHints]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._hints = hints

    async def get_suggestion(self, value: str) -> str | None:
        return self._hints().complete(value)


class EntryLine(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "cursor_right", "Complete"),
        Binding("escape", "close", "Close (seat keys are off)"),
    ]

    class Toggled(Message):
        pass

    def __init__(self, hints: Callable[[], EntryHints]) -> None:
        self._hints = hints
        example = f"such as  {hints().example}"
        super().__init__(
            "", example, max_length=limits.LINE_LENGTH, suggester=_Completer(hints), compact=True
        )
        self.display = self.can_focus = False

    def open(self) -> None:
        self.display = self.can_focus = True
        self.screen.set_focus(self)
        self.post_message(self.Toggled())

    def action_close(self) -> None:
        self.value = ""
        self.screen.set_focus(None)
        self.display = self.can_focus = False
        self.post_message(self.Toggled())

    def render_line(self, y: int) -> Strip:
        """A dot for each character would give away how long a secret is."""
        if not self.password:
            return super().render_line(y)
        head = re.split(r":|\s\d", self.value, maxsplit=1)[0]
        return Strip(cell(f"{head}: •••", self.size.width).render(self.app.console)).apply_style(
            self.rich_style
        )

    def watch_value(self, value: str) -> None:
        self.password = is_masked(self._hints().masked_verbs, value)
