"""Loading a stored match."""

import json
from dataclasses import replace
from datetime import datetime
from sqlite3 import Connection, Row

from companion.decks.deck import Deck
from companion.files import parse_json
from companion.store import codec
from companion.store.stored_match import Result, StoredMatch
from scoring.games import find_game
from scoring.match import Match
from scoring.pad import Pad
from scoring.players import Players
from scoring.refusal import Refusal


def read_match(db: Connection, row: Row) -> StoredMatch:
    key = (row["number"],)
    seats = db.execute("SELECT label, place FROM seats WHERE match = ? ORDER BY seat", key).fetchall()
    game = find_game(row["game"])(Players(seat["label"] for seat in seats), json.loads(row["rules"]))
    entries, unknown = [], None
    for (text,) in db.execute("SELECT entry FROM log WHERE match = ? ORDER BY id", key).fetchall():
        try:
            entries.append(codec.decode(game, text))
        except (KeyError, ValueError, Refusal):
            unknown = f"this release cannot read entry {len(entries) + 1} of its log"
            break
    match = Match(game, entries)
    match.outdated = unknown or match.outdated
    result = db.execute("SELECT pad, progress FROM results WHERE match = ?", key).fetchone()
    return StoredMatch(
        match,
        parse_json(db.execute("SELECT deck FROM decks WHERE match = ?", key).fetchone()[0], Deck),
        tuple(seat["place"] for seat in seats),
        row["id"],
        datetime.fromisoformat(row["started"]),
        row["ended"] and datetime.fromisoformat(row["ended"]),
        result and _kept_result(result, match, row["rules_version"]),
        len(entries),
    )


def _kept_result(row: Row, match: Match, rules_version: int) -> Result:
    pad = Pad.from_json(json.loads(row["pad"]))
    names = match.game.players.names
    if tuple(player.name for player in pad.players) != names:
        # Someone was renamed. Scoring anew mends the labels too, but only the same rules may do that.
        same_rules = rules_version == match.game.rules_version and not match.outdated
        renamed = tuple(replace(player, name=name) for player, name in zip(pad.players, names, strict=True))
        pad = match.pad() if same_rules else replace(pad, players=renamed)
    return Result(pad, [tuple(totals) for totals in json.loads(row["progress"])], len(match.log.entries))
