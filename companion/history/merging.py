"""Adding a play to a history that may have it already, in the same or in another state."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from sqlite3 import Connection
from typing import Literal

from companion.history import rows
from companion.history.connections import MatchLock
from companion.history.formats.text import seats_text
from companion.history.packing import unpack
from companion.history.rows import DECK, PackedMatch
from companion.history.summary import Seat, Summary, key_of, microseconds
from scoring.match.log import Played
from scoring.match.match import Match
from scoring.moves import Move
from scoring.text import listed


class KnownPlays:
    """The stored plays by id and by look. Kept from file to file, or a folder of files would take ages."""

    def __init__(self) -> None:
        self._by_id: dict[str, Summary] = {}
        self._by_look: dict[object, Summary] = {}
        self._in_step_with: object = None

    def read(self, db: Connection) -> None:
        if self._in_step_with != history_state(db):
            self._by_id, self._by_look = {}, {}
            for play in rows.all_summaries(db):
                self.add(play)
        self._in_step_with = None

    def committed(self, state: object) -> None:
        """All that was added is stored, and `state` is the history's as its transaction ended."""
        self._in_step_with = state

    def add(self, play: Summary) -> None:
        self._by_id[play.id] = play
        if play.alias:
            self._by_id.setdefault(play.alias, play)
        if any(play.totals):
            self._by_look.setdefault(_look(play), play)

    def forget(self, play: Summary) -> None:
        self._by_id.pop(play.id, None)
        if self._by_look.get(_look(play)) is play:
            del self._by_look[_look(play)]

    def __iter__(self) -> Iterator[Summary]:
        return (play for key, play in self._by_id.items() if key == play.id)

    def with_id(self, play_id: str) -> Summary | None:
        return self._by_id.get(play_id)

    def like(self, play: Summary) -> Summary | None:
        return self._by_look.get(_look(play)) if any(play.totals) else None


def history_state(db: Connection) -> object:
    """It differs after any change, by this connection or by another."""
    return db, db.total_changes, db.execute("PRAGMA data_version").fetchone()


def _look(play: Summary) -> tuple[object, ...]:
    return key_of(play.title), play.day, frozenset((key_of(seat.name), seat.total) for seat in play.seats)


_HOUR, _DAY = 3_600_000_000, 86_400_000_000  # in microseconds
Relation = Literal["contained", "further", "conflict"]


@dataclass(frozen=True)
class Merged:
    fate: Literal["added", "updated", "skipped"]
    number: int
    doubt: str = ""
    change: str = ""  # what an update changed
    before: PackedMatch | None = None  # as it was until then
    after: Summary | None = None  # as it was stored


