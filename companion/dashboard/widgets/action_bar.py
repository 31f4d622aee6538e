"""What can be done now, each thing by a key or a click."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from inspect import isawaitable
from itertools import starmap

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
        rows = _rows(tuple((action.key, action.label) for action in self.offer()), width)
        self.set_rows(max(1, len(rows)))
        return rows


@lru_cache(maxsize=32)
def _rows(labels: tuple[tuple[str, str], ...], width: int) -> Rows:
    def chip(key: str, label: str) -> Text:
        name = (f" {_KEY_NAMES.get(key, key)} ", "bold reverse")
        return clickable(Text.assemble(name, f" {label} " if label else ""), key)

    return flow(starmap(chip, labels), width)
