"""Bringing the stored copy of a match up to date."""

import json
from collections import Counter
from datetime import UTC, datetime
from sqlite3 import Connection

from companion.store import codec
from companion.store.stored_match import StoredMatch
from scoring.match import Match
from scoring.moves import PassWin, Race
from scoring.pad import Pad
from scoring.words import fold


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def write_match(db: Connection, stored: StoredMatch, pad: Pad) -> int:
    """Append what is new; a match that this file has never seen is written whole. Returns its number."""
    row = db.execute("SELECT number FROM matches WHERE id = ?", (stored.id,)).fetchone()
    number: int = row[0] if row else _insert(db, stored)
    first = stored.stored_entries if row else 0
    entries = stored.match.log.entries
    if row and first == len(entries):
        return number
    db.executemany(
        "INSERT INTO log VALUES (?, ?, ?)",
        [(number, index, codec.encode(entries[index])) for index in range(first, len(entries))],
    )
    now = datetime.now(UTC)
    stored.ended = (stored.ended or now) if pad.finished else None
    db.execute(
        "UPDATE matches SET touched = ?, ended = ?, rules_version = ? WHERE number = ?",
        (
            timestamp(now),
            stored.ended and timestamp(stored.ended),
            stored.match.game.rules_version,
            number,
        ),
    )
    db.executemany(
        "UPDATE seats SET total = ?, won = ? WHERE match = ? AND seat = ?",
        [(total, seat in pad.winning_seats, number, seat) for seat, total in enumerate(pad.totals)],
    )
    db.execute("DELETE FROM results WHERE match = ?", (number,))
    if pad.finished:
        result = (number, json.dumps(pad.as_json()), json.dumps(stored.progress()))
        db.execute("INSERT INTO results VALUES (?, ?, ?)", result)
        write_races(db, number, stored.match)
    return number


def write_deck(db: Connection, number: int, stored: StoredMatch) -> None:
    db.execute("INSERT OR REPLACE INTO decks VALUES (?, ?)", (number, stored.deck.model_dump_json()))


def write_races(db: Connection, number: int, match: Match) -> None:
    """This reads the whole log, so it is done when a match ends or is left, not at every move."""
    races: list[Race] = []
    for move in (step.move for step in match.steps):
        if isinstance(move, Race):
            races.append(move)
        elif isinstance(move, PassWin) and races:
            races[-1] = races[-1].model_copy(update={"seat": move.seat})
    won = Counter(race.seat for race in races)
    close = Counter(race.seat for race in races if race.finish in {"photo finish", "lot"})
    db.executemany(
        "UPDATE seats SET races_won = ?, photo_finishes = ? WHERE match = ? AND seat = ?",
        [(won[seat], close[seat], number, seat) for seat in match.game.players.seats],
    )


def _insert(db: Connection, stored: StoredMatch) -> int:
    game = stored.match.game
    number = db.execute(
        "INSERT INTO matches (id, game, rules, rules_version, highest_wins, started, touched)"
        " VALUES (?, ?, ?, ?, ?, ?, '')",
        (
            stored.id,
            game.name,
            json.dumps(game.rules),
            game.rules_version,
            game.highest_wins,
            timestamp(stored.started),
        ),
    ).lastrowid
    assert number is not None
    for seat, (name, place) in enumerate(zip(game.players, stored.places, strict=True)):
        db.execute("INSERT OR IGNORE INTO players (name, key) VALUES (?, ?)", (name, fold(name)))
        db.execute(
            "INSERT INTO seats (match, seat, player, label, place)"
            " SELECT ?, ?, id, ?, ? FROM players WHERE key = ?",
            (number, seat, name, place, fold(name)),
        )
    write_deck(db, number, stored)
    return number
