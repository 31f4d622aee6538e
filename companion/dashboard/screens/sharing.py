"""Sending a match out: a QR code for BG Stats, or a file."""

from pathlib import Path

from rich.text import Text

from companion.dashboard.drawing import cell
from companion.dashboard.screens.base import AppScreen
from companion.dashboard.screens.dialogs import LETTERS, Page, ask, choose, confirm
from companion.exports.bgstats import bgstats_link, qr_rows
from companion.exports.formats import FORMATS
from companion.files import write_new
from companion.store.stored_match import StoredMatch

_CHOICES = (
    ("A score sheet to print (HTML)", "html"),
    ("A QR code for the BG Stats app", "bgstats"),
    ("A spreadsheet (CSV)", "csv"),
    ("The record of moves", "record"),
    ("The pad as JSON", "json"),
)


async def share(screen: AppScreen, stored: StoredMatch) -> None:
    kind = await choose(screen, "Share this match as", _CHOICES)
    with screen.showing_refusals():
        if kind == "bgstats":
            kind = await _show_code(screen, qr_rows(bgstats_link(stored)))
        if kind:
            name = f"{stored.match.game.name}-{stored.started.astimezone():%Y-%m-%d-%H%M}"
            suggestion = str(Path.home() / f"{name}.{'match' if kind == 'record' else kind}")
            if path := await ask(screen, "Save as", suggestion, f"{LETTERS}/."):
                write_new(Path(path), FORMATS[kind](stored))
                screen.notify(f"Saved {path}", markup=False)


async def _show_code(screen: AppScreen, code: list[str]) -> str | None:
    """If it does not fit, the kind of file to save instead."""
    width, height = screen.app.size
    if len(code) >= height or len(code[0]) > width:
        question = f"The code needs a window of {len(code[0])}×{len(code) + 1}. The score sheet has it too."
        return "html" if await confirm(screen, question, "Save the score sheet") else None
    rows = [Text(row, "#000000 on #ffffff") for row in code]
    title = "Scan this with a phone that has BG Stats"
    screen.app.push_screen(Page(title, lambda width, _: [cell(row, width, "center") for row in rows]))
    return None
