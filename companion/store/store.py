"""Loading, adding and deleting stored matches, and renaming players."""

from sqlite3 import Connection, Row
from typing import cast

from companion.store.catalogue import Catalogue
from companion.store.lock import MatchLock
from companion.store.reading import read_match
from companion.store.stored_match import StoredMatch
from companion.store.writing import write_match, write_races
from scoring.players import checked_name
from scoring.refusal import Refusal, quoted
from scoring.words import fold


class Store(Catalogue):
    def load(self, reference: str | None = None) -> StoredMatch:
        """A match by its number or id; by default the one played last."""
        return self.database.read(lambda db: read_match(db, _find(db, reference)))

    def add(self, stored: StoredMatch) -> tuple[int, bool]:
        """Store a whole match unless its id is there. Returns its number, and whether it is new."""

        def add_once(db: Connection) -> tuple[int, bool]:
            if known := db.execute("SELECT number FROM matches WHERE id = ?", (stored.id,)).fetchone():
                return known[0], False
            number = write_match(db, stored, stored.pad())
            write_races(db, number, stored.match)
            return number, True

        return self.database.write(add_once)

    def delete(self, match_id: str) -> None:
        def delete_with_its_guests(db: Connection) -> None:
            db.execute("DELETE FROM matches WHERE id = ?", (match_id,))
            db.execute("DELETE FROM players WHERE id NOT IN (SELECT player FROM seats)")

        lock = MatchLock(self.database.path, match_id)
        try:
            self.database.write(delete_with_its_guests)
        finally:
            lock.release()

    def rename(self, old: str, new: str, merge: bool = False) -> None:
        player, name = self.player_id(old), checked_name(new)

        def rename_or_merge(db: Connection) -> None:
            other = db.execute(
                "SELECT id FROM players WHERE key = ? AND id != ?", (fold(name), player)
            ).fetchone()
            if other:
                _merge(db, player, other[0], name, merge)
            db.execute("UPDATE players SET name = ?, key = ? WHERE id = ?", (name, fold(name), player))
            db.execute("UPDATE seats SET label = ? WHERE player = ?", (name, player))

        self.database.write(rename_or_merge)


def _find(db: Connection, reference: str | None) -> Row:
    if reference is None:
        row = db.execute("SELECT * FROM matches ORDER BY touched DESC LIMIT 1").fetchone()
    else:
        query = "SELECT * FROM matches WHERE id = :it OR CAST(number AS TEXT) = :it ORDER BY id = :it LIMIT 1"
        row = db.execute(query, {"it": checked_name(reference, "a match's number or id")}).fetchone()
    if row is None:
        which = "yet" if reference is None else f"{quoted(reference)}; 'companion history' lists them"
        raise Refusal("no-match", f"There is no stored match {which}")
    return cast(Row, row)


def _merge(db: Connection, kept: int, other: int, name: str, allowed: bool) -> None:
    together = "SELECT 1 FROM seats a JOIN seats b USING (match) WHERE a.player = ? AND b.player = ?"
    if db.execute(together, (kept, other)).fetchone():
        raise Refusal("bad-name", f"{quoted(name)} is someone else: the two have played in one match")
    if not allowed:
        raise Refusal("name-taken", f"{quoted(name)} has a history already; --merge makes the two one player")
    db.execute("UPDATE seats SET player = ? WHERE player = ?", (kept, other))
    db.execute("DELETE FROM players WHERE id = ?", (other,))
