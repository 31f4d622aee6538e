"""Backups: the history, decks, games and settings in one zip file, or a bare history."""

import hashlib
import json
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import IO

from companion.decks.deck import Deck
from companion.decks.faces import FACES_BYTES, FACES_SUFFIX, TaughtFace, TaughtFaces, load_faces
from companion.decks.store import DeckStore
from companion.history import schema
from companion.history.connections import connect
from companion.history.formats.arrivals import Arrival, Batch, check_count
from companion.history.salvage import salvage
from companion.history.sqlite_pages import MAGIC, RawRow
from companion.history.store import Store
from companion.home import Home
from companion.home.files import creating, decode, draft_in
from companion.home.seating import SavedTable
from companion.home.settings import Preferences, StoredFile, load_json, parse_json
from companion.home.shelf import Shelf, is_game_file, name_of_file
from scoring import limits
from scoring.text import Refusal, listed, quoted

FORMAT = 1
MANIFEST, HISTORY = "table-companion.json", "history.sqlite"


@dataclass(frozen=True)
class Contents:
    plays: int
    decks: int
    games: int


def write_backup(home: Home, store: Store, path: Path) -> Contents:
    """A match may be running: the history is copied in one transaction, and every other file is whole."""
    decks, games = _files(home.decks, "*/*.json"), _files(home.games, "*")
    faces = _files(home.decks, f"*/*{FACES_SUFFIX}")
    settings = [file for file in (home.saved_table, home.preferences) if file.is_file()]
    with creating(path) as output, draft_in(path.parent) as history:
        plays = len(store.check())
        store.database.copy_to(history)
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT}))
            archive.write(history, HISTORY)
            for file in (*decks, *faces, *games):
                archive.write(file, file.relative_to(home.data).as_posix())
            for file in settings:
                archive.write(file, file.name)
    return Contents(plays, len(decks), len(games))


def _files(folder: Path, pattern: str) -> list[Path]:
    return sorted(file for file in folder.glob(pattern) if file.is_file() and not file.name.startswith("."))


KIND = "a backup"
MOST_BYTES = 2_000_000_000  # of its history, unpacked
_MOST_OTHER_BYTES, _MOST_FILES = 500_000_000, 5_000  # of its decks, games and settings together
# No part of a name can lead out of its folder, on any system.
_PART = r"[^./\\:\x00-\x1f][^/\\:\x00-\x1f]{0,200}"
_DECK, _FACES = (re.compile(rf"(decks/{_PART}/{_PART}){re.escape(end)}") for end in (".json", FACES_SUFFIX))
_GAME = re.compile(rf"games/({_PART})")
# The tables of every format, and whether the first column is the row's id.
_TABLES = dict.fromkeys(("plays", "spares", "matches", "decks", "results"), True) | dict.fromkeys(
    ("log", "parts", "seats"), False
)
_COMPUTED = re.compile(r"\b(AS|VIRTUAL)\b", re.IGNORECASE)


def read_history(file: IO[bytes], wal: Path | None = None) -> Batch:
    """A damaged one gives what SQLite can still read of it."""
    if (start := file.read(len(MAGIC))) != MAGIC:
        raise Refusal("malformed", "this database is cut short or damaged")
    with TemporaryDirectory(prefix="companion-") as folder:
        with (copy := Path(folder) / HISTORY).open("wb") as output:
            output.write(start)
            shutil.copyfileobj(file, output)
        if wal and wal.exists():
            shutil.copyfile(wal, f"{copy}-wal")
        with closing(connect(copy)) as db:
            rows, is_whole = _readable_rows(db)
    found = salvage(rows)
    check_count(len(found.matches))
    batch = Batch(KIND, is_backup=True)
    for _, packed in sorted(found.matches.items()):
        damage = packed.summary.damage
        batch.arrivals.append(Arrival(packed, [f"it is damaged, and has lost {damage}"] if damage else []))
    if found.lost:
        batch.notes.append(f"It is damaged, and has lost match {listed(map(str, sorted(found.lost)))}.")
    elif not is_whole:
        batch.notes.append("It is damaged or cut short, so plays may be missing.")
    return batch


def _readable_rows(db: Connection) -> tuple[list[RawRow], bool]:
    """And whether those are all. Only plain tables are read, so no SQL from the file is ever run."""
    db.text_factory = lambda text: text.decode(errors="replace")
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.IMPORT_BYTES)
    try:
        db.execute("PRAGMA trusted_schema = OFF")
        db.execute("PRAGMA writable_schema = ON")  # or a file that is cut short is not read at all
        (version,) = db.execute("PRAGMA user_version").fetchone()
        tables = dict(db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall())
    except sqlite3.Error:
        raise Refusal("malformed", "this database is cut short or damaged") from None
    schema.refuse_newer(version, "this history")
    ours = {name: sql for name, sql in tables.items() if name in _TABLES and not _COMPUTED.search(str(sql))}
    if not version or not ours:
        raise Refusal("unknown-file", "this database is not a history of Table Companion's")
    rows, is_whole = [], True
    for name in ours:
        try:
            for row in db.execute(f"SELECT * FROM {name}"):
                rows.append(RawRow(row[0], [None, *row[1:]]) if _TABLES[name] else RawRow(None, list(row)))
        except sqlite3.Error:
            is_whole = False
    return rows, is_whole


def _most_bytes(name: str, home: Home) -> int | None:
    """For a member that is read whole, beside the history. None for one that we have no use for."""
    if name in (MANIFEST, home.saved_table.name, home.preferences.name):
        return limits.FILE_BYTES
    if _DECK.fullmatch(name) or _GAME.fullmatch(name):
        return limits.FILE_BYTES
    return FACES_BYTES if _FACES.fullmatch(name) else None


