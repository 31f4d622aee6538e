"""The keyboard's place in a block that is filled in or switched, and what has been typed there so far."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from string import ascii_letters

from companion.dashboard.canvas import Shortcut, hidden
from scoring.views import Grid, Ledger, Link, Meters, Number, Scene, Switches, View

_Fillable = Grid | Ledger | Meters | Switches
_DIGITS = "0123456789"
_KEY_NAMES = {
    "+": "plus", "-": "minus", "*": "asterisk", "/": "slash", ".": "full_stop", "(": "left_parenthesis",
    ")": "right_parenthesis",
}  # fmt: skip
# These have other meanings until something is typed. Slips such as 1o are let in for the table to refuse.
_ONLY_WITHIN = {
    **{letter: letter for letter in ascii_letters},
    "slash": "/", "divide": "/", "x": "*", "comma": ",", "space": " ",
}  # fmt: skip
_NUMERIC_PAD = {"add": "+", "subtract": "-", "multiply": "*", "decimal": "."}
_LONGEST_DRAFT = 200


@dataclass(frozen=True)
class _Row:
    links: list[Link]
    keypad: str = ""  # the characters of what is typed into its cells, and then written with Enter
    passes_digits: bool = False


class Cursor:
    """It runs through the block's links in reading order. In a grid or a ledger it can rest past the last."""

    def __init__(self, take: Callable[[Link], None]) -> None:
        self._take = take
        self._view = View(Scene(""))
        self._block: _Fillable | None = None
        self._rows: list[_Row] = []
        self._at: Link | None = None
        self._opened = False  # a recount, in meters that are otherwise only shown
        self._has_just_written = False
        self.draft = ""

    def show(self, view: View) -> None:
        before, block = self._block, next((each for each in view.blocks if isinstance(each, _Fillable)), None)
        moved_on = view.scene.progress != self._view.scene.progress and not isinstance(block, Switches)
        self._view, self._block, self._rows = view, block, _rows_of(block)
        is_gone = type(block) is not type(before) or self._at not in (None, *self._links)
        if not isinstance(block, Ledger):
            if is_gone or moved_on:
                self._go_to(self._first_to_fill)
                self._opened = False
        elif block != before:
            # It goes where the game says, unless it was moved by hand or is in mid-number.
            was_led = isinstance(before, Ledger) and self._at in (None, before.next)
            if is_gone or (not self.draft and (self._has_just_written or moved_on or was_led)):
                self._go_to(block.next)
            self._has_just_written = False

    @property
    def link(self) -> Link | None:
        return None if self._edit_key and not self._opened else self._at

    @property
    def takes_digits(self) -> bool:
        """Whether each digit is a whole answer."""
        return isinstance(self._block, Grid | Meters)

    @property
    def is_in_ledger(self) -> bool:
        return isinstance(self._block, Ledger) and bool(self._rows)

    @property
    def opened(self) -> bool:
        return self._opened and bool(self._edit_key)

    def point_at(self, link: Link) -> None:
        if link in self._links:
            self._go_to(link)
            self._opened = True

    def clicked(self, link: Link) -> bool:
        """Whether the click is dealt with. A ledger's cell asks for its answer, so a mouse alone will do."""
        if link not in self._links:
            return False
        if self.draft:
            self._write()
            return True
        self.point_at(link)
        if self.is_in_ledger:
            self._ask()
        return self.is_in_ledger or self.takes_digits

    def shortcuts(self, seat: int | None) -> list[Shortcut]:
        """A recount begins at `seat`."""
        match self._block if self._rows else None:
            case Grid() as grid:
                return self._grid_keys(grid)
            case Ledger() as ledger:
                return self._ledger_keys(ledger)
            case Meters() as meters:
                return self._meter_keys(meters, seat)
            case Switches() if self._at:
                return [*self._arrows(), hidden("space", partial(self._take, self._at))]
        return []

    def _grid_keys(self, grid: Grid) -> list[Shortcut]:
        moving = [*self._arrows(), *self._steps({"backspace": -1, "space": 1})]
        if self._at:
            return [*self._digits(), Shortcut("enter", "Next row", self._next_row), *moving]
        return [*self._going_on(grid.then), *moving]

    def _ledger_keys(self, ledger: Ledger) -> list[Shortcut]:
        typing = [hidden(key, partial(self._type, sign)) for key, sign in self._typed_keys().items()]
        if self.draft:
            return [
                Shortcut("enter", "Write it", self._write),
                Shortcut("backspace", "Rub out", self._rub_out),
                hidden("escape", partial(self._go_to, self._at)),
                hidden("tab", self._write),
                *typing,
            ]
        moving = [*self._arrows(), *self._steps({"tab": 1, "shift+tab": -1})]
        if self._at is None:
            return [*self._going_on(ledger.then), *moving]
        if self._rows[self._place[0]].keypad:
            skip = Shortcut("enter", "Skip", partial(self._step, 1))
            return [skip, hidden("delete", self._write), *typing, *moving]
        offer = self._view.offer(self._at.offer)
        return [Shortcut("enter", offer.label if offer else "", self._ask), *typing, *moving]

    def _meter_keys(self, meters: Meters, seat: int | None) -> list[Shortcut]:
        if meters.edit_key and not self._opened:
            first = next((row for row in meters.rows if row.seat == seat), meters.rows[0]).meters[0].link
            return [Shortcut(meters.edit_key, "Recount", partial(self.point_at, first))] if first else []
        return [
            *self._digits(),
            Shortcut("left", "−1", partial(self._add, -1)),
            Shortcut("right", "+1", partial(self._add, 1)),
            *([Shortcut("enter", "Done", self._close)] if meters.edit_key else []),
            *self._arrows(),
        ]

    def _arrows(self) -> list[Shortcut]:
        rows = [hidden("up", partial(self._to_row, -1)), hidden("down", partial(self._to_row, 1))]
        return [*rows, *self._steps({"left": -1, "right": 1})]

    def _steps(self, steps: dict[str, int]) -> list[Shortcut]:
        return [hidden(key, partial(self._step, step)) for key, step in steps.items()]

    def _going_on(self, then: Link | None) -> list[Shortcut]:
        offer = then and self._view.offer(then.offer)
        return [Shortcut("enter", offer.label, partial(self._take, then))] if then and offer else []

    def _digits(self) -> list[Shortcut]:
        return [
            Shortcut(digit, "", partial(self._fill, digit), heading="How many:" if digit == "0" else "")
            for digit in _DIGITS
        ]

    def _typed_keys(self) -> dict[str, str]:
        if (row := self._row_to_type_in) is None:
            return {}
        keypad = self._rows[row].keypad
        keys = {_KEY_NAMES.get(sign, sign): sign for sign in keypad if sign != "/"}
        keys |= {key: sign for key, sign in _NUMERIC_PAD.items() if sign in keypad}
        return keys | _ONLY_WITHIN if self.draft else keys

    @property
    def _links(self) -> list[Link]:
        return [link for row in self._rows for link in row.links]

    @property
    def _first_to_fill(self) -> Link | None:
        """In a grid that was begun before a resume, a digit must not land on what is counted already."""
        rows = self._block.rows if isinstance(self._block, Grid) else ()
        counted = [place for place, row in enumerate(rows, 1) if any(cell.count for cell in row.cells)]
        return next((link for row in self._rows[max(counted, default=0) :] for link in row.links), None)

    @property
    def _place(self) -> tuple[int, int]:
        rows = enumerate(row.links for row in self._rows)
        places = ((row, links.index(self._at)) for row, links in rows if self._at and self._at in links)
        return next(places, (len(self._rows), 0))

    @property
    def _edit_key(self) -> str:
        return self._block.edit_key if isinstance(self._block, Meters) else ""

    @property
    def _wraps(self) -> bool:
        return isinstance(self._block, Meters | Switches)

    @property
    def _row_to_type_in(self) -> int | None:
        here = self._place[0]
        passes_on = here < len(self._rows) and self._rows[here].passes_digits
        rows = enumerate(self._rows[here : None if passes_on else here + 1], here)
        return next((index for index, row in rows if row.keypad), None)

    def _go_to(self, link: Link | None) -> None:
        self._at, self.draft, self._has_just_written = link, "", False

    def _step(self, step: int) -> None:
        stops: list[Link | None] = [*self._links] if self._wraps else [*self._links, None]
        place = stops.index(self._at) + step
        self._go_to(stops[place % len(stops) if self._wraps else min(max(0, place), len(stops) - 1)])

    def _to_row(self, step: int) -> None:
        row, column = self._place
        row = (row + step) % len(self._rows) if self._wraps else max(0, row + step)
        links = self._rows[row].links if row < len(self._rows) else []
        self._go_to(links[min(column, len(links) - 1)] if links else None)

    def _next_row(self) -> None:
        """A full row has moved the cursor on by itself, and Enter from habit must not skip the next."""
        row, column = self._place
        self._step(0 if self._has_just_written and column == 0 else len(self._rows[row].links) - column)

    def _fill(self, digit: str) -> None:
        if self._at:
            self._take(Link(self._at.offer, (digit,)))
            self._step(1)
            self._has_just_written = True

    def _add(self, change: int) -> None:
        offer = self._at and self._view.offer(self._at.offer)
        if offer and isinstance(offer.field, Number):
            self._take(Link(offer.id, (str(max(0, offer.field.value + change)),)))

    def _close(self) -> None:
        self._opened = False

    def _type(self, sign: str) -> None:
        if not self.draft:
            self._to_row((self._row_to_type_in or 0) - self._place[0])
        self.draft = (self.draft + sign)[:_LONGEST_DRAFT]

    def _rub_out(self) -> None:
        self.draft = self.draft[:-1]

    def _write(self) -> None:
        """If the table refuses it, the ledger does not change, and so the cursor stays."""
        if self._at:
            draft, self.draft, self._has_just_written = self.draft, "", True
            self._take(Link(self._at.offer, (*self._at.answers, draft)))

    def _ask(self) -> None:
        if self._at:
            self._has_just_written = True
            self._take(self._at)


def _rows_of(block: _Fillable | None) -> list[_Row]:
    def linked(links: Iterable[Link | None], keypad: str = "", passes_digits: bool = False) -> _Row:
        return _Row(list(filter(None, links)), keypad, passes_digits)

    rows = []
    match block:
        case Grid():
            rows = [linked(cell.link for cell in row.cells) for row in block.rows]
        case Ledger():
            rows = [
                linked((cell.link for cell in row.cells), row.keypad, row.passes_digits) for row in block.rows
            ]
        case Meters():
            rows = [linked([meter.link]) for row in block.rows for meter in row.meters]
        case Switches():
            rows = [linked(phrase.link for phrase in phrases) for _, phrases in block.groups]
    return [row for row in rows if row.links]
