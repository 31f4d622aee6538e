"""What can be done now, each thing by a key or a click."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from inspect import isawaitable
from itertools import starmap

from rich.text import Text

from companion.dashboard.drawing import Rows, clickable, flow
from companion.dashboard.shortcut import Shortcut, key_name
from companion.dashboard.widgets.canvas import Canvas


class ActionBar(Canvas):
    def __init__(self, shortcuts: Callable[[], Sequence[Shortcut]]) -> None:
        super().__init__()
        self._shortcuts = shortcuts

    def run_key(self, key: str) -> bool:
        shortcut = next((each for each in self._shortcuts() if each.key == key), None)
        if shortcut and isawaitable(result := shortcut.run()):
            self.run_worker(result)
        return shortcut is not None

    def picked(self, value: str) -> None:
        self.run_key(value)

    def draw(self, width: int, height: int) -> Rows:
        rows = _rows(
            tuple((each.heading, each.key, each.label) for each in self._shortcuts() if each.shown), width
        )
        self.set_rows(max(1, len(rows)))
        return rows


@lru_cache(maxsize=32)
def _rows(labels: tuple[tuple[str, str, str], ...], width: int) -> Rows:
    def chip(heading: str, key: str, label: str) -> Text:
        name, label = (f" {key_name(key)} ", "bold reverse"), label.removeprefix(f"{key} ")
        before = (f" {heading} " if heading else "", "bold")
        return Text.assemble(before, clickable(Text.assemble(name, f" {label} " if label else ""), key))

    return flow(starmap(chip, labels), width)
