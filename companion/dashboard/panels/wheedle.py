"""Wheedle: the pad, and while hands are counted a grid of goods by players."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from rich.text import Text

from companion.dashboard.drawing import Rows, beside, cell, clickable, shares
from companion.dashboard.pad_drawing import pad_rows
from companion.dashboard.panels.base import Panel
from companion.dashboard.screens.dialogs import confirm
from companion.dashboard.widgets.action_bar import Action
from companion.dashboard.widgets.top_bar import BAD
from companion.table.events import Snapshot
from scoring.games.wheedle.goods import COPIES, goods_lines
from scoring.games.wheedle.moves import Centre, Count, Deal, Score, Stop
from scoring.games.wheedle.state import State

_GOODS = tuple(COPIES)
_LABEL_WIDTH, _LEFT_WIDTH, _SIDE_PAD_FROM = 14, 4, 160


class GamePanel(Panel):
    """The cursor runs through the cells in reading order; one place past the last it offers to score."""

    starts_at_end = True
    _cursor = 0
    _centre_sent = False  # typing may run ahead of the table's answer

    @property
    def _state(self) -> State:
        state: State = self.snapshot.state
        return state

    @property
    def _seats(self) -> int:
        return len(self.snapshot.seats)

    @property
    def _end(self) -> int:
        return len(_GOODS) * self._seats

    @property
    def _needs_centre(self) -> bool:
        return self._state.centre is None and not self._centre_sent

    def show(self, snapshot: Snapshot) -> None:
        if snapshot.state.phase != "counting":
            self._cursor = 0
        self._centre_sent = False
        super().show(snapshot)

    def actions(self) -> Sequence[Action]:
        if self._state.phase == "dealing":
            return [Action("enter", "The centre card is turned", partial(self.play, Deal()))]
        if self._state.phase == "trading":
            return [Action("n", "Nobody calls STOP: count the hands", partial(self.play, Stop()))]
        if self._needs_centre:
            return [Action(str(row + 1), "", partial(self._set_centre, row)) for row in range(len(_GOODS))]
        score = self._score
        if self._cursor == self._end:
            return [Action("enter", "Score the round", score)]
        return [
            *(Action(str(count), "", partial(self._set_count, count)) for count in range(10)),
            Action("enter", "Next good", partial(self._move, self._seats - self._cursor % self._seats)),
            Action("f", "Score", score),
        ]

    def take_key(self, key: str) -> bool:
        steps = {"left": -1, "backspace": -1, "right": 1, "space": 1, "up": -self._seats, "down": self._seats}
        if self._state.phase != "counting" or key not in (*steps, "c", "f"):
            return False
        if key == "f":
            self.run_worker(self._score())
        elif key == "c":
            self._set_centre(min(self._cursor // self._seats, len(_GOODS) - 1))
        else:
            self._move(steps[key])
        return True

    def picked(self, value: tuple[str, int]) -> None:
        kind, index = value
        if kind == "centre":
            self._set_centre(index)
        else:
            self._move(index - self._cursor)

    async def _score(self) -> None:
        state: State = await self.latest_state()
        if state.centre and state.stopper is not None and not state.hand(state.stopper):
            name = self.snapshot.seats[state.stopper].name
            if not await confirm(
                self, f"{name} called STOP, but no cards are filled in for {name}.", "Score anyway"
            ):
                return
        self.play(Score())

    def _move(self, step: int) -> None:
        self._cursor = min(max(0, self._cursor + step), self._end)
        self.redraw()

    def _set_centre(self, row: int) -> None:
        self._centre_sent = True
        self.play(Centre(good=_GOODS[row]))

    def _set_count(self, count: int) -> None:
        row, seat = divmod(self._cursor, self._seats)
        if count or _GOODS[row] in self._state.hand(seat):
            self.play(Count(seat=seat, cards=((_GOODS[row], count),)))
        self._move(1)

    def draw(self, width: int, height: int) -> Rows:
        if self._state.phase != "counting":
            return super().draw(width, height)
        if width < _SIDE_PAD_FROM:
            return self._grid(width, height)
        widths = shares(width, 2, gap=3)
        return beside(
            [self._grid(widths[0], height), pad_rows(self.snapshot.pad, widths[1])[:height]], widths, "   "
        )

    def _grid(self, width: int, height: int) -> Rows:
        state, missing = self._state, self._state.missing()
        widths = [_LABEL_WIDTH, *shares(width - _LABEL_WIDTH - _LEFT_WIDTH - 2, self._seats), _LEFT_WIDTH]
        hands = [state.hand(seat) for seat in range(self._seats)]
        heads = [[self.badge(seat, widths[seat + 1])] for seat in range(self._seats)]
        rows = beside(
            [[Text("c: centre" if state.centre else "centre?", "dim")], *heads, [Text("left", "dim")]], widths
        )
        inks = tuple(map(self.ink, range(self._seats)))
        cursor_row, cursor_seat = divmod(self._cursor, self._seats)
        for row, good in enumerate(_GOODS):
            counts = tuple(hand.get(good, 0) for hand in hands)
            cursor = cursor_seat if row == cursor_row and not self._needs_centre else None
            look = _GridRow(row, counts, missing.get(good, 0), state.centre, self._needs_centre, cursor)
            rows.append(_draw_row(look, inks, tuple(widths)))
            rows += [Text()] * (height >= 2 * len(_GOODS) + 1)
        if len(rows) <= height:
            return rows
        first = max(0, min(self._cursor // self._seats + 2 - height, len(rows) - height))
        return [rows[0], *rows[first + 1 : first + height]]


class _GridRow(NamedTuple):
    row: int
    counts: tuple[int, ...]
    missing: int
    centre: str | None
    asking_centre: bool
    cursor: int | None  # the seat, if the cursor is in this row


@lru_cache(maxsize=128)
def _draw_row(look: _GridRow, inks: tuple[str, ...], widths: tuple[int, ...]) -> Text:
    good = _GOODS[look.row]
    label = clickable(cell(_label(look), _LABEL_WIDTH), ("centre", look.row))
    cells = [[_cell(look, seat, ink, widths[seat + 1])] for seat, ink in enumerate(inks)]
    left = cell(
        str(look.missing or "✓"),
        _LEFT_WIDTH,
        "center",
        BAD if good == look.centre and look.missing else "dim",
    )
    return beside([[label], *cells, [left]], widths)[0]


def _label(look: _GridRow) -> Text:
    good = _GOODS[look.row]
    if look.asking_centre:
        return Text.assemble((f" {look.row + 1} ", "bold reverse"), f" {good}")
    if good == look.centre:
        return Text(f" {good} ◀ −1 ", BAD)
    return Text.assemble(
        (f" {good:<8}", "" if look.cursor is None else "bold reverse"), (f"of {COPIES[good]}", "dim")
    )


def _cell(look: _GridRow, seat: int, ink: str, width: int) -> Text:
    count = look.counts[seat]
    points = sum(line.points for line in goods_lines(0, {_GOODS[look.row]: count}, look.centre))
    text = Text.assemble(
        (f" {count or '·'} ", "bold reverse" if seat == look.cursor else "bold" if count else "dim")
    )
    if width >= 17:
        text.append(f"{'▮' * count:<9}", ink)
    text.append(f" {points:+}" if points else "", "bold")
    return clickable(cell(text, width), ("cell", look.row * len(look.counts) + seat))