class Merger:
    """Serves one transaction. It takes a lock, in `locks`, on each match that it updates."""

    def __init__(self, db: Connection, known: KnownPlays, database: Path | None, locks: ExitStack) -> None:
        self._db, self._known, self._database, self._locks = db, known, database, locks
        db.execute("PRAGMA cache_size = -200000")  # up to 200 MB, so that a large import does not spill
        known.read(db)
        self._next_number = rows.next_number(db)
        self._is_backup = self._is_the_same_file = False
        self._gone: dict[object, list[Summary]] = defaultdict(list)
        self._nearly_gone: dict[object, Summary] = {}
        self._gone_as_called_today: dict[object, list[Summary]] = defaultdict(list)
        self._first_number = self._next_number
        self._now = microseconds(datetime.now(UTC))

    def expect(self, plays: list[Summary], is_backup: bool) -> None:
        """Before a file's plays are merged.

        A play with no id is known by what it says, so an edit makes it another. It is told by this: the
        file's last import had a play of that day, game and players which it now lacks, and others that
        it still has.
        """
        self._is_backup, ids = is_backup, {play.id for play in plays}
        file = plays[0].file if plays and not is_backup else ""
        earlier = [play for play in self._known if play.file == file] if file else []
        self._is_the_same_file = any(play.id in ids for play in earlier)
        for play in earlier:
            if play.id not in ids:
                self._gone[_occasion(play)].append(play)
                if any(seat.imported_as for seat in play.seats):
                    self._gone_as_called_today[_as_called_today(play)].append(play)
                self._nearly_gone |= dict.fromkeys(_but_for_one_thing(play), play)

    def left_behind(self) -> list[Summary]:
        """The plays that this file had at its last import, and has no more."""
        return [play for plays in self._gone.values() for play in plays] if self._is_the_same_file else []

    def merge(self, packed: PackedMatch, id_is_content: bool = False) -> Merged:
        """With `id_is_content`, a known id means that this very thing was imported before."""
        new = packed.summary
        old = self._known.with_id(new.id) or (None if id_is_content else self._known.with_id(new.alias))
        if old is None:
            gone = self._gone.get(_occasion(new), []) if id_is_content and new.source and self._gone else []
            if edited := self._edited(new, gone) if id_is_content and self._gone else None:
                self._gone[_occasion(edited)].remove(edited)
                return self._take_the_edit(edited, packed)
            near = gone[0] if gone else self._nearly(new) if id_is_content else None
            doubt = (
                f"it may be an edit of match {near.number}; both are kept" if near else self._likeness(new)
            )
            if self._is_the_same_file:  # in any other, the old name may be somebody else's
                names = [self._renamed.get(key_of(seat.name), seat.name) for seat in new.seats]
                packed = replace(packed, summary=replace(new, seats=_renamed_seats(new, names)))
            return self._add(packed, doubt)
        if new.source:
            return self._merge_result(old, packed, id_is_content)
        if id_is_content and not old.damage:
            return Merged("skipped", old.number)
        stored = rows.read_packed(self._db, old)
        relation = _relation(stored, packed)
        if relation == "contained":
            return Merged("skipped", old.number)
        if relation == "further":
            return Merged("updated", old.number, "", "it goes further", stored, self._update(stored, packed))
        return self._keep_both(old, packed)

    def _edited(self, new: Summary, gone: list[Summary]) -> Summary | None:
        """Nothing is written over on a guess: a name has followed a renaming, or one slip is mended."""
        renamed = self._gone_as_called_today.get(_as_called_today(new), [])
        while renamed:
            if (play := renamed.pop(0)) in self._gone[_occasion(play)]:
                self._is_the_same_file = True
                return play
        mended = [play for play in gone if _is_one_slip(play, new)] if self._is_the_same_file else []
        return mended[0] if len(mended) == 1 else None

    def _nearly(self, new: Summary) -> Summary | None:
        """A play that this file has lost, and that differs only in its date, its game or its players."""
        keys = _but_for_one_thing(new) if self._nearly_gone else ()
        return next((self._nearly_gone[key] for key in keys if key in self._nearly_gone), None)

    def _merge_result(self, old: Summary, packed: PackedMatch, id_is_content: bool) -> Merged:
        """Only a play's own app, or its own sheet, may change it, and never back to an earlier state."""
        new, skipped = packed.summary, Merged("skipped", old.number)
        if not old.source or old.id != new.id or not _changes(old, new):
            return skipped
        if self._is_backup:
            is_newer = new.edited > old.edited
        elif id_is_content:
            is_newer = old.file == new.file
        else:
            is_newer = not old.edited or new.edited >= old.edited
        if is_newer and old.source == new.source and old.number < self._first_number:
            return self._take_the_edit(old, packed)
        if old.same_outcome(new):
            return skipped
        is_older = 0 < new.edited < old.edited
        how = "is an earlier state of" if is_older else "differs from"
        return replace(skipped, doubt=f"its result {how} match {old.number}, which stays")

    def _take_the_edit(self, old: Summary, packed: PackedMatch) -> Merged:
        new, before = packed.summary, rows.read_packed(self._db, old)
        seats = new.seats if self._is_backup else self._under_todays_names(old, new)
        summary = replace(new, seats=seats, number=old.number, touched=old.touched)
        if old.id != new.id:
            rows.delete(self._db, old.number)
        self._known.forget(old)
        self._write(PackedMatch(summary, packed.log, packed.parts))
        changes = _changes(old, new)
        change = f"it has another {listed(changes)}"
        if _as_called_today(old) == _as_called_today(new) and old.id != new.id:
            change = "its file now has the new name too"
        elif "result" in changes:
            change = f"it was {seats_text(old)}, and is now {seats_text(summary)}"
        return Merged("updated", old.number, "", change, before, summary)

    def _under_todays_names(self, old: Summary, new: Summary) -> tuple[Seat, ...]:
        renamed = self._renamed | {key_of(seat.imported_as or seat.name): seat.name for seat in old.seats}
        names = [renamed.get(key_of(seat.name), seat.name) for seat in new.seats]
        if not old.file and len(old.seats) == len(names):  # an earlier release kept no trace of a renaming
            free = iter([name for name in old.players if name not in names])
            names = [name if name in old.players else next(free, name) for name in names]
        return _renamed_seats(new, names)

    @cached_property
    def _renamed(self) -> dict[str, str]:
        seats = (seat for play in self._known for seat in play.seats)
        return {key_of(seat.imported_as): seat.name for seat in seats if seat.imported_as}

    def _add(self, packed: PackedMatch, doubt: str) -> Merged:
        # An import is not a play: it takes its place among the others by its own date.
        new = packed.summary
        touched = min(self._now, new.touched or microseconds(new.started))
        summary = replace(new, number=self._next_number, touched=touched, entries=len(packed.log))
        self._write(PackedMatch(summary, packed.log, packed.parts))
        self._next_number += 1
        return Merged("added", summary.number, doubt, after=summary)

    def _update(self, stored: PackedMatch, packed: PackedMatch) -> Summary:
        old, new = stored.summary, packed.summary
        if self._database:
            self._locks.callback(MatchLock(self._database, old.id).release)
        seats, parts = new.seats, packed.parts
        if len(old.seats) == len(seats) and not old.damage:
            seats = tuple(
                replace(seat, name=was.name, place=was.place)
                for was, seat in zip(old.seats, seats, strict=True)
            )
        if DECK in stored.parts:  # a record brings none
            parts = parts | {DECK: stored.parts[DECK]}
        summary = replace(
            new,
            seats=seats,
            started=old.started if old.dated == "time" and not old.damage else new.started,
            number=old.number,
            location=new.location or old.location,
            comment=new.comment or old.comment,
            game_path=new.game_path or old.game_path,
            touched=max(old.touched, min(self._now, new.touched)),
            entries=len(packed.log),
        )
        self._write(PackedMatch(summary, packed.log, parts))
        return summary

    def _keep_both(self, old: Summary, packed: PackedMatch) -> Merged:
        """The copy's id comes of its moves, so that importing it again adds nothing."""
        content = "\n".join([old.id, packed.summary.game, *packed.summary.players, *packed.log])
        copy_id = hashlib.sha256(content.encode()).hexdigest()[:32]
        if copy := self._known.with_id(copy_id):
            return Merged("skipped", copy.number)
        doubt = f"it conflicts with match {old.number}, so both are kept; delete the one that is wrong"
        return self._add(replace(packed, summary=replace(packed.summary, id=copy_id)), doubt)

    def _write(self, packed: PackedMatch) -> None:
        rows.write_packed(self._db, packed)
        self._known.add(packed.summary)

    def _likeness(self, new: Summary) -> str:
        """One play can come by two ways, under two ids."""
        twin = self._known.like(new)
        if twin and twin.source != new.source:
            return f"it has the same day, players and scores as match {twin.number}; both are kept"
        return ""


