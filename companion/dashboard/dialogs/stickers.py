"""Asking which cards a photograph's new stickers are on, with each card's part of the photograph shown."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from rich.color import Color
from rich.style import Style
from rich.text import Text
from textual.dom import DOMNode

from companion.camera.photo import Photo
from companion.dashboard.dialogs.basic import confirm
from companion.dashboard.dialogs.fields import answer_fields
from companion.table.camera import TableCamera
from companion.table.requests import NameSticker, Reply, What

_WIDEST = 36  # cells
_DIALOG_NEEDS = 52, 6  # columns and rows, beside and around the picture


async def name_stickers(
    node: DOMNode,
    camera: TableCamera,
    photo: Photo,
    request: Callable[[What], Awaitable[Reply]],
    secret: bool,
) -> bool:
    """Whether all are named now."""

    async def attempt(marker: int, answers: tuple[str, ...]) -> Reply:
        return await request(NameSticker(marker, answers))

    warning = "Some of these cards are new, and will be shown on this screen. Everyone else: look away!"
    if secret and not await confirm(node, warning, "Show them"):
        return False
    columns, rows = node.app.size
    width = max(6, min(_WIDEST, columns - _DIALOG_NEEDS[0], (rows - _DIALOG_NEEDS[1]) * 3 // 2))
    for found in photo.found:
        if found.sticker.status == "blank":
            size = width, width * 2 // 3 * 2
            dots = await asyncio.to_thread(camera.card_picture, photo, found.sighting, size)
            picture = _in_half_blocks(dots, *size)
            if not await answer_fields(node, partial(attempt, found.sticker.marker), picture=picture):
                return False
    return True


def _in_half_blocks(dots: bytes, width: int, height: int) -> Text:
    def colour(x: int, y: int) -> Color:
        start = 3 * (y * width + x)
        return Color.from_rgb(*dots[start : start + 3])

    rows = (
        Text.assemble(*(("▀", Style(color=colour(x, y), bgcolor=colour(x, y + 1))) for x in range(width)))
        for y in range(0, height, 2)
    )
    return Text("\n").join(rows)
