"""A tile for each seat: its name, its total, what it is doing, and its devices."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rich.text import Text

from companion.colours import SEATS
from companion.dashboard import big_text
from companion.dashboard.blocks.painter import BAD, CAUTION
from companion.dashboard.drawing import Rows, beside, cell, centred, clickable, name_badge, shares
from companion.table.events import SeatView, Snapshot

_MOST_ACROSS = 8
_MARKS = {"up": "✓", "down": "✗", "waiting": "…"}


def tile_rows(
    shown: Snapshot, width: int, scale: int, dark: bool, keys_on: bool, flashing: Container[int]
) -> Rows:
    """A click on a tile picks its seat."""
    scene, totals = shown.scene, shown.pad.totals
    count = len(shown.seats)
    across = count if count <= _MOST_ACROSS else (count + 1) // 2
    widths = shares(width, across)
    crowded = across < count
    scale = max(0, scale - 1) if crowded else scale
    # All names that can be large have one size, and so have all totals.
    names = [name for seat in shown.seats if (name := big_text.big(seat.name, widths[-1] - 2, scale - 1))]
    name_rows = min(map(len, names)) if 2 * len(names) >= len(shown.seats) else 0
    room = min(scale, max(1, widths[-1] // 12))
    figures = (big_text.big(str(total), widths[-1], room) or () for total in totals)
    total_scale = big_text.scale_of(min(map(len, figures)))
    tiles = [
        _Tile(
            seat,
            view,
            str(totals[seat]) if shown.pad.has_scores else "",
            note=scene.notes.get(seat, ""),
            waited_for=seat in scene.waiting_for,
            tapping=seat == scene.tapper,
            locked_out=scene.race is not None and seat in scene.race.locked_out,
            keys_on=keys_on,
            key_shown=bool(SEATS[seat].key) and not scene.race_aside,
            ink=SEATS[seat].badge if seat in flashing else f"bold {SEATS[seat].ink(dark)}",
            width=widths[seat % across],
            name_scale=big_text.scale_of(name_rows),
            total_scale=total_scale,
            total_rows=max(1, big_text.height(room)),
            two_status_rows=not crowded and (scale > 1 or count > 4),
        )
        for seat, view in enumerate(shown.seats)
    ]
    rows = []
    for first in range(0, count, across):
        line = list(map(_tile_rows, tiles[first : first + across]))
        rows += beside(line, widths[: len(line)])
    return rows


@dataclass(frozen=True)
class _Tile:
    """All that a tile's look depends on."""

    seat: int
    view: SeatView
    total: str
    note: str
    waited_for: bool
    tapping: bool
    locked_out: bool
    keys_on: bool
    key_shown: bool
    ink: str
    width: int
    name_scale: int
    total_scale: int
    total_rows: int
    two_status_rows: bool


@lru_cache(maxsize=128)
def _tile_rows(tile: _Tile) -> Sequence[Text]:
    width, name = tile.width, tile.view.name
    digits = big_text.big(tile.total, width, tile.total_scale) or [tile.total]
    note, devices = _note(tile), _devices(tile)
    status = [note, devices] if tile.two_status_rows else [Text("  ").join(filter(None, [devices, note]))]
    rows = [
        *(
            cell(row, width, "center", SEATS[tile.seat].badge)
            for row in centred(
                big_text.big(name, width - 2, tile.name_scale) or (), big_text.height(tile.name_scale)
            )
        ),
        name_badge(tile.seat, name, width),
        *(cell(row, width, "center", tile.ink) for row in centred(digits, tile.total_rows)),
        *(cell(row, width, "center") for row in status),
    ]
    return [clickable(row, tile.seat) for row in rows]


def _note(tile: _Tile) -> Text:
    if tile.view.stuck:
        return Text(" STUCK ", BAD)
    if tile.view.barred and not (tile.locked_out and tile.note):
        return Text(" let go ", CAUTION)
    if tile.tapping:
        return Text(f"▶ {tile.note}", "bold reverse")
    return Text(tile.note, "bold" if tile.waited_for else "")


def _devices(tile: _Tile) -> Text:
    view = tile.view
    key = SEATS[tile.seat].key.upper()
    if view.button is None and view.phone is None and (view.reader is None or tile.width > 12):
        key = f"key {key}"
    parts = [Text(f"[{key}]", "bold") if tile.keys_on else Text("[off]", "dim")]
    if not tile.key_shown:
        parts.clear()
    names = ("button ", "reader ", "phone ") if tile.width >= 24 and tile.two_status_rows else ("b", "r", "p")
    for name, status in zip(names, (view.button, view.reader, view.phone), strict=True):
        if status:
            parts.append(Text(f"{name}{_MARKS[status.state]}", BAD if status.state == "down" else "dim"))
    if view.handicap:
        parts.append(Text(f"+{view.handicap} ms"))
    return Text(" ").join(parts)
