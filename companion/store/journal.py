"""Keeping a running match on disk, and keeping it going when the disk will not have it."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection

from companion.files import write_new
from companion.home import Home
from companion.store.database import LOCK_WAIT, Database, Unavailable
from companion.store.lock import MatchLock
from companion.store.stored_match import StoredMatch
from companion.store.writing import write_deck, write_match, write_races
from scoring.pad import Pad
from scoring.refusal import Refusal

# A move waits no longer than another companion's commit takes, so a locked history cannot stall a race.
_LOCK_WAIT_IN_PLAY = 0.025


class Journal:
    """`fault` says why the match is not on disk. Every commit tries again, with all that is missing."""

    def __init__(self, home: Home, stored: StoredMatch, warn: Callable[[str], None]) -> None:
        self.fault: str | None = None
        self._stored = stored
        self._warn = warn
        self._database = Database(home.database, warn)
        self._stored_deck = stored.deck
        self._lock = MatchLock(home.database, stored.id)
        try:
            self._commit(stored.pad(), LOCK_WAIT)
        except Refusal:
            self._lock.release()
            raise

    def commit(self, pad: Pad) -> bool:
        return self._commit(pad, 0 if self.fault else _LOCK_WAIT_IN_PLAY)

    def _commit(self, pad: Pad, lock_wait: float, closing: bool = False) -> bool:
        stored = self._stored

        def write(db: Connection) -> None:
            number = write_match(db, stored, pad)
            if stored.deck is not self._stored_deck:
                write_deck(db, number, stored)
            if closing:
                write_races(db, number, stored.match)

        try:
            self._database.write(write, lock_wait)
        except Unavailable as fault:
            if self.fault is None and not closing:
                self._warn(f"Not saved: {fault.message}. Play on, and keep a copy with 'save: FILE'.")
            self.fault = fault.message
            return False
        stored.stored_entries = len(stored.match.log.entries)
        self._stored_deck, self.fault = stored.deck, None
        return True

    def close(self) -> None:
        stored = self._stored
        self._commit(stored.pad(), LOCK_WAIT, closing=True)
        if stored.stored_entries < len(stored.match.log.entries):
            self._rescue()
        self._database.close()
        self._lock.release()

    def _rescue(self) -> None:
        import tempfile

        record = self._stored.record()
        with suppress(OSError, Refusal):
            path = Path(tempfile.mkdtemp(prefix="companion-")) / "unsaved.match"
            write_new(path, record)
            self._warn(f"The match is not in the history. It is in {path}: 'companion import' stores it.")
            return
        self._warn(f"The match could not be saved anywhere. Copy its record:\n{record}")
