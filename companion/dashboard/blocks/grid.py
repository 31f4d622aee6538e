"""A grid of counts, with a column for each seat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rich.text import Text

from companion.dashboard import big_text
from companion.dashboard.blocks.painter import Painter, linked
from companion.dashboard.drawing import Rows, beside, cell, centred, shares
from scoring.views.blocks import Grid, GridCell, GridRow

_LABEL_WIDTH, _TAIL_WIDTH, _BARS_FROM = 14, 4, 17


def grid_rows(grid: Grid, painter: Painter, width: int, height: int) -> Rows:
    columns = shares(width - _LABEL_WIDTH - _TAIL_WIDTH - 2, len(grid.seats))
    widths = (_LABEL_WIDTH, *columns, _TAIL_WIDTH)
    heads = [[painter.badge(seat, each)] for seat, each in zip(grid.seats, columns, strict=True)]
    rows: Rows = []
    is_large = painter.is_roomy and big_text.height(1) * len(grid.rows) < height
    current = 0 if painter.cursor is None else len(grid.rows)
    for index, row in enumerate(grid.rows):
        has_cursor = any(painter.is_at(each.link) for each in row.cells)
        current = index if has_cursor else current
        own = painter if has_cursor else replace(painter, cursor=None)
        rows += _row(row, grid.seats, own, widths, is_large)
        if height > 2 * len(grid.rows) and not is_large:
            rows.append(Text())
    room = max(1, height - 1)
    first = max(0, min(current + 1, len(rows)) - room)
    marks = f"{'▲' if first else ''}{'▼' if first + room < len(rows) else ''}"
    corner = Text(f" {marks} more" if marks else "", "dim")
    return [
        *beside([[corner], *heads, [Text(grid.tail_heading, "dim")]], widths),
        *rows[first : first + room],
    ]


@lru_cache(maxsize=128)  # a tap changes one row
def _row(
    row: GridRow, seats: tuple[int, ...], painter: Painter, widths: tuple[int, ...], is_large: bool
) -> Rows:
    label = painter.text(row.label)
    if row.detail:
        name = (f" {row.label.text:<8}", "bold reverse" if painter.cursor else "")
        label = linked(Text.assemble(name, (row.detail, "dim")), row.label.link)
    cells = [
        _cell(each, seat, painter, width, is_large)
        for each, seat, width in zip(row.cells, seats, widths[1:], strict=False)
    ]
    tail, tall = painter.cell(row.tail, _TAIL_WIDTH), len(cells[0])
    return beside([centred([label], tall), *cells, centred([tail], tall)], widths)


def _cell(content: GridCell, seat: int, painter: Painter, width: int, is_large: bool) -> Rows:
    marked = painter.is_at(content.link)
    style = "bold reverse" if marked else "bold" if content.count else "dim"
    figure: Sequence[str] = [str(content.count or "·")]
    if is_large:
        figure = (content.count and big_text.big(figure[0], width, 1)) or ["   ", f"{figure[0]:^3}", "   "]
    lines = [Text.assemble((f" {line} ", style)) for line in figure]
    middle = lines[len(lines) // 2]
    if width >= _BARS_FROM:
        middle.append(f"{'▮' * min(9, content.count):<9}", painter.ink(seat))
    middle.append(f" {content.note}".rstrip(), "bold")
    return [linked(cell(line, width), content.link) for line in lines]