def _renamed_seats(play: Summary, names: list[str]) -> tuple[Seat, ...]:
    """Unless two would then have one name."""
    if len(set(map(key_of, names))) < len(names):
        return play.seats
    return tuple(
        seat if key_of(name) == key_of(seat.name) else replace(seat, name=name, imported_as=seat.name)
        for seat, name in zip(play.seats, names, strict=True)
    )


def names_in_its_file(play: Summary) -> tuple[str, ...]:
    return tuple(key_of(seat.imported_as or seat.name) for seat in play.seats)


def winners_in_its_file(play: Summary) -> frozenset[str]:
    return frozenset(name for name, seat in zip(names_in_its_file(play), play.seats, strict=True) if seat.won)


def _occasion(play: Summary) -> object:
    return key_of(play.title), play.when, frozenset(names_in_its_file(play))


def _but_for_one_thing(play: Summary) -> list[object]:
    title, names, totals = key_of(play.title), frozenset(names_in_its_file(play)), frozenset(play.totals)
    winners = winners_in_its_file(play)
    kept = ((title, names, winners), (play.when, names, winners), (title, play.when))
    return [*((*facts, totals, play.comment) for facts in kept), (title, play.when, winners)]


def _as_called_today(play: Summary) -> object:
    seats = frozenset((key_of(seat.name), seat.total, seat.won) for seat in play.seats)
    return key_of(play.title), play.when, seats, play.comment, play.location


