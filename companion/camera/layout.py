"""Where things stand on a sheet of stickers, in millimetres."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, product

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARKER = 14.0
QUIET = 2.0  # the white that a marker needs on every side
STICKER_WIDTH, STICKER_HEIGHT = MARKER + 2 * QUIET, MARKER + 2 * QUIET + 2.5  # with its caption
CELL_WIDTH, CELL_HEIGHT = 37.0, 24.5  # a sticker, and its face beside it
MARGIN = 13.0  # that any printer leaves
RULER = 100
_FIRST_TOP, _LATER_TOP = 68.0, 32.0  # the first page has the instructions


@dataclass(frozen=True)
class Spot:
    """A sticker's top left corner."""

    page: int
    x: float
    y: float


def spots(paper: str) -> Iterator[Spot]:
    width, height = PAPERS[paper]
    for page in count():
        top = _LATER_TOP if page else _FIRST_TOP
        rows, columns = int((height - MARGIN - top) / CELL_HEIGHT), round((width - 2 * MARGIN) / CELL_WIDTH)
        for row, column in product(range(rows), range(columns)):
            yield Spot(page, MARGIN + column * CELL_WIDTH, top + row * CELL_HEIGHT)
