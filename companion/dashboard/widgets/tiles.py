"""A tile for each seat: name, total, devices, and an answer to every touch."""

from functools import partial

from rich.text import Text
from textual.message import Message

from companion.dashboard import big_text
from companion.dashboard.drawing import Rows, beside, cell, clickable, shares
from companion.dashboard.seats import SEATS
from companion.dashboard.widgets.top_bar import BAD
from companion.dashboard.widgets.view import View
from companion.table.events import Snapshot, Status

_FLASH_SECONDS = 0.35
_MARKS = {"up": "✓", "down": "✗", "waiting": "…"}


class Tiles(View):
    class Pressed(Message):
        def __init__(self, seat: int) -> None:
            super().__init__()
            self.seat = seat

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__(snapshot)
        self.keys_on = True
        self._flashes = [0] * len(snapshot.seats)

    def flash(self, seat: int, change: int = 1) -> None:
        self._flashes[seat] += change
        if change > 0:
            self.set_timer(_FLASH_SECONDS, partial(self.flash, seat, -1))
        else:
            self.redraw()

    def picked(self, value: int) -> None:
        self.post_message(self.Pressed(value))

    def draw(self, width: int, height: int) -> Rows:
        widths = shares(width, len(self.snapshot.seats))
        narrowest = widths[-1]
        scale = max(1, min(self.scale, narrowest // 12))
        names = [big_text.big(seat.name, narrowest - 2, self.scale - 1) for seat in self.snapshot.seats]
        # Names are large for all or for none, and all at one size.
        name_rows = min(len(name or ()) for name in names)
        tiles = [self._tile(seat, tile_width, scale, name_rows) for seat, tile_width in enumerate(widths)]
        self.set_rows(len(tiles[0]))
        return beside(tiles, widths)

    def _tile(self, seat: int, width: int, scale: int, name_rows: int) -> Rows:
        shown, look = self.snapshot, SEATS[seat]
        lit = look.badge if self._flashes[seat] else f"bold {self.ink(seat)}"
        name = big_text.big(shown.seats[seat].name, width - 2, 2 * name_rows // 5) or ()
        total = str(shown.pad.players[seat].total)
        digits = big_text.big(total, width, scale) or [total]
        spare = big_text.height(scale) - len(digits)
        digits = [*[""] * (spare // 2), *digits, *[""] * (spare - spare // 2)]
        rows = [
            *(cell(row, width, "center", look.badge) for row in name),
            self.badge(seat, width),
            *(cell(row, width, "center", lit) for row in digits),
            *(cell(row, width, "center") for row in self._status_rows(seat, width)),
        ]
        return [clickable(row, seat) for row in rows]

    def _status_rows(self, seat: int, width: int) -> Rows:
        view, scene = self.snapshot.seats[seat], self.snapshot.scene
        waited_for = seat in scene.waiting_for or seat == scene.tapper
        note = Text(scene.notes.get(seat, ""), "bold" if waited_for else "")
        if view.stuck:
            note = Text(" STUCK ", BAD)
        elif seat == scene.tapper:
            note = Text(f"▶ {note.plain}", "bold reverse")
        key = SEATS[seat].key.upper()
        parts = [Text(f"[{key}]", "bold") if self.keys_on else Text("[off]", "dim")]
        roomy = width >= 32 or (width >= 24 and self.scale > 1)
        names = ("button ", "reader ") if roomy else ("b", "r")
        parts += [
            _device(name, status)
            for name, status in zip(names, (view.button, view.reader), strict=True)
            if status
        ]
        if view.handicap:
            parts.append(Text(f"+{view.handicap} ms"))
        devices = Text(" ").join(parts)
        if self.scale > 1 or len(self.snapshot.seats) > 4:
            return [note, devices]
        return [Text("  ").join([devices, note]) if note else devices]


def _device(name: str, status: Status) -> Text:
    return Text(f"{name}{_MARKS[status.state]}", BAD if status.state == "down" else "dim")
