"""The copies of the history that are kept without being asked for."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from pathlib import Path
from threading import get_ident

from companion.disk import sync

DAYS_KEPT = 5
_DAILY = "history-????-??-??.sqlite"


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """A file to make, which then appears as `target`, whole or not at all. It is synced once, here."""
    draft = target.with_name(f".{os.getpid()}-{get_ident()}.part")
    try:
        draft.unlink(missing_ok=True)
        yield draft
        with draft.open("r+b") as file:
            sync(file)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def copy_database(db: sqlite3.Connection, target: Path) -> None:
    """A consistent copy, even while another companion writes."""
    (synchronous,) = db.execute("PRAGMA synchronous").fetchone()
    with drafted(target) as draft:
        db.execute("PRAGMA synchronous = OFF")  # the copy takes this setting, and would sync four times
        try:
            db.execute("VACUUM INTO ?", (str(draft.absolute()),))
        finally:
            db.execute(f"PRAGMA synchronous = {synchronous}")


class Backups:
    def __init__(self, database: Path) -> None:
        self.folder = database.parent / "backups"

    def daily(self) -> list[Path]:
        """The newest first."""
        return sorted(self.folder.glob(_DAILY), reverse=True)

    def latest(self) -> Path | None:
        """Of any kind."""
        with suppress(OSError):
            return max(self.folder.glob("*.sqlite"), key=lambda path: path.stat().st_mtime, default=None)
        return None

    def refresh(self, db: sqlite3.Connection) -> None:
        """Today's copy is made anew, and the oldest days' go."""
        self.folder.mkdir(exist_ok=True)
        today = self.folder / f"history-{date.today()}.sqlite"
        copy_database(db, today)
        # A clock that was wrong must not let its copies push out today's.
        for old in [path for path in self.daily() if path != today][DAYS_KEPT - 1 :]:
            old.unlink()

    def keep_before_migration(self, db: sqlite3.Connection, version: int) -> None:
        self.folder.mkdir(exist_ok=True)
        copy_database(db, self.folder / f"format-{version}-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite")

    def keep_from_before_loss(self) -> None:
        """The copies of a history that is gone must not give way to those of the one that begins now."""
        for path in self.daily():
            path.rename(path.with_name(f"{path.stem}-before-loss-{datetime.now():%Y%m%d-%H%M%S}.sqlite"))
