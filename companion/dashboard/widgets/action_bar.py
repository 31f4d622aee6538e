"""What can be done now, each thing by a key or a click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from inspect import isawaitable

from rich.text import Text

from companion.dashboard.drawing import Rows, clickable, flow
from companion.dashboard.widgets.canvas import Canvas

_KEY_NAMES = {
    "enter": "Enter",
    "space": "Space",
    "backspace": "⌫",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
}


@dataclass(frozen=True)
class Action:
    """`run` may be a coroutine function, and so open dialogs. With no label only the key is shown."""

    key: str
    label: str
    run: Callable[[], object]


class ActionBar(Canvas):
    def __init__(self, offer: Callable[[], Sequence[Action]]) -> None:
        super().__init__()
        self.offer = offer

    def run_key(self, key: str) -> bool:
        action = next((action for action in self.offer() if action.key == key), None)
        if action and isawaitable(result := action.run()):
            self.run_worker(result)
        return action is not None

    def picked(self, value: str) -> None:
        self.run_key(value)

    def draw(self, width: int, height: int) -> Rows:
        chips = []
        for action in self.offer():
            key = (f" {_KEY_NAMES.get(action.key, action.key)} ", "bold reverse")
            chips.append(
                clickable(Text.assemble(key, f" {action.label} " if action.label else ""), action.key)
            )
        rows = flow(chips, width)
        self.set_rows(max(1, len(rows)))
        return rows
