"""The blocks with a column for each seat that are filled in: a grid of counts, and a ledger."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rich.cells import cell_len
from rich.text import Text

from companion.dashboard import big_text
from companion.dashboard.blocks.painter import Painter, linked
from companion.dashboard.blocks.ranking import standings
from companion.dashboard.drawing import Rows, beside, cell, centred, name_badge, shares
from scoring.pad import Pad
from scoring.views import Grid, GridCell, GridRow, Ledger, LedgerCell, LedgerRow

_LABEL_WIDTH, _TAIL_WIDTH, _BARS_FROM = 15, 6, 17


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
        rows += _grid_row(row, grid.seats, own, widths, is_large)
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
def _grid_row(
    row: GridRow, seats: tuple[int, ...], painter: Painter, widths: tuple[int, ...], is_large: bool
) -> Rows:
    label = painter.text(row.label)
    if row.detail:
        name = (f" {row.label.text:<8}", "bold reverse" if painter.cursor else "")
        label = linked(Text.assemble(name, (row.detail, "dim")), row.label.link)
    cells = [
        _grid_cell(each, seat, painter, width, is_large)
        for each, seat, width in zip(row.cells, seats, widths[1:], strict=False)
    ]
    tail, tall = painter.cell(row.tail, _TAIL_WIDTH), len(cells[0])
    return beside([centred([label], tall), *cells, centred([tail], tall)], widths)


def _grid_cell(content: GridCell, seat: int, painter: Painter, width: int, is_large: bool) -> Rows:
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


_WIDEST_LABEL, _NARROWEST_COLUMN, _FLATTEST_TIER = 18, 7, 3
_LARGE_FIGURES_NEED, _ROUNDS_IN_SIGHT = 14, 3


def ledger_rows(ledger: Ledger, pad: Pad, painter: Painter, width: int, height: int) -> Rows:
    """Columns that do not fit go into a second tier, as their tiles do. Only past that do they scroll."""
    if not (count := len(ledger.columns)):
        return []
    labels = [*(row.label for row in ledger.rows), *(["99"] if ledger.next_round else [])]
    label_width = min(_WIDEST_LABEL, 2 + max(map(cell_len, labels)))
    room = width - label_width - 3
    fitting, half = (room + 1) // (_NARROWEST_COLUMN + 1), (count + 1) // 2
    row_at, column_at = _cursor_place(ledger, painter)
    if half <= fitting < count and height >= 2 * _FLATTEST_TIER:
        tiers, more = [range(half), range(half, count)], "  "
    else:
        tiers = [_window(count, column_at, fitting)]
        more = f"{'◀' if tiers[0].start else ' '}{'▶' if tiers[0].stop < count else ' '}"
    widths = (label_width, *shares(room, len(tiers[0])), 1)
    return [
        row
        for columns in tiers
        for row in _tier(ledger, pad, painter, columns, widths, height // len(tiers), row_at, more)
    ]


def _tier(
    ledger: Ledger,
    pad: Pad,
    painter: Painter,
    columns: range,
    widths: tuple[int, ...],
    height: int,
    row_at: int,
    more: str,
) -> Rows:
    """`more` holds the arrows to the columns that are not shown."""
    seats = [ledger.columns[index].seat for index in columns]
    has_places = ledger.next_round and len(ledger.columns) > 1 and height > _FLATTEST_TIER
    foot = [_places_row(pad, painter, seats, widths)] if has_places else []
    room = height - 1 - len(foot)
    rows = _window(len(ledger.rows), row_at, room)
    heads = [
        [name_badge(seat, ledger.columns[index].heading or painter.names[seat], each)]
        for index, seat, each in zip(columns, seats, widths[1:], strict=False)
    ]
    corner = f"{'▲' if rows.start else ' '}{more[0]:>{widths[0] - 1}}"
    drawn = beside([[corner], *heads, [more[1]]], [*widths[: len(heads) + 1], 1])
    scale = _scale(ledger, painter, widths[-2], room)
    for index in rows:
        row, mark = ledger.rows[index], "▼" if index == rows[-1] and rows.stop < len(ledger.rows) else " "
        has_cursor = any(painter.is_at(each.link) for each in row.cells)
        own = painter if has_cursor else replace(painter, cursor=None, draft="")
        drawn += _ledger_row(row, mark, columns, own, widths, scale)
    if ledger.next_round:
        spare = height - len(drawn) - len(foot)
        drawn += _blank_rounds(
            ledger.next_round, widths[: len(heads) + 1], max(1, big_text.height(scale)), spare
        )
    return drawn + foot


def _scale(ledger: Ledger, painter: Painter, width: int, height: int) -> int:
    """Figures are large while every row still fits. A pad of rounds leaves room for a few to come."""
    if ledger.next_round and width < _LARGE_FIGURES_NEED:
        return 0
    scales = (2, 1) if painter.is_roomy else (1,) if ledger.next_round else ()
    rows = max(len(ledger.rows), _ROUNDS_IN_SIGHT if ledger.next_round else 0)
    return next((scale for scale in scales if big_text.height(scale) * rows <= height), 0)


@lru_cache(maxsize=16)
def _blank_rounds(first: int, widths: tuple[int, ...], tall: int, height: int) -> Rows:
    """Ruled lines down to the foot, as on paper."""
    lines = [[*[Text()] * (tall - 1), cell("╌" * (each - 2), each, "center", "dim")] for each in widths[1:]]
    rows = [
        row
        for number in range(first, first + height // tall)
        for row in beside([centred([Text(f" {number}", "dim")], tall), *lines], widths)
    ]
    return [*rows, *[Text()] * (height - len(rows))]


def _places_row(pad: Pad, painter: Painter, seats: Sequence[int], widths: Sequence[int]) -> Text:
    if not any(player.lines for player in pad.players):
        return cell(
            f"The {'highest' if painter.highest_wins else 'lowest'} total wins", sum(widths), "center"
        )
    places = standings(pad, painter.highest_wins)
    texts = [", ".join(filter(None, each)) for each in places]
    if max(map(len, texts)) > widths[-2]:
        texts = [place for place, _ in places]
    cells = [
        [cell(texts[seat], width, "center", f"bold {painter.ink(seat)}")]
        for seat, width in zip(seats, widths[1:], strict=False)
    ]
    return beside([[""], *cells], widths[: len(cells) + 1])[0]


def _cursor_place(ledger: Ledger, painter: Painter) -> tuple[int, int]:
    for number, row in enumerate(ledger.rows):
        for column, each in enumerate(row.cells):
            if painter.is_at(each.link):
                return number, column
    return len(ledger.rows) - 1, len(ledger.columns) - 1


def _window(count: int, at: int, room: int) -> range:
    room = max(1, min(room, count))
    first = max(0, min(at - room // 2, count - room))
    return range(first, first + room)


@lru_cache(maxsize=256)  # a figure changes one row
def _ledger_row(
    row: LedgerRow, mark: str, columns: range, painter: Painter, widths: tuple[int, ...], scale: int
) -> Rows:
    links = [each.link for each in row.cells if each.link]
    label = Text.assemble(mark, (row.label, "bold" if painter.cursor in links else "" if links else "dim"))
    cells = row.cells if len(row.cells) == 1 else row.cells[columns.start : columns.stop]
    drawn = [
        _ledger_cell(each, painter, width, scale) for each, width in zip(cells, widths[1:], strict=False)
    ]
    return beside([centred([label], len(drawn[0])), *drawn], widths[: len(drawn) + 1])


def _ledger_cell(content: LedgerCell, painter: Painter, width: int, scale: int) -> Rows:
    marked = painter.is_at(content.link)
    typing = marked and painter.draft
    written, note = (painter.draft, "") if typing else (content.text, content.note)
    is_number = written.strip("+-.").replace(".", "").isdigit()
    lines: Sequence[str | Text]
    if is_number and (digits := big_text.big(written, width - 2 * cell_len(note) - 2, scale)):
        after = f" {note}" if note else ""
        lines = [*digits[:-1], Text.assemble(" " * cell_len(after), digits[-1], (after, "italic"))]
    elif typing:
        lines = [Text(f"{written[1 - width :]}▏", "bold")]
    else:
        lines = [_small(content, width)]
    rows = centred(lines, big_text.height(scale))
    return [linked(cell(row, width, "center", "reverse" if marked else ""), content.link) for row in rows]


def _small(content: LedgerCell, width: int) -> Text:
    text = Text.assemble((content.text or ("·" if content.link else ""), "bold" if content.text else "dim"))
    if content.note and (not text or text.cell_len + cell_len(content.note) + 2 <= width):
        text.append(f"  {content.note}" if text else content.note, "italic")
    return text
