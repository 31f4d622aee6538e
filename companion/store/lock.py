"""One companion at a time plays a match. SQLite's own locking is portable, and dies with its process."""

import hashlib
import sqlite3
from contextlib import suppress
from pathlib import Path

from scoring.refusal import Refusal


class MatchLock:
    def __init__(self, database: Path, match_id: str) -> None:
        self._path = database.parent / "locks" / hashlib.sha256(match_id.encode()).hexdigest()[:24]
        self._connection: sqlite3.Connection | None = None
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self._path, timeout=0, isolation_level=None, check_same_thread=False
            )
            self._connection.execute("PRAGMA journal_mode = OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as fault:
            if self._connection:
                self._connection.close()
            self._connection = None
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
