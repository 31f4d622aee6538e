"""Laying out rows of Rich text by cells, so that long names and wide characters never shift a column."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import zip_longest
from typing import Literal

from rich.console import Console
from rich.style import Style
from rich.text import Text

Rows = list[Text]
Align = Literal["left", "center", "right"]

_console = Console()


def cell(text: str | Text, width: int, align: Align = "left", style: str = "") -> Text:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    fitted = Text.assemble(text, style=style)
    if width < 1:
        return Text()
    fitted.truncate(width, overflow="ellipsis")
    fitted.align(align, width)
    return Text.assemble(fitted)


def clickable(text: str | Text, value: Hashable) -> Text:
    """A click on it reaches the canvas's `picked` with this value, which must be plain data."""
    marked = Text.assemble(text)
    marked.stylize(Style(meta={"pick": value}))
    return marked


def wrapped(text: str | Text, width: int) -> Rows:
    return list(Text.assemble(text).wrap(_console, max(1, width)))


def flow(pieces: Iterable[Text], width: int, gap: str = " ") -> Rows:
    """Pieces side by side, going on to a new row when one is full."""
    rows: Rows = []
    for piece in pieces:
        if rows and rows[-1].cell_len + len(gap) + piece.cell_len <= width:
            rows[-1].append(gap).append_text(piece)
        else:
            rows.append(Text.assemble(piece))
    return rows


def beside(columns: Sequence[Rows], widths: Sequence[int], gap: str = " ") -> Rows:
    return [
        Text(gap).join(cell(part, width) for part, width in zip(parts, widths, strict=True))
        for parts in zip_longest(*columns, fillvalue=Text())
    ]


def shares(width: int, count: int, gap: int = 1) -> list[int]:
    """Column widths that fill `width` with gaps between them."""
    each, spare = divmod(max(0, width - gap * (count - 1)), count)
    return [each + (index < spare) for index in range(count)]
