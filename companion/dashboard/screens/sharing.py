"""Sending a match out: a QR code for BG Stats, or a file."""

from pathlib import Path

from rich.text import Text

from companion.dashboard.drawing import Rows, cell, wrapped
from companion.dashboard.screens.base import AppScreen
from companion.dashboard.screens.dialogs import LETTERS, Page, ask, choose
from companion.exports.bgstats import bgstats_link, qr_rows
from companion.exports.formats import FORMATS
from companion.files import write_new
from companion.store.sitting import Sitting

_CHOICES = (
    ("A score sheet to print (HTML)", "html"),
    ("A QR code for the BG Stats app", "bgstats"),
    ("A spreadsheet (CSV)", "csv"),
    ("The record of moves", "record"),
    ("The pad as JSON", "json"),
)


async def share(screen: AppScreen, sitting: Sitting) -> None:
    kind = await choose(screen, "Share this match as", _CHOICES)
    with screen.showing_refusals():
        if kind == "bgstats":
            code = qr_rows(bgstats_link(sitting))
            screen.app.push_screen(
                Page("Scan this with a phone that has BG Stats", lambda w, h: _qr(code, w, h))
            )
        elif kind:
            name = f"{sitting.match.game.name}-{sitting.started.astimezone():%Y-%m-%d-%H%M}"
            suggestion = str(Path.home() / f"{name}.{'match' if kind == 'record' else kind}")
            if path := await ask(screen, "Save as", suggestion, f"{LETTERS}/."):
                write_new(Path(path), FORMATS[kind](sitting))
                screen.notify(f"Saved {path}", markup=False)


def _qr(code: list[str], width: int, height: int) -> Rows:
    if len(code) > height or len(code[0]) > width:
        return wrapped(
            f"The code needs {len(code[0])} columns and {len(code) + 1} rows. Make the window larger or the"
            " font smaller, or save the score sheet, which has the code too.",
            width,
        )
    return [cell(Text(row, "#000000 on #ffffff"), width, "center") for row in code]
