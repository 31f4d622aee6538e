"""Keeping a running match on disk, and keeping it going when the disk will not have it."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from companion.files import write_new
from companion.home import Home
from companion.store.database import Database, Unavailable
from companion.store.lock import MatchLock
from companion.store.sitting import Sitting
from companion.store.writing import write_deck, write_races, write_sitting
from scoring.pad import Pad
from scoring.refusal import Refusal


class Journal:
    """`fault` says why the match is not on disk. Every commit tries again, with all that is missing."""

    def __init__(self, home: Home, sitting: Sitting, warn: Callable[[str], None]) -> None:
        self.fault: str | None = None
        self._sitting = sitting
        self._warn = warn
        self._database = Database(home.database, warn)
        self._stored_deck = sitting.deck
        self._lock = MatchLock(home.database, sitting.id)
        try:
            self.commit(sitting.pad())
        except Refusal:
            self._lock.release()
            raise

    def commit(self, pad: Pad, closing: bool = False) -> bool:
        sitting = self._sitting

        def write(db: Connection) -> None:
            number = write_sitting(db, sitting, pad)
            if sitting.deck is not self._stored_deck:
                write_deck(db, number, sitting)
            if closing:
                write_races(db, number, sitting.match)

        try:
            self._database.write(write)
        except Unavailable as fault:
            if self.fault is None and not closing:
                self._warn(f"Not saved: {fault.message}. Play on, and keep a copy with 'save: FILE'.")
            self.fault = fault.message
            return False
        sitting.stored_entries, self._stored_deck, self.fault = (
            len(sitting.match.log.entries),
            sitting.deck,
            None,
        )
        return True

    def close(self) -> None:
        sitting = self._sitting
        if not self.commit(sitting.pad(), closing=True) and sitting.stored_entries < len(
            sitting.match.log.entries
        ):
            self._rescue()
        self._database.close()
        self._lock.release()

    def _rescue(self) -> None:
        record = self._sitting.record()
        with suppress(OSError, Refusal):
            path = Path(tempfile.mkdtemp(prefix="companion-")) / "unsaved.match"
            write_new(path, record)
            self._warn(f"The match is not in the history. It is in {path}: 'companion import' stores it.")
            return
        self._warn(f"The match could not be saved anywhere. Copy its record:\n{record}")