def read_archive(archive: zipfile.ZipFile, home: Home) -> Batch:
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    if MANIFEST not in sizes:
        raise Refusal("unknown-file", "this is no backup and no workbook: unpack a zip file first")
    if HISTORY not in sizes:
        raise Refusal("malformed", f"this backup has no {HISTORY}")
    limited = {name: most for name in sizes if (most := _most_bytes(name, home))}
    used = [name for name, most in limited.items() if sizes[name] <= most]
    if MANIFEST not in used or sizes[HISTORY] > MOST_BYTES:
        raise Refusal(
            "limit", f"a backup's history can have {MOST_BYTES:,} bytes at most, and its manifest far fewer"
        )
    if len(used) > _MOST_FILES or sum(sizes[name] for name in used) > _MOST_OTHER_BYTES:
        most_of = f"{_MOST_FILES:,} files of {_MOST_OTHER_BYTES:,} bytes in all"
        raise Refusal("limit", f"beside its history, a backup can have {most_of} at most")
    parse_json(decode(_member(archive, MANIFEST)), StoredFile)
    with archive.open(HISTORY) as history:
        batch = read_history(history)
    for name, most in limited.items():
        if sizes[name] > most:
            batch.notes.append(f"Its {name} is passed by: such a file can have {most:,} bytes at most.")
        elif deck := _DECK.fullmatch(name):
            faces = _member(archive, beside) if (beside := deck[1] + FACES_SUFFIX) in used else None
            _add_deck(batch, home, home.data / name, _member(archive, name), faces)
        elif (deck := _FACES.fullmatch(name)) and f"{deck[1]}.json" not in used:
            batch.notes.append(f"Its {name} is passed by: the deck that it belongs to is missing.")
        elif game := _GAME.fullmatch(name):
            _add_game(batch, Shelf(home), game[1], _member(archive, name))
        elif name == home.saved_table.name:
            _add_settings(batch, home.saved_table, _member(archive, name), SavedTable)
        elif name == home.preferences.name:
            _add_settings(batch, home.preferences, _member(archive, name), Preferences)
    return batch


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more is unpacked than the member is said to have, whatever it holds."""
    with archive.open(name) as member:
        return member.read(archive.getinfo(name).file_size)


def _add_settings(batch: Batch, path: Path, content: bytes, model: type[StoredFile]) -> None:
    try:
        parse_json(decode(content), model)
    except Refusal as refusal:
        batch.notes.append(f"Its {path.name} is passed by: {refusal.message}.")
        return
    if not path.exists():
        batch.files[path] = content
    elif path.read_bytes() != content:
        batch.notes.append(f"This machine keeps its own {path.name}.")


def _add_deck(batch: Batch, home: Home, path: Path, content: bytes, faces: bytes | None) -> None:
    """One that has cards or faces which this machine's of the same name lacks arrives beside it."""
    try:
        deck = parse_json(decode(content), Deck)
    except Refusal as refusal:
        with_faces = "" if faces is None else ", with its faces"
        batch.notes.append(f"The deck file {path.name} is passed by{with_faces}: {refusal.message}.")
        return
    try:
        taught = () if faces is None else parse_json(decode(faces, FACES_BYTES), TaughtFaces).faces
    except Refusal as refusal:
        batch.notes.append(f"The faces of the deck {quoted(deck.name)} are passed by: {refusal.message}.")
        taught = ()
    if _differs_here(path, deck, taught):
        twin = replace(deck, name=f"{deck.name[:40]}-{_mark(content, faces or b'')}")
        path, content = (
            DeckStore(home).path(path.parent.name, twin.name),
            twin.to_json(indented=True).encode(),
        )
        if not path.exists():
            batch.notes.append(
                f"The deck {quoted(deck.name)} differs here, so it arrives as {quoted(twin.name)}."
            )
    if not path.exists():
        batch.files[path] = content
    if faces and taught and not path.with_suffix(FACES_SUFFIX).exists():
        batch.files[path.with_suffix(FACES_SUFFIX)] = faces


def _differs_here(path: Path, deck: Deck, taught: tuple[TaughtFace, ...]) -> bool:
    try:
        own_cards = load_json(path, Deck).cards if path.exists() else deck.cards
        faces_path = path.with_suffix(FACES_SUFFIX)
        own_faces = load_faces(faces_path).faces if taught and faces_path.exists() else taught
    except Refusal:
        return True  # this machine's is broken, so the backup's is all the more welcome
    return any(card not in own_cards for card in deck.cards) or any(face not in own_faces for face in taught)


def _add_game(batch: Batch, shelf: Shelf, file_name: str, content: bytes) -> None:
    """Files with different names can be one game to the shelf, as harbour.toml and Harbour.toml.txt are."""
    path = shelf.folder / file_name
    own, twin = path, path.with_stem(f"{path.stem}-{_mark(content)}")
    if is_game_file(file_name):
        name = name_of_file(path)
        own, twin = shelf.path_for(name), shelf.path_for(f"{name[:40]}-{_mark(content)}")
    if not own.exists():
        batch.files[path] = content
    elif own.read_bytes() != content and not twin.exists():
        batch.files[twin] = content
        batch.notes.append(f"The game file {file_name} differs here, so it arrives as {twin.name}.")


def _mark(*contents: bytes) -> str:
    return f"imported-{hashlib.sha256(b''.join(contents)).hexdigest()[:4]}"
