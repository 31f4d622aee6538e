"""What fills a large screen below the game's table: the rules until someone scores, and then the totals."""

import math
from collections.abc import Sequence

from rich.text import Text

from companion.dashboard.drawing import Rows, beside, cell, shares, wrapped
from companion.looks import SEATS
from companion.table.events import Snapshot

_LEAST_ROWS, _RULES_WIDTH, _MOST_BARS = 6, 80, 8
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def spare_rows(shown: Snapshot, width: int, height: int, dark: bool) -> Rows:
    if height < _LEAST_ROWS:
        return []
    totals = shown.pad.totals
    if any(totals) and len(totals) <= _MOST_BARS:
        return [Text(), *_bars(totals, width, height - 1, dark)]
    return _rules(shown.game.rule_sheet, width, height)


def _bars(totals: Sequence[float], width: int, height: int, dark: bool) -> Rows:
    """Each stands under its player's tile, on a floor that is zero or the lowest total below it."""
    floor = min(0, *totals)
    span = max(0, *totals) - floor
    widths, columns = shares(width, len(totals)), []
    for seat, (total, each) in enumerate(zip(totals, widths, strict=True)):
        eighths = max(1, round((total - floor) / span * 8 * (height - 1)))
        whole, part = divmod(eighths, 8)
        marks = "█" * whole if not part else _EIGHTHS[part] + "█" * whole
        bar = [cell(mark * (2 * each // 3), each, "center", SEATS[seat].ink(dark)) for mark in marks]
        label = cell(f"{SEATS[seat].symbol} {total}", each, "center", "bold")
        columns.append([*[Text()] * (height - 1 - len(bar)), label, *bar])
    return beside(columns, widths)


def _rules(sheet: str, width: int, height: int) -> Rows:
    """In one column or two, and whole or not at all."""
    title = cell(" The rules ".center(width - 2, "─"), width, "center", "dim")
    lines = [row for line in sheet.splitlines() for row in wrapped(line, _RULES_WIDTH)]
    for count in range(1, min(2, width // _RULES_WIDTH) + 1):
        if 0 < (tall := math.ceil(len(lines) / count)) <= height - 2:
            columns = [lines[start : start + tall] for start in range(0, len(lines), tall)]
            rows = beside(columns, [_RULES_WIDTH] * len(columns), "   ")
            above = (height - 2 - tall) // 2
            return [Text(), title, *[Text()] * above, *(cell(row, width, "center") for row in rows)]
    return []
