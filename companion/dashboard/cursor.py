"""The keyboard's place in a block that is filled in or switched: a grid, meters or switches."""

from collections.abc import Callable
from functools import partial

from companion.dashboard.shortcut import Shortcut, hidden
from scoring.views.blocks import Grid, Link, Meters, Switches
from scoring.views.offers import Number
from scoring.views.scene import Scene
from scoring.views.view import View

_DIGITS = "0123456789"


class Cursor:
    """It runs through the block's links in reading order. A grid has one more place, past the last."""

    def __init__(self, take: Callable[[Link], None]) -> None:
        self._take = take
        self._view = View(Scene(""))
        self._block: Grid | Meters | Switches | None = None
        self._rows: list[list[Link]] = []
        self._place = 0
        self._opened = False  # a recount, in meters that are otherwise only shown
        self._row_just_filled = False

    def show(self, view: View) -> None:
        block = next((each for each in view.blocks if isinstance(each, Grid | Meters | Switches)), None)
        moved_on = view.scene.progress != self._view.scene.progress and not isinstance(block, Switches)
        if type(block) is not type(self._block) or moved_on:
            self._place, self._opened, self._row_just_filled = 0, False, False
        self._view, self._block, self._rows = view, block, _rows_of(block)
        self._place = min(self._place, len(self._links))

    @property
    def takes_digits(self) -> bool:
        return isinstance(self._block, Grid | Meters)

    @property
    def opened(self) -> bool:
        return self._opened and bool(self._edit_key)

    @property
    def link(self) -> Link | None:
        hidden = self._edit_key and not self._opened
        return None if hidden or self._place >= len(self._links) else self._links[self._place]

    def point_at(self, link: Link) -> bool:
        if link in self._links:
            self._place, self._opened, self._row_just_filled = self._links.index(link), True, False
        return link in self._links

    def shortcuts(self, seat: int | None) -> list[Shortcut]:
        """A recount begins at `seat`."""
        block = self._block
        if block is None or not self._links:
            return []
        if isinstance(block, Meters) and block.edit_key and not self._opened:
            first = next((row for row in block.rows if row.seat == seat), block.rows[0]).meters[0].link
            return [Shortcut(block.edit_key, "Recount", partial(self.point_at, first))] if first else []
        moving = [hidden("up", partial(self._to_row, -1)), hidden("down", partial(self._to_row, 1))]
        if isinstance(block, Meters):
            done = [Shortcut("enter", "Done", self._close)] if block.edit_key else []
            changes = [
                Shortcut("left", "−1", partial(self._add, -1)),
                Shortcut("right", "+1", partial(self._add, 1)),
            ]
            return [*self._digits(), *changes, *done, *moving]
        moving += [hidden("left", partial(self._step, -1)), hidden("right", partial(self._step, 1))]
        if isinstance(block, Switches):
            return [*moving, hidden("space", partial(self._take, self._links[self._place]))]
        moving += [hidden("backspace", partial(self._step, -1)), hidden("space", partial(self._step, 1))]
        if self.link:
            return [*self._digits(), Shortcut("enter", "Next row", self._next_row), *moving]
        if block.then and (offer := self._view.offer(block.then.offer)):
            return [Shortcut("enter", offer.label, partial(self._take, block.then)), *moving]
        return moving

    @property
    def _links(self) -> list[Link]:
        return [link for row in self._rows for link in row]

    @property
    def _edit_key(self) -> str:
        return self._block.edit_key if isinstance(self._block, Meters) else ""

    def _digits(self) -> list[Shortcut]:
        return [
            Shortcut(digit, "", partial(self._fill, digit), heading="How many:" if digit == "0" else "")
            for digit in _DIGITS
        ]

    def _fill(self, digit: str) -> None:
        self._take(Link(self._links[self._place].offer, (digit,)))
        self._step(1)
        self._row_just_filled = self._locate()[1] == 0

    def _add(self, change: int) -> None:
        offer = self._view.offer(self._links[self._place].offer)
        if offer and isinstance(offer.field, Number):
            self._take(Link(offer.id, (str(max(0, offer.field.value + change)),)))

    def _close(self) -> None:
        self._opened = False

    def _next_row(self) -> None:
        """A full row has moved the cursor on by itself, and Enter from habit must not skip the next."""
        if not self._row_just_filled:
            row, column = self._locate()
            self._step(len(self._rows[row]) - column)
        self._row_just_filled = False

    def _locate(self) -> tuple[int, int]:
        column = self._place
        for row, links in enumerate(self._rows):
            if column < len(links):
                return row, column
            column -= len(links)
        return len(self._rows), 0

    def _step(self, step: int) -> None:
        place, count = self._place + step, len(self._links)
        self._place = min(max(0, place), count) if isinstance(self._block, Grid) else place % count
        self._row_just_filled = False

    def _to_row(self, step: int) -> None:
        row, column = self._locate()
        row = max(0, row + step) if isinstance(self._block, Grid) else (row + step) % len(self._rows)
        within = min(column, len(self._rows[row]) - 1) if row < len(self._rows) else 0
        self._step(sum(map(len, self._rows[:row])) + within - self._place)


def _rows_of(block: Grid | Meters | Switches | None) -> list[list[Link]]:
    rows: list[list[Link | None]] = []
    match block:
        case Grid():
            rows = [[cell.link for cell in row.cells] for row in block.rows]
        case Meters():
            rows = [[meter.link] for row in block.rows for meter in row.meters]
        case Switches():
            rows = [[phrase.link for phrase in phrases] for _, phrases in block.groups]
    return [links for row in rows if (links := list(filter(None, row)))]
