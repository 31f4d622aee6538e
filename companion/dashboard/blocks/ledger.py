"""A ledger: rows by seats. What does not fit is left out, so that the keyboard's cell stays in sight."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from companion.dashboard import big_text
from companion.dashboard.blocks.painter import Painter, linked
from companion.dashboard.drawing import Rows, beside, cell, centred, shares
from companion.dashboard.seats import name_badge
from scoring.views.blocks import Ledger, LedgerCell, LedgerRow

_WIDEST_LABEL, _NARROWEST_COLUMN = 18, 7


def ledger_rows(ledger: Ledger, painter: Painter, width: int, height: int) -> Rows:
    if not ledger.columns:
        return []
    row_at, column_at = _cursor_place(ledger, painter)
    label_width = min(_WIDEST_LABEL, 2 + max(cell_len(row.label) for row in ledger.rows))
    room = width - label_width - 3
    columns = _window(len(ledger.columns), column_at, (room + 1) // (_NARROWEST_COLUMN + 1))
    rows = _window(len(ledger.rows), row_at, height - 1)
    widths = [label_width, *shares(room, len(columns)), 1]
    heads = [
        [name_badge(column.seat, column.heading or painter.names[column.seat], each)]
        for column, each in zip(ledger.columns[columns.start :], widths[1:-1], strict=False)
    ]
    corner = f"{'▲' if rows.start else ' '}{'◀' if columns.start else '':>{label_width - 1}}"
    drawn = beside(
        [[Text(corner)], *heads, [Text("▶" if columns.stop < len(ledger.columns) else "")]], widths
    )
    fitting = (scale for scale in (2, 1) if big_text.height(scale) * len(ledger.rows) < height)
    scale = next(fitting, 0) if painter.is_roomy else 0
    for index in rows:
        more = "▼" if index == rows[-1] and rows.stop < len(ledger.rows) else " "
        drawn += _row(ledger.rows[index], more, columns, painter, widths, scale)
    return drawn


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


def _row(row: LedgerRow, mark: str, columns: range, painter: Painter, widths: list[int], scale: int) -> Rows:
    links = [each.link for each in row.cells if each.link]
    label = Text.assemble(mark, (row.label, "bold" if painter.cursor in links else "" if links else "dim"))
    cells = row.cells if len(row.cells) == 1 else row.cells[columns.start : columns.stop]
    drawn = [_cell(each, painter, width, scale) for each, width in zip(cells, widths[1:], strict=False)]
    return beside([centred([label], len(drawn[0])), *drawn], widths[: len(drawn) + 1])


def _cell(content: LedgerCell, painter: Painter, width: int, scale: int) -> Rows:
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
