"""The history's rows. Each has a checksum, since SQLite does not notice a changed byte."""

import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import UTC
from sqlite3 import Connection
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json

from companion.history.summary import Summary

# `state` is 'open' or 'finished' for a match that can be played here, and otherwise 'closed'.
# `spares` repeats `plays` on other pages of the file, so that no one page holds the only copy of a result.
SCHEMA = (
    "CREATE TABLE plays (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE,"
    " touched INTEGER NOT NULL, state TEXT NOT NULL, summary TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE INDEX plays_by_touch ON plays (touched, state)",
    "CREATE TABLE spares (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,"
    " touched INTEGER NOT NULL, state TEXT NOT NULL, summary TEXT NOT NULL, checksum INTEGER NOT NULL)",
    "CREATE TABLE log (match INTEGER NOT NULL, id INTEGER NOT NULL, entry TEXT NOT NULL,"
    " checksum INTEGER NOT NULL, PRIMARY KEY (match, id)) WITHOUT ROWID",
    "CREATE TABLE parts (match INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL,"
    " checksum INTEGER NOT NULL, PRIMARY KEY (match, kind))",
)
DECK, RESULT, GAME_FILE, WAITING = "deck", "result", "game-file", "waiting"  # the kinds of part
MOST_MATCHES = 2**31
_SUMMARY = TypeAdapter(Summary)


class Damage(Exception):
    """The file is not as it was written. The database answers by salvaging it."""


@dataclass(frozen=True)
class PackedMatch:
    """All that is stored of one play, as text. It can be copied and compared without its game."""

    summary: Summary
    log: list[str]
    parts: dict[str, str]


def is_sound(row: Sequence[Any]) -> bool:
    return bool(row[-1] == _checksum(row[:-1]))


def read_summary(text: str, number: int) -> Summary:
    """A field from a later release is passed by."""
    return _SUMMARY.validate_python(from_json(text) | {"number": number})


def summary_text(summary: Summary) -> str:
    started, ended = summary.started.astimezone(UTC), summary.ended and summary.ended.astimezone(UTC)
    stored = replace(summary, number=0, started=started, ended=ended)
    return _SUMMARY.dump_json(stored, exclude_defaults=True).decode()


def summaries(db: Connection, clause: str = "", values: Sequence[object] = ()) -> list[Summary]:
    found = []
    # Closed, since a cursor that damage leaves half read would keep the file open.
    with closing(db.execute(f"SELECT * FROM plays {clause}", values)) as rows:
        for row in rows:
            if not is_sound(row):
                raise Damage
            found.append(read_summary(row[4], row[0]))
    return found


def all_summaries(db: Connection) -> list[Summary]:
    found = summaries(db, "ORDER BY number")
    if len(found) != db.execute("SELECT count(*) FROM spares").fetchone()[0]:
        raise Damage
    return found


def by_id(db: Connection, match_id: str) -> Summary | None:
    return _one(db, "WHERE id = ?", match_id)


def by_number(db: Connection, number: int) -> Summary | None:
    return _one(db, "WHERE number = ?", number)


def _one(db: Connection, clause: str, key: object) -> Summary | None:
    """An index has no checksum, so a miss is believed only if the spares agree."""
    found = summaries(db, clause, (key,))
    if not found and db.execute(f"SELECT 1 FROM spares {clause}", (key,)).fetchone():
        raise Damage
    return found[0] if found else None


def read_packed(db: Connection, summary: Summary) -> PackedMatch:
    log = db.execute("SELECT * FROM log WHERE match = ? ORDER BY id", (summary.number,)).fetchall()
    parts = db.execute("SELECT * FROM parts WHERE match = ?", (summary.number,)).fetchall()
    if not all(map(is_sound, log + parts)) or [row[1] for row in log] != list(range(summary.entries)):
        raise Damage
    return PackedMatch(summary, [row[2] for row in log], {row[1]: row[2] for row in parts})