def _is_one_slip(old: Summary, new: Summary) -> bool:
    """One score differs, or two have changed places."""
    before, after = (dict(zip(names_in_its_file(each), each.totals, strict=True)) for each in (old, new))
    changes = [(total, after[name]) for name, total in before.items() if total != after[name]]
    return len(changes) == 1 or (len(changes) == 2 and changes[0] == changes[1][::-1])


def _changes(old: Summary, new: Summary) -> list[str]:
    """What differs between two states of a result, whatever its players have been renamed to."""

    def facts(play: Summary) -> dict[str, object]:
        names = names_in_its_file(play) if old.file else [""] * len(play.seats)
        seats = list(zip(names, play.seats, strict=True))
        return {
            "result": (
                play.finished,
                sorted((name, str(seat.total), seat.won) for name, seat in seats),
                old.file or play.totals,
            ),
            "line-up": sorted((name, seat.rank, seat.team, seat.anonymous) for name, seat in seats),
            "game": key_of(play.title),
            "location": play.location,
            "comment": play.comment,
            "length": play.minutes,
            "way of counting": (play.counted, play.cooperative, play.highest_wins),
        }

    before, after = facts(old), facts(new)
    changes = [what for what in before if before[what] != after[what]]
    # The same file, read in another zone, is out by some hours, and its app's stamp with it.
    shift = microseconds(new.started) - microseconds(old.started)
    is_the_zone = abs(shift) < _DAY - _HOUR and (not old.edited or new.edited - old.edited == shift)
    return changes if not shift or is_the_zone else [*changes, "date"]


def _relation(stored: PackedMatch, incoming: PackedMatch) -> Relation:
    """How a match with moves stands to the stored play that has its id."""
    old, new = stored.summary, incoming.summary
    if old.source:
        return "further" if old.same_outcome(new) or not old.finished else "conflict"
    if new.damage:
        return "contained" if _starts(incoming.log, stored.log) or old.same_outcome(new) else "conflict"
    if old.damage:
        mends = old.same_outcome(new) or (not old.finished and new.touched > old.touched)
        return "further" if mends else "conflict"
    strangers = not {*map(key_of, old.players)} & {*map(key_of, new.players)}
    if (old.game, old.rules) != (new.game, new.rules) or (strangers and old.day != new.day):
        return "conflict"
    if _starts(incoming.log, stored.log) and len(incoming.log) == len(stored.log):
        return "contained"
    if _starts(stored.log, incoming.log):
        return "further"
    ours, theirs = unpack(stored), unpack(incoming)
    if ours.stored is None or theirs.stored is None or ours.read_only or theirs.read_only:
        return "contained" if _starts(incoming.log, stored.log) else "conflict"
    if new.touched and _starts(incoming.log, stored.log):  # a backup has the whole log, undos included
        return "contained"
    return _relation_of_moves(ours.stored.match, theirs.stored.match)


def _relation_of_moves(ours: Match, theirs: Match) -> Relation:
    """A record has only the moves that stand, and none that is still secret."""
    standing, offered = [step.move for step in ours.steps], [step.move for step in theirs.steps]
    if _starts(offered, standing) or _starts(offered, ours.public_moves()):
        return "contained"
    if _starts(standing, offered):
        # If what it adds was played here and taken back, nothing says which of the two came last.
        taken_back = _played(ours, ours.steps[-1].id + 1 if ours.steps else 0)
        return "conflict" if _starts(offered[len(standing) :], taken_back) else "further"
    return "contained" if _starts(offered, _played(ours, 0)) else "conflict"


def _played(match: Match, first: int) -> list[Move]:
    """From this entry on, whether they stand or not."""
    return [entry.move for entry in match.log.entries[first:] if isinstance(entry, Played)]


def _starts(head: list[str] | list[Move], whole: list[str] | list[Move]) -> bool:
    return whole[: len(head)] == head
