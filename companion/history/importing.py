"""Importing one file, which is known by its content whatever it is called: all of it, or nothing."""

import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path
from sqlite3 import Connection
from typing import cast

from companion.history.alike_plays import give_stored_ids
from companion.history.database import Database
from companion.history.formats import backup
from companion.history.formats.arrivals import Batch
from companion.history.formats.bgg import read_bgg
from companion.history.formats.bgstats import read_bgstats
from companion.history.formats.cells import Order
from companion.history.formats.record import read_match_record
from companion.history.formats.spreadsheet import workbook
from companion.history.formats.spreadsheet.answers import Answers, Inquiry, Remembered
from companion.history.formats.spreadsheet.grid import Sheet, sheet_in_text, sheet_in_workbook
from companion.history.formats.spreadsheet.reading import KIND as SPREADSHEET
from companion.history.formats.spreadsheet.reading import Reading, read_sheet
from companion.history.merging import KnownPlays, Merged, Merger, history_state
from companion.history.rows import PackedMatch
from companion.history.sqlite_pages import MAGIC
from companion.history.summary import Summary, key_of
from companion.history.taking_back import Journal
from companion.home import Home
from companion.home.files import about, decode, discard, save_bytes
from companion.home.shelf import Shelf
from scoring import limits
from scoring.players import Players
from scoring.text import Refusal, plural, printable, some_of

_ZIP = b"PK\x03\x04"
_RECORD_HEADER = re.compile(r"(?:^|\r)[^\S\r\n]*(?:game|players)[^\S\r\n]*:", re.IGNORECASE | re.MULTILINE)


def read_file(path: Path, home: Home, inquiry: Inquiry) -> Batch | Sheet:
    """A spreadsheet is only found, since how to read it may have to be asked."""
    with path.open("rb") as file:
        start = file.peek(len(MAGIC))
        if start.startswith((MAGIC, _ZIP)):  # what we wrote ourselves must come back, however large
            _check_size(path, backup.MOST_BYTES)
        if start.startswith(MAGIC):
            return backup.read_history(file, Path(f"{path}-wal"))
        if start.startswith(_ZIP) and (batch := _read_zip(path, home)):
            return batch
        if start.startswith((_ZIP, workbook.OLD_EXCEL)):
            _check_size(path, limits.IMPORT_BYTES)
            return sheet_in_workbook(workbook.read_workbook(path), inquiry)
        text = decode(file.read(limits.IMPORT_BYTES + 1), limits.IMPORT_BYTES)
    return _read_text(text, home, cast(Order, inquiry.answers["dates"]) or None)


def _check_size(path: Path, most: int) -> None:
    if path.stat().st_size > most:
        raise Refusal("limit", f"such a file can have {most:,} bytes at most")


def _read_zip(path: Path, home: Home) -> Batch | None:
    """None for a workbook."""
    try:
        with zipfile.ZipFile(path) as archive:
            # The other ways of packing unpack without bound.
            if any(
                each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                for each in archive.infolist()
            ):
                raise Refusal("malformed", "this zip file is packed in an unusual way: pack it anew")
            if not workbook.is_workbook(archive):
                return backup.read_archive(archive, home)
            workbook.check_unpacked(archive)
            return None
    except (EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error):
        raise Refusal("malformed", "this zip file is cut short or damaged") from None


def _read_text(text: str, home: Home, order: Order | None) -> Batch | Sheet:
    start = text.lstrip()[:200]
    if not start:
        raise Refusal("unknown-file", "this file is empty", 1)
    if re.match(r'\{\s*("|\}|$)|\[\s*[\[\]{"]', start):
        return read_bgstats(text, order)
    if re.match(r"<(\?xml|!|plays?\b)", start):
        return read_bgg(text)
    # A comment in a spreadsheet may have a line that looks like a record's, but only below the headings.
    header = _RECORD_HEADER.search(text, 0, limits.FILE_BYTES)
    if sheet := sheet_in_text(text, header.start() if header else None):
        return sheet
    if header:
        return read_match_record(text, home)
    raise Refusal(
        "header",
        "this is no record (it has no 'game:' line), no spreadsheet of plays (it has no row of headings with"
        " plays below it), no BG Stats or BoardGameGeek file, and no backup",
        1,
    )


Progress = Callable[[int, int], None]  # told how many plays are done, of how many
_PLAYS_A_STEP = 100


@dataclass
class Report:
    kind: str = ""
    merged: list[Merged] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # one for each doubtful play
    notes: list[str] = field(default_factory=list)
    updates: list[str] = field(default_factory=list)  # one for each updated play

    @property
    def counts(self) -> dict[str, int]:
        fates = [each.fate for each in self.merged]
        return {fate: fates.count(fate) for fate in ("added", "updated", "skipped")} | {
            "doubtful": len(self.doubts)
        }

    def lines(self, file: Path, most: int | None = None) -> list[str]:
        remarks = [*self.notes, *(f"Doubtful: {doubt}" for doubt in self.doubts)]
        remarks += [f"Updated: {update}" for update in self.updates]
        if most and len(remarks) > most:
            remarks[most:] = [f"… and {len(remarks) - most} more; --json lists them all"]
        heading = printable(f"{file}: {plural(len(self.merged), 'play')} from {self.kind}")
        return [heading, *(f"  {remark}" for remark in remarks)]

    def __str__(self) -> str:
        return ", ".join(
            f"{count} {what}" for what, count in self.counts.items() if count or what != "updated"
        )


