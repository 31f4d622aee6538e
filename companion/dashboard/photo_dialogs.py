"""The questions about a photograph that was named at the keyboard, each beside a picture of its card."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from rich.color import Color
from rich.style import Style
from rich.text import Text
from textual.dom import DOMNode

from companion.camera.photo import Corners, Photo
from companion.dashboard.dialogs import confirm
from companion.dashboard.offer_dialogs import answer_fields, attempted
from companion.table.camera import TableCamera
from companion.table.requests import NameSticker, OpenQuestions, Reply, What
from scoring.actions import Answers
from scoring.limits import CARD_COUNT
from scoring.text import Refusal, plural
from scoring.views import Field

_WIDEST = 36  # cells
_DIALOG_NEEDS = 52, 6  # columns and rows, beside and around the picture


async def ask_and_count(
    node: DOMNode,
    camera: TableCamera,
    questions: OpenQuestions,
    request: Callable[[What], Awaitable[Reply]],
    secret: bool,
) -> None:
    """Nothing counts unless all are answered."""
    photo = questions.photo
    columns, rows = node.app.size
    width = max(6, min(_WIDEST, columns - _DIALOG_NEEDS[0], (rows - _DIALOG_NEEDS[1]) * 3 // 2))
    size = width, width * 2 // 3 * 2

    async def picture_of(corners: Corners) -> Text:
        return _in_half_blocks(
            await asyncio.to_thread(camera.reader.patch_picture, photo.data, corners, size), *size
        )

    async def name_sticker(marker: int, answers: tuple[str, ...]) -> Reply:
        return await request(NameSticker(marker, answers))

    async def name_face(index: int, answers: tuple[str, ...]) -> Photo | Field | Refusal:
        return await asyncio.to_thread(attempted, partial(camera.answer, photo, index), answers)

    warning = "The questions about these cards will show on this screen. Everyone else: look away!"
    if secret and not await confirm(node, warning, "Show them"):
        return
    for found in (each for each in photo.found if each.sticker.status == "blank"):
        picture = await picture_of(found.sighting.card_corners)
        if not await answer_fields(node, partial(name_sticker, found.sticker.marker), picture=picture):
            return
    while photo.doubtful:
        picture = await picture_of(photo.cards[photo.doubtful[0]].corners)
        if not (
            answered := await answer_fields(node, partial(name_face, photo.doubtful[0]), picture=picture)
        ):
            return
        photo = answered
    if photo.needs_counting and not await _has_all_cards(node, photo):
        return
    line = replace(questions.again, photo=replace(photo, needs_counting=False))
    await answer_fields(node, lambda answers: request(replace(line, answers=answers)))


async def _has_all_cards(node: DOMNode, photo: Photo) -> bool:
    found = sum(each.sticker.status in ("card", "blank") for each in photo.found)
    found += sum(each.card is not None for each in photo.cards)

    def counting(ask: Answers) -> bool:
        question = f"{photo.remark}\nSo that none is missed: how many cards do you count in this photograph?"
        if ask.number(question.lstrip(), CARD_COUNT) != found:
            advice = "press Esc, and lay them apart or type the hand"
            raise Refusal("card-count", f"{plural(found, 'card')} found: if that is wrong, {advice}")
        return True

    async def attempt(answers: tuple[str, ...]) -> bool | Field | Refusal:
        return attempted(counting, answers)

    return bool(await answer_fields(node, attempt))


def _in_half_blocks(dots: bytes, width: int, height: int) -> Text:
    def colour(x: int, y: int) -> Color:
        start = 3 * (y * width + x)
        return Color.from_rgb(*dots[start : start + 3])

    rows = (
        Text.assemble(*(("▀", Style(color=colour(x, y), bgcolor=colour(x, y + 1))) for x in range(width)))
        for y in range(0, height, 2)
    )
    return Text("\n").join(rows)
