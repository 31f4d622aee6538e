"""Importing, backing up and exporting the whole history, from the dashboard."""

import asyncio
from collections.abc import Callable
from datetime import date
from pathlib import Path

from companion.dashboard.dialogs.basic import Page, ask, choose, confirm
from companion.dashboard.drawing import wrapped
from companion.dashboard.shell import AppScreen
from companion.exports.backup import write_backup
from companion.exports.spreadsheet import plays_csv
from companion.files import typed_path, write_new
from companion.imports.dates import Order
from companion.imports.importing import Importer, Report
from companion.store.catalogue import Catalogue
from scoring.refusal import Refusal

Status = Callable[[str], object]  # shows how far an import is
_CHOICES = (
    ("Import plays (BG Stats, BoardGameGeek, CSV, record, backup)", "import"),
    ("Back up everything to one file", "zip"),
    ("Save every play as a spreadsheet (CSV)", "csv"),
)
_ORDERS: tuple[tuple[str, Order], ...] = (("The day: 31/12/2026", "dmy"), ("The month: 12/31/2026", "mdy"))


async def move_files(screen: AppScreen, status: Status) -> None:
    shell, choice = screen.shell, await choose(screen, "Files", _CHOICES)
    with screen.showing_refusals():
        if choice == "import":
            if typed := await ask(screen, "Import which file? Type its path, or drag it here."):
                await _import(screen, typed_path(typed), status)
        elif choice:
            suggestion = Path.home() / f"table-companion-{date.today()}.{choice}"
            if typed := await ask(screen, "Save as", str(suggestion)):
                if choice == "zip":
                    write_backup(shell.home, shell.store, typed_path(typed))
                else:
                    write_new(typed_path(typed), plays_csv(reversed(shell.store.history())))
                screen.notify(f"Saved {typed}", markup=False)


async def offer_backup(screen: AppScreen, status: Status) -> bool:
    """If the history is lost. Returns whether an import was tried."""
    database = screen.shell.store.database
    if (latest := database.backups.latest()) is None or not database.is_lost:
        return False
    question = f"The history is empty or gone. Bring back the latest backup?\n\n{latest.name}"
    if not await confirm(screen, question, "Bring it back"):
        return False
    with screen.showing_refusals():
        await _import(screen, latest, status)
    return True


async def _import(screen: AppScreen, path: Path, status: Status) -> None:
    shell, loop = screen.shell, asyncio.get_running_loop()

    def warn(text: str) -> None:
        loop.call_soon_threadsafe(shell.warn, text)

    def progress(done: int, plays: int) -> None:
        loop.call_soon_threadsafe(status, f"Importing: {done:,} of {plays:,} plays")

    def run(order: Order | None) -> Report:
        with Catalogue(shell.home, warn) as catalogue:  # this thread's own
            return Importer(shell.home, catalogue.database).take(path, order, progress)

    status("Importing…")
    try:
        report = await asyncio.to_thread(run, None)
    except Refusal as refusal:
        if refusal.code != "ambiguous-date":
            raise
        if (order := await choose(screen, "What comes first in this file's dates?", _ORDERS)) is None:
            return
        report = await asyncio.to_thread(run, order)
    lines = [f"Done: {report}.", "", *report.lines(path)]
    shell.push_screen(
        Page("Import", lambda width, _: [row for line in lines for row in wrapped(line, width)])
    )
