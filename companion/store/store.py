"""The stored matches and players."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection, Row
from typing import Self, cast

from companion.home import Home
from companion.store.database import Database
from companion.store.lock import MatchLock
from companion.store.reading import read_sitting
from companion.store.sitting import Sitting
from companion.store.writing import write_races, write_sitting
from scoring.players import checked_name
from scoring.refusal import Refusal, quoted
from scoring.words import Vocabulary, fold


@dataclass(frozen=True)
class Summary:
    number: int
    id: str
    game: str
    rules: str
    started: datetime
    finished: bool
    players: tuple[str, ...]
    totals: tuple[int, ...]
    winners: tuple[str, ...]


class Store:
    def __init__(self, home: Home, warn: Callable[[str], None]) -> None:
        self.database = Database(home.database, warn)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def load(self, reference: str | None = None) -> Sitting:
        """A match by its number or id; by default the one played last."""
        return self.database.read(lambda db: read_sitting(db, _find(db, reference)))

    def latest(self, unfinished: bool = False) -> Summary | None:
        where = "WHERE ended IS NULL" if unfinished else ""
        found = self._summaries(f"SELECT * FROM matches {where} ORDER BY touched DESC LIMIT 1", {})
        return found[0] if found else None

    def history(self, game: str | None = None, player: str | None = None, limit: int = -1) -> list[Summary]:
        """The newest first."""
        return self._summaries(
            "SELECT * FROM matches WHERE (:game IS NULL OR game = :game)"
            " AND (:player IS NULL OR number IN (SELECT match FROM seats WHERE player = :player))"
            " ORDER BY started DESC, number DESC LIMIT :limit",
            {"game": game, "player": self.player_id(player) if player else None, "limit": limit},
        )

    def add(self, sitting: Sitting) -> tuple[int, bool]:
        """Store a whole match unless its id is there. Returns its number, and whether it is new."""

        def add_once(db: Connection) -> tuple[int, bool]:
            if known := db.execute("SELECT number FROM matches WHERE id = ?", (sitting.id,)).fetchone():
                return known[0], False
            number = write_sitting(db, sitting, sitting.pad())
            write_races(db, number, sitting.match)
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

    def players(self) -> dict[str, int]:
        """Ids by name."""
        return self.database.read(
            lambda db: dict(db.execute("SELECT name, id FROM players ORDER BY key").fetchall())
        )

    def player_id(self, name: str) -> int:
        return Vocabulary("player", self.players())[name]

    def rename(self, old: str, new: str, merge: bool = False) -> None:
        player, name = self.player_id(old), checked_name(new)

        def rename_or_merge(db: Connection) -> None:
            other = db.execute(
                "SELECT id FROM players WHERE key = ? AND id != ?", (fold(name), player)
            ).fetchone()
            if other:
                _merge(db, player, other[0], name, merge)
            db.execute("UPDATE players SET name = ?, key = ? WHERE id = ?", (name, fold(name), player))

        self.database.write(rename_or_merge)

    def _summaries(self, matches: str, values: dict[str, object]) -> list[Summary]:
        query = (
            f"SELECT m.number, m.id, m.game, m.rules, m.started, m.ended, name, total, won"
            f" FROM ({matches}) AS m JOIN seats ON match = m.number JOIN players ON player = players.id"
            " ORDER BY m.started DESC, m.number DESC, seat"
        )
        by_match: dict[int, list[Row]] = {}
        for row in self.database.read(lambda db: db.execute(query, values).fetchall()):
            by_match.setdefault(row[0], []).append(row)
        return [_summary(rows) for rows in by_match.values()]


def _summary(rows: list[Row]) -> Summary:
    number, match_id, game, rules, started, ended, *_ = rows[0]
    players, totals = tuple(row[6] for row in rows), tuple(row[7] for row in rows)
    winners = tuple(row[6] for row in rows if row[8])
    return Summary(
        number, match_id, game, rules, datetime.fromisoformat(started), bool(ended), players, totals, winners
    )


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
