"""Locks between companions. SQLite's own locking is portable, and dies with its process."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from scoring.refusal import Refusal


class MatchLock:
    """One companion at a time plays a match."""

    def __init__(self, database: Path, match_id: str) -> None:
        self._path = database.parent / "locks" / hashlib.sha256(match_id.encode()).hexdigest()[:24]
        self._connection: sqlite3.Connection | None = None
        try:
            self._connection = _take(self._path, 0)
        except (OSError, sqlite3.Error) as fault:
            # Any other fault means that the folder takes no writes, so there is nothing to protect.
            if getattr(fault, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise Refusal(
                    "in-use", "That match is open in another companion; close it there first"
                ) from None

    def release(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
            with suppress(OSError):
                self._path.unlink()


@contextmanager
def sole_builder(database: Path, wait: float) -> Iterator[None]:
    """One companion at a time makes, migrates or rebuilds the history's file."""
    with closing(_take(database.parent / "locks" / "history", wait)):
        yield


def _take(path: Path, wait: float) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, timeout=wait, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
