"""Taking back an import: a journal of what each one changed, and the way back."""

import hashlib
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from sqlite3 import Connection

from companion.decks.faces import FACES_SUFFIX
from companion.history import rows
from companion.history.connections import MatchLock
from companion.history.database import Database
from companion.history.merging import Merged
from companion.history.rows import PackedMatch
from companion.history.summary import Summary
from companion.home import Home
from companion.home.files import about, discard, save_bytes
from companion.home.settings import StoredFile, parse_json
from scoring.text import Refusal, listed, plural, printable, some_of

IMPORTS_KEPT = 10


@dataclass(frozen=True)
class _Updated:
    id: str  # this, `entries` and `players` are as the import left them
    entries: int
    players: tuple[str, ...]
    summary: str  # this and the rest are as they were before
    log: list[str]
    parts: dict[str, str]


@dataclass(frozen=True)
class _Entry(StoredFile):
    """What one file changed."""

    file: str
    added: dict[str, int] = field(default_factory=dict)  # each play's id, and how long its log was
    updated: list[_Updated] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # each one's path, and the digest of its content


class Journal:
    """Of one import. Each of its files has an entry, named by when the import began."""

    def __init__(self, home: Home) -> None:
        self._home, self._count = home, 0
        self._stamp = 0

    def note(self, source: Path, merged: Iterable[Merged], files: Mapping[Path, bytes]) -> Path | None:
        """Within the import's transaction. Returns the entry, unless nothing was changed."""
        entry = _Entry(
            printable(source.name), files={str(path): _digest(data) for path, data in files.items()}
        )
        for each in merged:
            if (after := each.after) and (before := each.before):
                text = rows.summary_text(before.summary)
                entry.updated.append(
                    _Updated(after.id, after.entries, after.players, text, before.log, before.parts)
                )
            elif after:
                entry.added[after.id] = after.entries
        if not (entry.added or entry.updated or entry.files):
            return None
        if not self._stamp:
            earlier = _imports(self._home)
            self._stamp = max([time.time_ns(), *(stamp + 1 for stamp in earlier)])  # whatever the clock says
            for stamp in sorted(earlier, reverse=True)[IMPORTS_KEPT - 1 :]:
                discard(*earlier[stamp])
        self._count += 1
        path = self._home.imports / f"{self._stamp}-{self._count:06}.json"
        save_bytes(path, entry.to_json().encode(errors="backslashreplace"))
        return path


@dataclass
class TakenBack:
    files: list[str]
    deleted: int = 0
    restored: int = 0
    removed_files: int = 0
    kept: list[int] = field(default_factory=list)  # the matches that have been played on since

    def __str__(self) -> str:
        done = [f"{plural(self.deleted, 'play')} deleted"]
        done += [f"{self.restored} put back as before"] if self.restored else []
        done += (
            [f"{plural(self.removed_files, 'file')} of decks, games and settings removed"]
            if self.removed_files
            else []
        )
        kept = f" What was played on since stays: match {listed(map(str, self.kept))}." if self.kept else ""
        return f"Took back the import of {_some(self.files)}: {', '.join(done)}.{kept}"


class LastImport:
    def __init__(self, home: Home, paths: list[Path]) -> None:
        self._home, self._paths, self._entries = home, paths, list(map(_load, paths))

    def __str__(self) -> str:
        added = sum(len(entry.added) for entry in self._entries)
        updated = sum(len(entry.updated) for entry in self._entries)
        changes = f"added {plural(added, 'play')}" + (f" and updated {updated}" if updated else "")
        return f"{_some([entry.file for entry in self._entries])}, which {changes}"

    def take_back(self, database: Database) -> TakenBack:
        def is_untouched(play: Summary, entries: int, taken: TakenBack) -> bool:
            if play.entries != entries:
                taken.kept.append(play.number)
            elif not play.source and not database.rehearsal:
                MatchLock(database.path, play.id).release()  # refuses a match that is being played
            return play.entries == entries

        def undo(db: Connection) -> TakenBack:
            taken = TakenBack([entry.file for entry in self._entries])
            for entry in reversed(self._entries):
                for updated in reversed(entry.updated):
                    if (play := rows.by_id(db, updated.id)) and is_untouched(play, updated.entries, taken):
                        _restore(db, play, updated)
                        taken.restored += 1
                for play_id, entries in entry.added.items():
                    if (play := rows.by_id(db, play_id)) and is_untouched(play, entries, taken):
                        rows.delete(db, play.number)
                        taken.deleted += 1
            return taken

        taken = database.write(undo)
        files = [
            Path(name)
            for entry in self._entries
            for name, digest in entry.files.items()
            if self._is_as_it_came(Path(name), digest)
        ]
        files = _without_decks_in_use(files)
        taken.removed_files = len(files)
        if not database.rehearsal:
            discard(*files, *self._paths)
        return taken

    def _is_as_it_came(self, path: Path, digest: str) -> bool:
        """A home may have been copied, and the paths in its journal are then another home's."""
        with suppress(OSError):
            is_ours = path.is_relative_to(self._home.data) or path.is_relative_to(self._home.config)
            return is_ours and _digest(path.read_bytes()) == digest
        return False


def last_import(home: Home) -> LastImport:
    if not (imports := _imports(home)):
        raise Refusal("nothing-to-undo", "There is no import to take back")
    return LastImport(home, imports[max(imports)])


def _without_decks_in_use(files: list[Path]) -> list[Path]:
    """A deck that has been taught faces since stays, or they would be no deck's."""
    beside = {file: file.with_suffix(FACES_SUFFIX) for file in files}
    return [file for file, faces in beside.items() if faces in beside or not faces.exists()]


def _restore(db: Connection, play: Summary, updated: _Updated) -> None:
    """Whoever was renamed since keeps the new name."""
    now = dict(zip(updated.players, play.seats, strict=False))
    before = rows.read_summary(updated.summary, play.number)
    seats = tuple(
        replace(seat, name=now[seat.name].name, imported_as=seat.imported_as or (before.file and seat.name))
        if seat.name in now and now[seat.name].name != seat.name
        else seat
        for seat in before.seats
    )
    rows.delete(db, play.number)
    rows.write_packed(db, PackedMatch(replace(before, seats=seats), updated.log, updated.parts))


def _imports(home: Home) -> dict[int, list[Path]]:
    imports: dict[int, list[Path]] = {}
    for path in sorted(home.imports.glob("*-*.json")):
        if (stamp := path.name.partition("-")[0]).isdecimal():
            imports.setdefault(int(stamp), []).append(path)
    return imports


def _load(path: Path) -> _Entry:
    with about(path):
        return parse_json(path.read_text(encoding="utf-8", errors="replace"), _Entry)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _some(files: list[str]) -> str:
    return some_of(files, 4, "more files")
