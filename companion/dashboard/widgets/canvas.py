"""A widget that is drawn as rows of text, scrolls when they are too many, and reports clicks."""

from typing import Any

from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from companion.dashboard.drawing import Rows, cell, clickable

_SCROLL = "scroll"


class Canvas(Widget):
    ALLOW_SELECT = False
    starts_at_end = False  # whether too many rows show their last ones first

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._rows: Rows = []
        self._strips: dict[int, Strip] = {}
        self._top: int | None = None
        self._hidden = 0

    def draw(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    def picked(self, value: Any) -> None:
        """Something `clickable` was clicked."""

    @property
    def dark(self) -> bool:
        return self.app.current_theme.dark

    def redraw(self) -> None:
        width, height = self.size
        rows = self._window(self.draw(width, height), width, height) if width and height else []
        if rows != self._rows:
            self._rows, self._strips = rows, {}
            self.refresh()

    def set_rows(self, rows: int) -> None:
        """Changing a height lays the screen out anew, so only when it differs."""
        self.display = rows > 0
        if self.styles.height is None or self.styles.height.value != rows:
            self.styles.height = rows

    def scroll_rows(self, step: int) -> None:
        self._top = min(max(0, self._first_row() + step), self._hidden)
        if self.starts_at_end and self._top == self._hidden:
            self._top = None
        self.redraw()

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            row = cell(self._rows[y] if y < len(self._rows) else "", self.size.width)
            self._strips[y] = Strip(row.render(self.app.console)).apply_style(self.rich_style)
        return self._strips[y]

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips = {}
        self.call_later(self.redraw)

    def on_resize(self) -> None:
        self._strips = {}
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        match event.style.meta.get("pick"):
            case None:
                pass
            case (str(kind), int(step)) if kind == _SCROLL:
                self.scroll_rows(step)
            case value:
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
