"""A grid of counts, with a column for each seat."""

from dataclasses import replace
from functools import lru_cache

from rich.text import Text

from companion.dashboard.blocks.painter import Painter, linked
from companion.dashboard.drawing import Rows, beside, cell, shares
from scoring.views.blocks import Grid, GridCell, GridRow

_LABEL_WIDTH, _TAIL_WIDTH, _BARS_FROM = 14, 4, 17


def grid_rows(grid: Grid, painter: Painter, width: int, height: int) -> Rows:
    columns = shares(width - _LABEL_WIDTH - _TAIL_WIDTH - 2, len(grid.seats))
    widths = (_LABEL_WIDTH, *columns, _TAIL_WIDTH)
    heads = [[painter.badge(seat, each)] for seat, each in zip(grid.seats, columns, strict=True)]
    rows = beside([[Text()], *heads, [Text(grid.tail_heading, "dim")]], widths)
    current = 0 if painter.cursor is None else len(grid.rows)
    for index, row in enumerate(grid.rows):
        has_cursor = any(each.link == painter.cursor for each in row.cells)
        current = index if has_cursor else current
        rows.append(_row(row, grid.seats, painter if has_cursor else replace(painter, cursor=None), widths))
        if height > 2 * len(grid.rows):
            rows.append(Text())
    first = max(0, min(current + 2 - height, len(rows) - height))
    return [rows[0], *rows[first + 1 : first + max(2, height)]]


@lru_cache(maxsize=128)  # a tap changes one row
def _row(row: GridRow, seats: tuple[int, ...], painter: Painter, widths: tuple[int, ...]) -> Text:
    label = painter.text(row.label)
    if row.detail:
        name = (f" {row.label.text:<8}", "bold reverse" if painter.cursor else "")
        label = linked(Text.assemble(name, (row.detail, "dim")), row.label.link)
    cells = [
        [_cell(each, seat, painter, width)]
        for each, seat, width in zip(row.cells, seats, widths[1:], strict=False)
    ]
    return beside([[label], *cells, [painter.cell(row.tail, _TAIL_WIDTH)]], widths)[0]


def _cell(content: GridCell, seat: int, painter: Painter, width: int) -> Text:
    marked = content.link is not None and content.link == painter.cursor
    text = Text.assemble(
        (f" {content.count or '·'} ", "bold reverse" if marked else "bold" if content.count else "dim")
    )
    if width >= _BARS_FROM:
        text.append(f"{'▮' * min(9, content.count):<9}", painter.ink(seat))
    return linked(cell(text.append(f" {content.note}".rstrip(), "bold"), width), content.link)
