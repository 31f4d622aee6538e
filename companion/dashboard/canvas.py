"""Widgets that are drawn as rows of Rich text, never markup, and the two that show what the keys do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from inspect import isawaitable
from itertools import pairwise, starmap, zip_longest
from typing import Any

from rich.segment import Segment
from rich.style import Style
from rich.text import Span, Text
from textual import events
from textual.color import Color
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from companion.dashboard.drawing import Rows, cell, clickable, flow

_KEY_NAMES = {
    "enter": "Enter",
    "space": "Space",
    "backspace": "⌫",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
}


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key)


@dataclass(frozen=True)
class Shortcut:
    """`run` may be a coroutine function, and so open dialogs. With no label only the key is shown."""

    key: str
    label: str
    run: Callable[[], object]
    shown: bool = True
    heading: str = ""  # stands before it and those that follow


def hidden(key: str, run: Callable[[], object]) -> Shortcut:
    return Shortcut(key, "", run, shown=False)


_SCROLL = "scroll"
_Look = tuple[str, str | Style, tuple[Span, ...]]  # a row, in a form that can be a cache's key
_BLANK: _Look = ("", "", ())


@lru_cache(maxsize=1024)
def _strip(look: _Look, width: int, base: Style) -> Strip:
    plain, style, spans = look
    row = cell(Text(plain, style, spans=list(spans)), width)
    edges = sorted({0, len(row), *(edge for span in row.spans for edge in span[:2])})
    place = {edge: index for index, edge in enumerate(edges)}
    layers: list[list[str | Style]] = [[] for _ in edges]
    for start, end, layer in row.spans:
        for index in range(place[start], place[end]):
            layers[index].append(layer)
    pieces = zip(pairwise(edges), layers, strict=False)
    return Strip([Segment(row.plain[a:b], _combined(base, *over)) for (a, b), over in pieces], width)


@lru_cache(maxsize=4096)
def _combined(*layers: str | Style) -> Style:
    return Style.combine(Style.parse(layer) if isinstance(layer, str) else layer for layer in layers)


class Canvas(Widget):
    counts_every_click = False  # otherwise a double click is one
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False
        self._looks: list[_Look] = []
        self._top: int | None = None
        self._hidden = self._room = 0
        self._drawn_at = (0, 0)
        self._colours: tuple[Style, Color] | None = None  # the text's style and the background, from the CSS

    def draw(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    def above(self, width: int) -> Rows:
        """Rows that stay at the top. What `draw` gives scrolls in the room that is left."""
        return []

    def below(self, width: int) -> Rows:
        return []

    def picked(self, value: Any) -> None:
        """Something `clickable` was clicked."""

    @property
    def starts_at_end(self) -> bool:
        """Whether too many rows show their last ones first."""
        return False

    @property
    def dark(self) -> bool:
        return self.app.current_theme.dark

    def redraw(self) -> None:
        self._drawn_at = width, height = self.size
        rows = self._stacked(width, height) if width and height and self.display else []
        looks = [(row.plain, row.style, tuple(row.spans)) for row in rows]
        changed = [y for y, pair in enumerate(zip_longest(looks, self._looks)) if pair[0] != pair[1]]
        self._looks = looks
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def _stacked(self, width: int, height: int) -> Rows:
        above, below = self.above(width), self.below(width)
        self._room = room = max(0, height - len(above) - len(below))
        middle = self._window(self.draw(width, room), width, room) if room else []
        return [*above, *middle, *[Text()] * (room - len(middle) if below else 0), *below][:height]

    def set_rows(self, rows: int) -> None:
        """Changing a height lays the screen out anew, so only when it differs."""
        self.display = rows > 0
        if self.styles.height is None or self.styles.height.value != rows:
            self.styles.height = rows

    def scroll_pages(self, pages: int) -> None:
        self.scroll_rows(pages * (self._room - 1))

    def scroll_to_top(self) -> None:
        self._top = 0
        self.redraw()

    def scroll_rows(self, step: int) -> None:
        self._top = min(max(0, self._first_row() + step), self._hidden)
        if self.starts_at_end and self._top == self._hidden:
            self._top = None
        self.redraw()

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no border or padding, and allowing for them would double a frame's cost."""
        if self.size != self._drawn_at:  # the Resize event would come a frame later
            self.redraw()
        if self._colours is None:
            self._colours = self.rich_style, self.background_colors[1]
        (base, background), width = self._colours, self._drawn_at[0]
        looks = (self._looks[y] if y < len(self._looks) else _BLANK for y in crop.line_range)
        strips = [_strip(look, width, base) for look in looks]
        for each in self.get_line_filters():
            strips = [strip.apply_filter(each, background) for strip in strips]
        return [strip.crop(*crop.column_span) for strip in strips]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._colours = None
        self.call_later(self.redraw)

    def on_click(self, event: events.Click) -> None:
        match event.style.meta.get("pick"):
            case None:
                pass
            case (str(kind), int(step)) if kind == _SCROLL:
                self.scroll_rows(step)
            case value if event.chain == 1 or self.counts_every_click:
                self.picked(value)

    def on_mouse_scroll_down(self) -> None:
        self.scroll_rows(2)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_rows(-2)

    def _first_row(self) -> int:
        default = self._hidden if self.starts_at_end else 0
        return default if self._top is None else min(self._top, self._hidden)

    def _window(self, rows: Rows, width: int, height: int) -> Rows:
        if len(rows) <= height or height < 3:
            self._hidden = 0
            return rows[:height]
        page = height - 1
        self._hidden = len(rows) - page
        top = self._first_row()
        up = clickable(Text(f" ▲ {top} more (PgUp) " if top else "", "reverse"), (_SCROLL, -page))
        below = self._hidden - top
        down = clickable(Text(f" ▼ {below} more (PgDn) " if below else "", "reverse"), (_SCROLL, page))
        return [*rows[top : top + page], cell(Text(" ").join([up, down]), width, "right")]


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


class KeyFooter(Canvas):
    def __init__(self, applies: Callable[[str], bool] = lambda _: True) -> None:
        """A key that does not apply is not shown, but still says why it does nothing."""
        super().__init__()
        self._applies = applies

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
            if binding.show and enabled and self._applies(binding.key) and binding.action not in chips:
                chip = Text.assemble((self.app.get_key_display(binding), ink), f" {binding.description}")
                chips[binding.action] = clickable(chip, binding.key)
        spaced = Text(" ") + Text("  ").join(chips.values())
        return [spaced if spaced.cell_len <= width else Text(" ").join(chips.values())]
