"""Listing, loading and deleting stored plays, and renaming players."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from sqlite3 import Connection
from typing import Self

from companion.history import rows
from companion.history.connections import MatchLock
from companion.history.database import Database
from companion.history.matches import PastPlay, StoredMatch
from companion.history.packing import unpack
from companion.history.summary import Seat, Summary, key_of, known_player, player_names
from companion.home import Home
from companion.home.seating import SavedTable
from scoring.players import checked_name
from scoring.text import Refusal, fold, printable, quoted, tidy

# A listing also checks the newest matches' moves, as many as take no noticeable time.
_MATCHES_CHECKED, _ENTRIES_CHECKED = 200, 5_000


class Store:
    """A `reference` is a play's number or id. With none, it is the one played last."""

    def __init__(self, home: Home, warn: Callable[[str], None], rehearsal: bool = False) -> None:
        self.database = Database(home.database, warn, rehearsal)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def latest(self, unfinished: bool = False) -> Summary | None:
        """The match that was played last, of those that can be played here."""
        states = "('open')" if unfinished else "('open', 'finished')"
        clause = f"WHERE state IN {states} ORDER BY touched DESC, number DESC LIMIT 1"
        return next(iter(self.database.read(lambda db: rows.summaries(db, clause))), None)

    def history(self) -> list[Summary]:
        """Every play, the newest first."""
        return self.database.read(_history)

    def players(self) -> list[str]:
        return player_names(self.history())

    def check(self) -> list[Summary]:
        """As `history`, having read every row, so that whatever is damaged is found and salvaged."""

        self.database.read(rows.check_all)
        return self.history()

    def find(self, reference: str | None = None) -> Summary:
        return self.database.read(lambda db: _find(db, reference))

    def view(self, reference: str | None = None) -> PastPlay:
        """Any play, to look at."""

        return unpack(self.database.read(lambda db: rows.read_packed(db, _find(db, reference))))

    def load(self, reference: str | None = None) -> StoredMatch:
        """A match with its game and its moves. A play that has only a result is refused."""
        return self.view(reference).with_moves()

    def delete(self, match_id: str) -> None:
        def delete_if_there(db: Connection) -> None:
            if summary := rows.by_id(db, match_id):
                rows.delete(db, summary.number)

        lock = MatchLock(self.database.path, match_id)
        try:
            self.database.write(delete_if_there)
        finally:
            lock.release()

    def rename(
        self, old: str, new: str, merge: bool = False, also: Callable[[], None] = lambda: None
    ) -> None:
        """`also` runs inside the transaction: if it refuses, nobody is renamed."""
        player, name = key_of(known_player(self.history(), old)), checked_name(new)

        def renamed(seat: Seat, play: Summary) -> Seat:
            is_meant = not seat.anonymous and key_of(seat.name) in (player, key_of(name))
            if not is_meant or seat.name == name:
                return seat
            return replace(seat, name=name, imported_as=seat.imported_as or (seat.name if play.file else ""))

        def rename_or_merge(db: Connection) -> None:
            plays = rows.all_summaries(db)
            if key_of(name) != player:
                _check_merge(plays, player, name, merge)
            for play in plays:
                if (seats := tuple(renamed(seat, play) for seat in play.seats)) != play.seats:
                    rows.update_summary(db, replace(play, seats=seats))
            also()

        self.database.write(rename_or_merge)


def _history(db: Connection) -> list[Summary]:
    plays = sorted(rows.all_summaries(db), key=attrgetter("started"))[::-1]
    entries = 0
    for summary in plays[:_MATCHES_CHECKED]:
        entries += summary.entries
        if entries > _ENTRIES_CHECKED:
            break
        rows.read_packed(db, summary)
    return plays


def _find(db: Connection, reference: str | None) -> Summary:
    if reference is None:
        found = next(iter(rows.summaries(db, "ORDER BY touched DESC, number DESC LIMIT 1")), None)
    else:
        reference = printable(tidy(reference))
        is_number = reference.isascii() and reference.isdecimal() and len(reference) < 10
        found = (rows.by_number(db, int(reference)) if is_number else None) or rows.by_id(db, reference)
    if found is None:
        which = "yet" if reference is None else f"{quoted(reference)}; 'companion history' lists them"
        raise Refusal("no-match", f"There is no stored match {which}")
    return found


def _check_merge(plays: list[Summary], player: str, name: str, allowed: bool) -> None:
    tables = [{key_of(seat.name) for seat in play.seats} for play in plays]
    theirs = [table for table in tables if key_of(name) in table]
    if any(player in table for table in theirs):
        raise Refusal("bad-name", f"{quoted(name)} is someone else: the two have played in one match")
    if theirs and not allowed:
        raise Refusal("name-taken", f"{quoted(name)} has a history already; --merge makes the two one player")


def rename_player(home: Home, store: Store, old: str, new: str, merge: bool) -> None:
    table = SavedTable.load(home)
    seated = tuple(tidy(new) if fold(name) == fold(old) else name for name in table.last_players)
    if seated == table.last_players:
        store.rename(old, new, merge)
        return
    renamed = replace(table, last_players=seated)
    try:
        store.rename(old, new, merge, also=lambda: renamed.save(home))
    except Refusal:
        with suppress(Refusal):
            if SavedTable.load(home) != table:  # it was saved, and then the history's commit failed
                table.save(home)
        raise
