"""Importing one file: all of it, or nothing."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from sqlite3 import Connection

from companion.files import about, save_bytes
from companion.home import Home
from companion.imports.batch import Batch
from companion.imports.dates import Order
from companion.imports.recognising import read_file
from companion.store.database import Database
from companion.store.known_plays import KnownPlays, history_state
from companion.store.merging import Merged, Merger
from scoring.refusal import printable
from scoring.words import plural

Progress = Callable[[int, int], None]  # told how many plays are done, of how many
_PLAYS_A_STEP = 100


@dataclass
class Report:
    kind: str = ""
    merged: list[Merged] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # one for each doubtful play
    notes: list[str] = field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        fates = [each.fate for each in self.merged]
        return {fate: fates.count(fate) for fate in ("added", "updated", "skipped")} | {
            "doubtful": len(self.doubts)
        }

    def lines(self, file: Path, most: int | None = None) -> list[str]:
        remarks = [*self.notes, *(f"Doubtful: {doubt}" for doubt in self.doubts)]
        if most and len(remarks) > most:
            remarks[most:] = [f"… and {len(remarks) - most} more; --json lists them all"]
        heading = printable(f"{file}: {plural(len(self.merged), 'play')} from {self.kind}")
        return [heading, *(f"  {remark}" for remark in remarks)]

    def __str__(self) -> str:
        return ", ".join(
            f"{count} {what}" for what, count in self.counts.items() if count or what != "updated"
        )


class Importer:
    def __init__(self, home: Home, database: Database) -> None:
        self._home, self._database, self._known = home, database, KnownPlays()

    def take(self, path: Path, order: Order | None = None, progress: Progress = lambda *_: None) -> Report:
        with about(path):
            batch = read_file(path, self._home, order)
        rehearsal = self._database.rehearsal
        with ExitStack() as locks, ExitStack() as undo:

            def store(db: Connection) -> tuple[Report, object]:
                locks.close()  # this may be a second try
                merger = Merger(db, self._known, None if rehearsal else self._database.path, locks)
                report = _merge(batch, merger, progress)
                for file, content in batch.files.items():
                    if not rehearsal:
                        undo.callback(_remove, file)
                        save_bytes(file, content)
                return report, history_state(db)

            report, state = self._database.write(store)
            undo.pop_all()
        self._known.committed(state)
        return report


def _merge(batch: Batch, merger: Merger, progress: Progress) -> Report:
    report = Report(batch.kind, notes=[printable(note) for note in batch.notes])
    if batch.files:
        report.notes.append(f"It brings {plural(len(batch.files), 'file')} of decks, games and settings.")
    for done, arrival in enumerate(batch.arrivals, 1):
        merged = merger.merge(arrival.packed, arrival.id_is_content)
        report.merged.append(merged)
        doubts = [] if merged.fate == "skipped" else [*arrival.doubts]
        if merged.doubt:
            doubts.append(merged.doubt)
        if doubts:
            play = arrival.packed.summary
            report.doubts.append(
                printable(f"match {merged.number}, {play.title} of {play.day}: {'; '.join(doubts)}")
            )
        if done % _PLAYS_A_STEP == 0 or done == len(batch.arrivals):
            progress(done, len(batch.arrivals))
    return report


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
