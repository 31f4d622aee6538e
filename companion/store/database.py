"""The SQLite file: its schema and version, and what to do when it is damaged or cannot be written."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from scoring.refusal import Refusal

T = TypeVar("T")

# Step N takes a database from version N to N + 1. Released steps never change.
_MIGRATIONS = (
    """
    CREATE TABLE players (id INTEGER PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE);
    CREATE TABLE matches (
        number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, game TEXT NOT NULL,
        rules TEXT NOT NULL, rules_version INTEGER NOT NULL, highest_wins INTEGER NOT NULL,
        started TEXT NOT NULL, ended TEXT, touched TEXT NOT NULL);
    CREATE INDEX matches_by_start ON matches (started);
    CREATE TABLE seats (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, seat INTEGER NOT NULL,
        player INTEGER NOT NULL REFERENCES players, label TEXT NOT NULL, place INTEGER NOT NULL,
        total INTEGER NOT NULL DEFAULT 0, won INTEGER NOT NULL DEFAULT 0,
        races_won INTEGER NOT NULL DEFAULT 0, photo_finishes INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (match, seat)) WITHOUT ROWID;
    CREATE TABLE log (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE, id INTEGER NOT NULL, entry TEXT NOT NULL,
        PRIMARY KEY (match, id)) WITHOUT ROWID;
    CREATE TABLE decks (match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE, deck TEXT NOT NULL);
    CREATE TABLE results (
        match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
        pad TEXT NOT NULL, progress TEXT NOT NULL)
    """,
)
VERSION = len(_MIGRATIONS)
LOCK_WAIT = 3.0  # seconds, for another program that has locked the file
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}


class Unavailable(Refusal):
    """The history cannot be used just now. A match goes on without it."""


class Database:
    """Opens on first use, and anew after any fault. For one thread at a time."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path
        self._warn = warn
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self._lock_wait = LOCK_WAIT

    def read(self, query: Callable[[sqlite3.Connection], T]) -> T:
        return self._run(query, writing=False)

    def write(self, change: Callable[[sqlite3.Connection], T], lock_wait: float = LOCK_WAIT) -> T:
        """One transaction, on disk when this returns."""
        self._lock_wait = lock_wait
        return self._run(change, writing=True)

    def close(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _run(self, work: Callable[[sqlite3.Connection], T], writing: bool, retry: bool = True) -> T:
        try:
            connection = self._connect(writing)
            connection.execute(f"PRAGMA busy_timeout = {self._lock_wait * 1000:.0f}")
            with connection:
                connection.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                return work(connection)
        except (sqlite3.Error, OSError) as fault:
            if retry and getattr(fault, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                self._set_aside()
                return self._run(work, writing, retry=False)
            self.close()
            cause = fault.strerror if isinstance(fault, OSError) else fault
            raise Unavailable(
                "store", f"cannot {'write' if writing else 'read'} {self.path}: {cause}"
            ) from None

    def _current_inode(self) -> int:
        try:
            return self.path.stat().st_ino
        except OSError:
            return 0

    def _connect(self, writing: bool) -> sqlite3.Connection:
        # Another companion may have set the file aside, and then we must not go on writing to it.
        if self._connection and self._inode and self._inode == self._current_inode():
            return self._connection
        self.close()
        if not writing and not self._current_inode():
            return self._open(":memory:")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._inode = self._current_inode()
        try:
            if self._inode:
                self._check_untouched()
            self._open(self.path.absolute().as_uri())
            self._inode = self._current_inode()
        except sqlite3.OperationalError:
            if writing or Path(f"{self.path}-wal").exists():
                raise
            # In a read-only folder SQLite cannot make its side files, but can still read.
            self._open(f"{self.path.absolute().as_uri()}?immutable=1")
            self._inode = 0
        assert self._connection is not None
        return self._connection

    def _check_untouched(self) -> None:
        """Look at the version through a connection that cannot change the file."""
        mode = "mode=ro" if Path(f"{self.path}-wal").exists() else "immutable=1"
        self._connection = sqlite3.connect(
            f"{self.path.absolute().as_uri()}?{mode}", timeout=self._lock_wait, uri=True
        )
        self._version(self._connection)
        self.close()

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            self.close()
            raise Refusal("newer-format", f"{self.path} is from a newer release; upgrade to use it")
        return version

    def _open(self, uri: str) -> sqlite3.Connection:
        self.close()
        connection = sqlite3.connect(
            uri, timeout=self._lock_wait, uri=True, isolation_level=None, check_same_thread=False
        )
        self._connection = connection
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        if self._version(connection) < VERSION:
            # Of two companions that make the file at once, the one that finds it locked need not do this.
            with suppress(sqlite3.OperationalError):
                connection.execute("PRAGMA journal_mode = WAL")
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for migration in _MIGRATIONS[self._version(connection) :]:
                    for statement in migration.split(";"):
                        connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {VERSION}")
        return connection

    def _set_aside(self) -> None:
        aside = self.path.with_name(f"history-damaged-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite")
        self.close()
        if self._inode != self._current_inode():
            return
        try:
            for suffix in ("-wal", "-shm", ""):
                if (part := Path(f"{self.path}{suffix}")).exists():
                    part.rename(f"{aside}{suffix}")
        except OSError as error:
            raise Unavailable(
                "store", f"{self.path} is damaged and cannot be moved: {error.strerror}"
            ) from None
        self._warn(f"The history was damaged. It is kept as {aside}, and a new one is begun.")
