"""The keys that work on this screen. Textual's own footer is a widget for each, and slows every layout."""

from rich.text import Text

from companion.dashboard.drawing import Rows, clickable
from companion.dashboard.widgets.canvas import Canvas


class KeyFooter(Canvas):
    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self.redraw())

    def picked(self, value: str) -> None:
        """A click is no stray key, so it goes straight to its action."""
        if found := self.screen.active_bindings.get(value):
            self.app.call_later(self.app.run_action, found.binding.action, found.node)

    def draw(self, width: int, height: int) -> Rows:
        ink = f"bold {self.app.current_theme.accent}"
        chips: dict[str, Text] = {}
        for _, binding, enabled, _ in self.screen.active_bindings.values():
            if binding.show and enabled and binding.action not in chips:
                chip = Text.assemble((self.app.get_key_display(binding), ink), f" {binding.description}")
                chips[binding.action] = clickable(chip, binding.key)
        spaced = Text(" ") + Text("  ").join(chips.values())
        return [spaced if spaced.cell_len <= width else Text(" ").join(chips.values())]
