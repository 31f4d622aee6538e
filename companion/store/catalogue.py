"""Listing stored matches and players. It needs no game's rules, so it answers quickly."""

from collections.abc import Callable
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from sqlite3 import Connection
from typing import NamedTuple, Self

from companion.home import Home
from companion.store.database import Database
from scoring.words import Vocabulary


class Summary(NamedTuple):
    number: int
    id: str
    game: str
    started: datetime
    finished: bool
    players: tuple[str, ...]
    totals: tuple[int, ...]
    won: tuple[int, ...]

    @property
    def winners(self) -> list[str]:
        return [name for name, won in zip(self.players, self.won, strict=True) if won]


class Catalogue:
    def __init__(self, home: Home, warn: Callable[[str], None]) -> None:
        self.database = Database(home.database, warn)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def latest(self, unfinished: bool = False) -> Summary | None:
        """The match that was played last."""
        found = self._summaries(
            f"{'WHERE ended IS NULL' if unfinished else ''} ORDER BY touched DESC LIMIT 1", {}
        )
        return found[0] if found else None

    def history(self, game: str | None = None, player: str | None = None, limit: int = -1) -> list[Summary]:
        """The newest first."""
        return self._summaries(
            "WHERE (:game IS NULL OR game = :game)"
            " AND (:player IS NULL OR number IN (SELECT match FROM seats WHERE player = :player))"
            " ORDER BY started DESC, number DESC LIMIT :limit",
            {"game": game, "player": self.player_id(player) if player else None, "limit": limit},
        )

    def players(self) -> dict[str, int]:
        """Ids by name."""
        return dict(
            self.database.read(lambda db: db.execute("SELECT name, id FROM players ORDER BY key").fetchall())
        )

    def player_id(self, name: str) -> int:
        return Vocabulary("player", self.players())[name]

    def _summaries(self, which: str, values: dict[str, object]) -> list[Summary]:
        def query(db: Connection) -> list[Summary]:
            seats = db.execute(
                "SELECT match, label, total, won FROM seats"
                f" WHERE match IN (SELECT number FROM matches {which}) ORDER BY match, seat",
                values,
            )
            columns = {
                number: list(zip(*rows, strict=True))[1:] for number, rows in groupby(seats, itemgetter(0))
            }
            matches = db.execute(f"SELECT number, id, game, started, ended FROM matches {which}", values)
            return [
                Summary(
                    number, match_id, game, datetime.fromisoformat(started), bool(ended), *columns[number]
                )
                for number, match_id, game, started, ended in matches
            ]

        return self.database.read(query)
