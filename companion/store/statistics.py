"""Wins, best scores, races and head-to-head, from the totals that each match keeps."""

from dataclasses import dataclass
from sqlite3 import Connection

from companion.store.catalogue import Catalogue

# A match counts as played once it is finished; its races count from the start.
_STANDINGS = """
SELECT name, game, count(ended), sum(won),
       coalesce(max(CASE WHEN ended IS NOT NULL AND highest_wins THEN total END),
                min(CASE WHEN ended IS NOT NULL THEN total END)),
       sum(races_won), sum(photo_finishes)
FROM seats JOIN matches ON match = number JOIN players ON player = players.id
WHERE (:game IS NULL OR game = :game) AND (:player IS NULL OR player = :player)
GROUP BY player, game HAVING count(ended) OR sum(races_won) ORDER BY game, sum(won) DESC, key
"""
_DUELS = """
SELECT one.name, other.name, game, ahead, behind, level FROM (
    SELECT first, second, game, sum(lead > 0) AS ahead, sum(lead < 0) AS behind, sum(lead = 0) AS level FROM (
        SELECT a.player AS first, b.player AS second, game,
               coalesce(nullif(a.won - b.won, 0), (a.total - b.total) * (2 * highest_wins - 1)) AS lead
        FROM matches JOIN seats AS a ON a.match = number JOIN seats AS b ON b.match = number
        WHERE ended IS NOT NULL AND (:game IS NULL OR game = :game)
          AND CASE WHEN :player IS NULL THEN a.player < b.player
                   ELSE a.player = :player AND b.player != :player END
    ) GROUP BY first, second, game
) JOIN players AS one ON one.id = first JOIN players AS other ON other.id = second
ORDER BY game, one.key, other.key
"""


@dataclass(frozen=True)
class Standing:
    player: str
    game: str
    played: int
    wins: int
    best: int | None
    races_won: int
    photo_finishes: int


@dataclass(frozen=True)
class Duel:
    """How often `player` finished ahead of `opponent`, behind, or level."""

    player: str
    opponent: str
    game: str
    ahead: int
    behind: int
    level: int


@dataclass(frozen=True)
class Statistics:
    standings: list[Standing]
    head_to_head: list[Duel]


def statistics(store: Catalogue, game: str | None = None, player: str | None = None) -> Statistics:
    values = {"game": game, "player": store.player_id(player) if player else None}

    def query(db: Connection) -> Statistics:
        standings = [Standing(*row) for row in db.execute(_STANDINGS, values)]
        return Statistics(standings, [Duel(*row) for row in db.execute(_DUELS, values)])

    return store.database.read(query)
