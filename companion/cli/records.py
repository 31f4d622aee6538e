"""The commands that read and write records and exports."""

import hashlib
import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from companion.cli.common import AsJson, print_json, warn
from companion.decks.deck import Deck
from companion.exports.bgstats import qr_rows
from companion.exports.formats import FORMATS
from companion.exports.text import pad_text
from companion.files import about, read_text
from companion.home import Home
from companion.store.store import Store
from companion.store.stored_match import StoredMatch
from scoring.record import Record, read_record, write_record
from scoring.words import Vocabulary

RecordFile = Annotated[Path, Argument(metavar="FILE", help="A match record.", readable=False)]


def _read(file: Path) -> Record:
    with about(file):
        return read_record(read_text(file))


def replay(file: RecordFile, as_json: AsJson = False) -> None:
    """Score a match record. Stores nothing."""
    pad = _read(file).match.pad()
    if as_json:
        print_json(pad.as_json())
    else:
        print(pad_text(pad))


def import_record(file: RecordFile) -> None:
    """Store a match record in the history, once."""
    record = _read(file)
    game = record.match.game
    # With no id of its own, a record is known by what it says.
    match_id = record.id or hashlib.sha256(write_record(record).encode()).hexdigest()[:32]
    started = (record.date or datetime.now(UTC)).astimezone(UTC)
    ended = started if record.match.finished else None
    stored = StoredMatch(
        record.match, Deck(game=game.name), tuple(game.players.seats), match_id, started, ended
    )
    with Store(Home.find(), warn) as store:
        number, is_new = store.add(stored)
    print(f"Stored as match {number}." if is_new else f"Skipped: it is already stored, as match {number}.")


def export(
    match: Annotated[str | None, Argument(help="Its number or id; by default the latest.")] = None,
    kind: Annotated[str, Option("--format", metavar="|".join(FORMATS))] = "record",
) -> None:
    """Write a stored match to stdout."""
    write = Vocabulary("format", FORMATS)[kind]
    with Store(Home.find(), warn) as store:
        text = write(store.load(match))
    if write is FORMATS["bgstats"] and sys.stdout.isatty():
        print("\n".join(f"\x1b[30;107m{row}\x1b[0m" for row in qr_rows(text.strip())))
    print(text, end="")