def check_all(db: Connection) -> None:
    """Reads every row, and raises Damage unless each is as it was written."""
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        raise Damage
    if not all(map(is_sound, db.execute("SELECT * FROM spares").fetchall())):
        raise Damage
    for summary in all_summaries(db):
        read_packed(db, summary)


def last_touched(db: Connection) -> int:
    row = db.execute("SELECT * FROM plays ORDER BY touched DESC LIMIT 1").fetchone()
    if row and not is_sound(row):
        raise Damage
    return int(row[2]) if row else 0


def next_number(db: Connection) -> int:
    """A deleted match's number is never given again."""
    return max(_whole(db, "SELECT max(number) FROM plays"), _whole(db, "SELECT seq FROM sqlite_sequence")) + 1


def reserve_numbers(db: Connection, highest: int) -> None:
    highest = max(highest, next_number(db) - 1)
    db.execute("DELETE FROM sqlite_sequence")
    db.execute("INSERT INTO sqlite_sequence VALUES ('plays', ?)", (highest,))


def write_packed(db: Connection, packed: PackedMatch) -> None:
    """Store it under its summary's number, in place of whatever has that number."""
    number = packed.summary.number
    db.execute("DELETE FROM log WHERE match = ?", (number,))
    db.execute("DELETE FROM parts WHERE match = ?", (number,))
    summary, entries = packed.summary, len(packed.log)
    row = _summary_row(summary if summary.entries == entries else replace(summary, entries=entries))
    db.execute("INSERT OR REPLACE INTO plays VALUES (?, ?, ?, ?, ?, ?)", row)
    db.execute("INSERT OR REPLACE INTO spares VALUES (?, ?, ?, ?, ?, ?)", row)
    append_log(db, number, 0, packed.log)
    for kind, text in packed.parts.items():
        write_part(db, number, kind, text)


def update_summary(db: Connection, summary: Summary) -> None:
    """In place, so that a move does not rewrite the two indexes of ids."""
    row = _summary_row(summary)
    for table in ("plays", "spares"):
        change = f"UPDATE {table} SET (touched, state, summary, checksum) = (?, ?, ?, ?)"
        if not db.execute(f"{change} WHERE number = ? AND id = ?", (*row[2:], *row[:2])).rowcount:
            raise Damage


def append_log(db: Connection, number: int, first: int, entries: Iterable[str]) -> None:
    rows = [_sealed(number, index, entry) for index, entry in enumerate(entries, first)]
    db.executemany("INSERT OR REPLACE INTO log VALUES (?, ?, ?, ?)", rows)


def write_part(db: Connection, number: int, kind: str, text: str) -> None:
    db.execute("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)", _sealed(number, kind, text))


def delete_part(db: Connection, number: int, kind: str) -> None:
    db.execute("DELETE FROM parts WHERE match = ? AND kind = ?", (number, kind))


def delete(db: Connection, number: int) -> None:
    for table in ("plays", "spares"):
        # A copy that a damaged tree hides would come back with the next salvage.
        if not db.execute(f"DELETE FROM {table} WHERE number = ?", (number,)).rowcount:
            raise Damage
    db.execute("DELETE FROM log WHERE match = ?", (number,))
    db.execute("DELETE FROM parts WHERE match = ?", (number,))


def _summary_row(summary: Summary) -> tuple[object, ...]:
    return _sealed(summary.number, summary.id, summary.touched, _state(summary), summary_text(summary))


def _state(summary: Summary) -> str:
    if summary.source or summary.damage:
        return "closed"
    return "finished" if summary.finished else "open"


def _whole(db: Connection, query: str) -> int:
    row = db.execute(query).fetchone()
    if row is None or row[0] is None:
        return 0
    if not isinstance(row[0], int) or not 0 <= row[0] < MOST_MATCHES:
        raise Damage
    return row[0]


def _sealed(*values: object) -> tuple[object, ...]:
    return (*values, _checksum(values))


def _checksum(values: Sequence[object]) -> int:
    return zlib.crc32("\n".join(map(str, values)).encode())