class Importer:
    """All that one importer takes is one import, and is taken back together."""

    def __init__(self, home: Home, database: Database) -> None:
        self._home, self._database, self._known = home, database, KnownPlays()
        self._journal = Journal(home)

    def review(self, path: Path, answers: Answers) -> Reading | None:
        """How a spreadsheet would be read, and what is left to ask. None for any other file."""
        found = self._read(path, answers, remember=False)
        return found if isinstance(found, Reading) else None

    def _read(self, path: Path, answers: Answers, remember: bool) -> Batch | Reading:
        with about(path):
            inquiry = Inquiry(answers)
            try:
                if isinstance(found := read_file(path, self._home, inquiry), Batch):
                    return found
                remembered = Remembered.load(self._home)
                # A sheet with no headings has nothing to be known by but its name.
                headings = found.headings if found.has_headings else [path.name, *found.headings]
                file = f"{path.name} {answers['sheet']}"
                earlier = Answers() if answers.afresh else remembered.recall(headings, file)
                inquiry.answers = answers.over(earlier)
                inquiry.recalled = Answers(tuple(x for x in inquiry.answers.given if x not in answers.given))
                if inquiry.recalled.given:
                    inquiry.notes.append(
                        f"Your earlier answers hold: {inquiry.recalled}. To change them, add --ask."
                    )
                reading = read_sheet(found, inquiry, self._scorings, self._players)
            except MemoryError:
                raise Refusal("limit", "this file is too large for the memory that is free") from None
        if remember and not reading.questions and not self._database.rehearsal:
            remembered.save_with(self._home, headings, file, inquiry.answers)
        return reading

    def _plays(self) -> list[Summary]:
        """The history is read again only if it has changed."""

        def read(db: Connection) -> list[Summary]:
            self._known.read(db)
            self._known.committed(history_state(db))
            return list(self._known)

        return self._database.read(read)

    def _players(self) -> set[str]:
        return {key_of(name) for play in self._plays() for name in play.players}

    def _scorings(self) -> dict[str, bool | None]:
        """By how each title has been played here, or else by the games on the shelf that the lowest wins."""
        known: dict[str, bool | None] = {}
        for play in self._plays():
            was_assumed = play.source == SPREADSHEET and not play.file
            if len(set(play.totals) - {None}) > 1 and play.counted and not was_assumed:
                title = key_of(play.title)
                known[title] = (
                    play.highest_wins if known.get(title, play.highest_wins) == play.highest_wins else None
                )
        for game in Shelf(self._home).playable():
            if not game(Players(map(str, range(game.player_counts[0])))).highest_wins:
                known.setdefault(key_of(game.title), False)
        return known

    def take(
        self,
        path: Path,
        answers: Answers | None = None,
        progress: Progress = lambda *_: None,
        remember: bool = False,
    ) -> Report:
        """A spreadsheet that leaves a question is refused, with the code `unsure`."""
        found = self._read(path, answers or Answers(), remember)
        with about(path):
            batch = found.batch() if isinstance(found, Reading) else found
        name = printable(path.name)
        for arrival in batch.arrivals if not batch.is_backup else ():
            if (play := arrival.packed.summary).source:
                arrival.packed = PackedMatch(replace(play, file=name), [], arrival.packed.parts)
        rehearsal = self._database.rehearsal
        with ExitStack() as locks, ExitStack() as undo:

            def store(db: Connection) -> tuple[Report, object]:
                locks.close()  # this may be a second try
                merger = Merger(db, self._known, None if rehearsal else self._database.path, locks)
                give_stored_ids(batch.arrivals, self._known)
                report = _merge(batch, merger, progress)
                for file, content in batch.files.items():
                    if not rehearsal:
                        undo.callback(discard, file)
                        save_bytes(file, content)
                if not rehearsal and (entry := self._journal.note(path, report.merged, batch.files)):
                    undo.callback(discard, entry)
                return report, history_state(db)

            report, state = self._database.write(store)
            undo.pop_all()
        self._known.committed(state)
        return report


def _merge(batch: Batch, merger: Merger, progress: Progress) -> Report:
    report = Report(batch.kind, notes=[printable(note) for note in batch.notes])
    if batch.files:
        report.notes.append(f"It brings {plural(len(batch.files), 'file')} of decks, games and settings.")
    merger.expect([arrival.packed.summary for arrival in batch.arrivals], batch.is_backup)
    for done, arrival in enumerate(batch.arrivals, 1):
        merged = merger.merge(arrival.packed, arrival.id_is_content)
        report.merged.append(merged)
        doubts = [] if merged.fate == "skipped" else [*arrival.doubts]
        if merged.doubt:
            doubts.append(merged.doubt)
        if doubts or merged.change:
            play = arrival.packed.summary
            which = f"match {merged.number}, {play.title} of {play.day}"
            report.doubts += [printable(f"{which}: {'; '.join(doubts)}")] if doubts else []
            report.updates += [printable(f"{which}: {merged.change}")] if merged.change else []
        if done % _PLAYS_A_STEP == 0 or done == len(batch.arrivals):
            progress(done, len(batch.arrivals))
    if batch.kind == SPREADSHEET and (gone := [str(play.number) for play in merger.left_behind()]):
        report.notes.append(
            f"An earlier import of this file had plays that it now lacks. They stay: match {some_of(gone)}."
        )
    return report
