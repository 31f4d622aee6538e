"""Drawing a view's blocks in the terminal. Small ones take what they need, and the large one the rest."""

from collections.abc import Sequence

from rich.text import Text

from companion.dashboard.blocks.areas import area_rows
from companion.dashboard.blocks.meters import meter_rows
from companion.dashboard.blocks.pad import pad_rows
from companion.dashboard.blocks.painter import Painter
from companion.dashboard.blocks.tables import grid_rows, ledger_rows
from companion.dashboard.blocks.text import card_rows, column_rows, note_rows, steps_row, switch_rows
from companion.dashboard.drawing import Rows, beside, shares
from scoring.pad import Pad
from scoring.views import (
    Areas,
    Block,
    CardRow,
    Grid,
    Ledger,
    Meters,
    Note,
    ScorePad,
    SeatColumns,
    Steps,
    Switches,
)

_SIDE_PAD_FROM = 160


def draw_blocks(blocks: Sequence[Block], pad: Pad, painter: Painter, width: int, height: int) -> Rows:
    main = [block for block in blocks if not (isinstance(block, ScorePad) and block.aside)]
    if len(main) < len(blocks) and width >= _SIDE_PAD_FROM and not _is_blank(pad):
        widths = shares(width, 2, gap=3)
        table = draw_blocks(main, pad, painter, widths[0], height)
        return beside([table, pad_rows(pad, widths[1])[-height:]], widths, "   ")
    parts = _parts(main, pad, painter, width, height, tight=False)
    if sum(map(len, parts)) > height:
        parts = _parts(main, pad, painter, width, height, tight=True)
    is_spaced = sum(map(len, parts)) + len(parts) <= height
    rows: Rows = []
    for part in parts:
        rows += [Text(), *part] if rows and is_spaced else part
    return rows


def _parts(
    blocks: Sequence[Block], pad: Pad, painter: Painter, width: int, height: int, tight: bool
) -> list[Rows]:
    small = [_small(block, painter, width, tight) for block in blocks]
    room = height - sum(len(rows) for rows in small if rows)
    parts = (
        _large(block, pad, painter, width, room) if rows is None else rows
        for block, rows in zip(blocks, small, strict=True)
    )
    return [rows for rows in parts if rows]


def _small(block: Block, painter: Painter, width: int, tight: bool) -> Rows | None:
    match block:
        case Note(hint=True) | Steps() if tight:
            return []
        case Note():
            return note_rows(block, painter, width)
        case Steps():
            return [steps_row(block, width)]
        case CardRow():
            return card_rows(block, painter, width, boxed=not tight)
    return None


def _large(block: Block, pad: Pad, painter: Painter, width: int, height: int) -> Rows:
    match block:
        case Grid():
            return grid_rows(block, painter, width, height)
        case Ledger():
            return ledger_rows(block, pad, painter, width, height)
        case Areas():
            return area_rows(block, painter, width, height)
        case Meters():
            return meter_rows(block, painter, width, height)
        case SeatColumns():
            return column_rows(block, painter, width, height)
        case Switches():
            return switch_rows(block, painter, width, height)
    return [] if _is_blank(pad) and painter.is_roomy else pad_rows(pad, width)


def _is_blank(pad: Pad) -> bool:
    return not any(player.lines for player in pad.players)
