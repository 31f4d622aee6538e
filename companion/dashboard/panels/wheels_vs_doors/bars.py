"""A bar of wheels or of doors toward the target, as large as there is room for."""

from dataclasses import dataclass

from rich.text import Text

from companion.dashboard import big_text
from companion.dashboard.drawing import Rows, cell, clickable

_NOUNS = ("wheel", "door")


@dataclass(frozen=True)
class BarSize:
    """The pictures of a wheel, a door and an empty place, which differ in shape and not only in colour."""

    wheel: tuple[str, ...]
    door: tuple[str, ...]
    empty: tuple[str, ...]
    label_width: int

    @property
    def rows(self) -> int:
        return len(self.empty)

    def width(self, target: int) -> int:
        return self.label_width + target * len(self.empty[0])


# From the largest to the smallest.
SIZES = (
    BarSize(
        (" ▄▀▀▀▀▄ ", " █ ██ █ ", " ▀▄▄▄▄▀ "),
        ("  ▄▄▄▄  ", "  ██▀█  ", "  ████  "),
        ("        ", "   ·    ", "        "),
        16,
    ),
    BarSize(("▄▀▀▄ ", "▀▄▄▀ "), (" ▄▄  ", " ██  "), ("     ", " ·   "), 10),
    BarSize(("(o)",), ("▐█▌",), (" · ",), 10),
    BarSize(("◉ ",), ("█ ",), ("· ",), 10),
    BarSize(("◉",), ("▮",), ("·",), 10),
)


def fitting_size(target: int, width: int, rows: int) -> BarSize:
    return next((size for size in SIZES if size.rows <= rows and size.width(target) <= width), SIZES[-1])


@dataclass(frozen=True)
class Bar:
    """`index` counts every team's wheels and doors from the top, and names the bar in a click."""

    index: int
    count: int
    target: int
    ink: str
    marked: bool

    def draw(self, size: BarSize) -> Rows:
        picture = (size.wheel, size.door)[self.index % 2]
        rows = [clickable(row, ("bar", self.index, None)) for row in self._label(size)]
        for place in range(1, self.target + 1):
            parts, style = (picture, self.ink) if place <= self.count else (size.empty, "dim")
            for row, part in zip(rows, parts, strict=True):
                row.append_text(clickable(Text(part, style), ("bar", self.index, place)))
        return rows

    def _label(self, size: BarSize) -> Rows:
        noun = _NOUNS[self.index % 2] + "s" * (self.count != 1)
        style = "bold reverse" if self.marked else "bold"
        digits = big_text.big(str(self.count), 7, 1) if size.rows >= big_text.height(1) else None
        numbers = digits or [str(self.count) * (row == size.rows // 2) for row in range(size.rows)]
        number_width = size.label_width - len(" wheels ")
        return [
            cell(number, number_width, "right", style if number else "")
            + cell(f" {noun}" if row == size.rows // 2 else "", 8)
            for row, number in enumerate(numbers)
        ]
