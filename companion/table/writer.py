"""Committing a running match before it is shown, and keeping it going when the disk will not have it."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from sqlite3 import Connection

from companion.decks.deck import Deck
from companion.decks.store import DeckStore
from companion.history import rows
from companion.history.connections import MatchLock
from companion.history.database import LOCK_WAIT, Database, Unavailable
from companion.history.matches import StoredMatch, Waiting
from companion.history.packing import write_deck, write_description, write_match, write_races, write_waiting
from companion.home import Home
from companion.home.files import path_in_line, write_new
from companion.home.shelf import installed_game
from companion.table.events import Moved
from scoring.cards import Card
from scoring.match.commands import read_move
from scoring.match.log import Played
from scoring.match.match import Match
from scoring.pad import Pad
from scoring.text import Refusal

# A move waits no longer than another companion's commit takes, so a locked history cannot stall a race.
_LOCK_WAIT_IN_PLAY = 0.025


class Journal:
    """`fault` says why the match is not on disk. Every commit tries again, with all that is missing.

    A new match is first written when something is entered in it, so an unplayed one leaves no trace.
    """

    def __init__(self, home: Home, stored: StoredMatch, warn: Callable[[str], None]) -> None:
        self.fault: str | None = None
        self._stored = stored
        self._warn = warn
        self._database = Database(home.database, warn)
        self._stored_deck, self._stored_waiting = stored.deck, stored.waiting
        self._stored_description = (stored.location, stored.note)
        self._is_due = stored.stored_entries > 0
        self._lock = MatchLock(home.database, stored.id)
        try:
            self._check_unchanged()
            self._commit(stored.pad(), LOCK_WAIT)
        except Refusal:
            self._lock.release()
            raise

    def _check_unchanged(self) -> None:
        """The match was loaded before it was locked, and what came in between must not be written over."""
        if self._is_due and not self._stored.match.outdated:
            with suppress(Unavailable):
                now = self._database.read(lambda db: rows.by_id(db, self._stored.id))
                if now and now.entries > self._stored.stored_entries:
                    raise Refusal("in-use", "That match has just had another entry: open it again")

    def commit(self, pad: Pad) -> bool:
        return self._commit(pad, 0 if self.fault else _LOCK_WAIT_IN_PLAY)

    def _commit(self, pad: Pad, lock_wait: float, closing: bool = False) -> bool:
        stored, description = self._stored, (self._stored.location, self._stored.note)
        self._is_due = self._is_due or stored.is_played

        def write(db: Connection) -> None:
            if not self._is_due:  # the table still learns at once if the history cannot be written
                return
            number = write_match(db, stored, pad)
            if stored.deck is not self._stored_deck:
                write_deck(db, number, stored)
            if stored.waiting != self._stored_waiting:
                write_waiting(db, number, stored)
            if description != self._stored_description:
                write_description(db, number, stored)
            if closing:
                write_races(db, number, stored.match)

        try:
            self._database.write(write, lock_wait)
        except Unavailable as fault:
            if self.fault is None and not closing:
                self._warn(f"Not saved: {fault.message}. Play on, and keep a copy with 'save: FILE'.")
            self.fault = fault.message
            return False
        stored.stored_entries = len(stored.match.log.entries) if self._is_due else 0
        self._stored_description = description
        self._stored_deck, self._stored_waiting, self.fault = stored.deck, stored.waiting, None
        return True

    def close(self) -> None:
        stored = self._stored
        self._commit(stored.pad(), LOCK_WAIT, closing=True)
        if self._is_due and stored.stored_entries < len(stored.match.log.entries):
            self._rescue()
        self._database.close()
        self._lock.release()

    def _rescue(self) -> None:
        record = self._stored.record()
        with suppress(OSError, Refusal):
            path = Path(tempfile.mkdtemp(prefix="companion-")) / "unsaved.match"
            write_new(path, record)
            self._warn(f"The match is not in the history. It is in {path}: 'companion import' stores it.")
            return
        self._warn(f"The match could not be saved anywhere. Copy its record:\n{record}")


def begin_match(home: Home, match: Match, deck: Deck, places: tuple[int, ...]) -> StoredMatch:
    """A new match starts with what its deck remembers."""
    for line in _remembering_deck(DeckStore(home), deck).lasting:
        with suppress(Refusal):
            match.play([read_move(match.game, line)], given=True)
    for move in match.game.deck_moves(deck.cards):
        if move not in match.public_moves():
            match.play([move], given=True)
    return StoredMatch(match, deck, places)


def _remembering_deck(deck_store: DeckStore, deck: Deck) -> Deck:
    """A deck file is not ours to write to, so a stored deck remembers for it.

    That is the game's own, unless the file says things itself, which another box's memory might contradict.
    """
    if deck.name or deck.is_for_game_files:
        return deck
    facts = installed_game(deck.game).deck_moves(deck.cards)
    own = f"file-{hashlib.sha256(repr(facts).encode()).hexdigest()[:8]}" if facts else deck.game
    return deck_store.named(deck.game, own)


class MatchWriter:
    def __init__(self, home: Home, stored: StoredMatch, warn: Callable[[str], None]) -> None:
        self.stored = stored
        self.pad = stored.pad()
        self._warn = warn
        self._deck_store = DeckStore(home, warn)
        self._journal = Journal(home, stored, warn)
        self._lasting = self._lasting_lines()
        self._is_gathering = self._is_behind = False
        self._seen_entries = len(stored.match.log.entries)

    @property
    def unsaved(self) -> str | None:
        return self._journal.fault

    def commit(self, line: int | None, said: str) -> Moved:
        self.pad = self.stored.pad()
        self._is_behind = self._is_gathering
        saved = self._is_gathering or self._journal.commit(self.pad)
        entries = self.stored.match.log.entries
        if any(not isinstance(e, Played) or e.move.lasting for e in entries[self._seen_entries :]):
            self._remember()
        self._seen_entries = len(entries)
        return Moved(self.pad, line, saved, said)

    @contextmanager
    def in_one_commit(self) -> Iterator[None]:
        """Nothing that happens inside may be shown before it ends, and only then does `unsaved` tell."""
        self._is_gathering = True
        try:
            yield
        finally:
            self._is_gathering = False
        if self._is_behind:
            self._is_behind = False
            self._journal.commit(self.pad)

    def keep_waiting(self, waiting: Waiting) -> None:
        if waiting != self.stored.waiting:
            self.stored.waiting = waiting
            self._is_behind = self._is_gathering
            if not self._is_gathering:
                self._journal.commit(self.pad)

    def describe(self, location: str, note: str) -> None:
        self.stored.describe(location, note)
        self._journal.commit(self.pad)

    def enrol(self, card: Card, replacing: str | None) -> None:
        deck = self.stored.deck
        self.change_deck((deck.without(replacing) if replacing else deck).with_card(card))

    def change_deck(self, deck: Deck) -> None:
        before, self.stored.deck = self.stored.deck, deck
        self._journal.commit(self.pad)
        if deck.name:
            self._store_change(before, deck)

    def save_copy(self, path: str) -> str:
        if not path:
            raise Refusal("syntax", "write it like this: save: FILE")
        write_new(path_in_line(path), self.stored.record())
        return f"Saved a copy as {path}"

    def close(self) -> None:
        self._journal.close()

    def _lasting_lines(self) -> tuple[str, ...]:
        match = self.stored.match
        if not any(move.lasting for move in match.game.moves):
            return ()
        known = match.game.deck_moves(self.stored.deck.cards)
        moves = (step.move for step in match.steps if step.move.lasting and step.move not in known)
        lines = [str(move.write(match.game.players)) for move in moves]
        return tuple(reversed(dict.fromkeys(reversed(lines))))  # of equal lines, the last is in force

    def _remember(self) -> None:
        if (lines := self._lasting_lines()) != self._lasting:
            self.stored.deck = replace(self.stored.deck, lasting=lines)
            deck = _remembering_deck(self._deck_store, self.stored.deck)
            self._store_change(replace(deck, lasting=self._lasting), replace(deck, lasting=lines))
            self._lasting = lines

    def _store_change(self, before: Deck, after: Deck) -> None:
        try:
            self._deck_store.save_change(before, after)
        except Refusal as refusal:
            self._warn(f"The deck is changed for this match only. {refusal.message}")
