"""The application: it owns the live table, from one match to the next, whichever front ends are attached."""

import os
from typing import TYPE_CHECKING

from companion import opening
from companion.home import Home
from companion.seating import SavedTable, Seating
from companion.store.store import Store
from companion.store.stored_match import StoredMatch
from companion.table.live import LiveTable
from companion.table.options import Options
from scoring.refusal import Refusal

if TYPE_CHECKING:
    from companion.web.server import PhoneServer


class Application:
    """A match that cannot be opened leaves the one that is running as it was."""

    def __init__(
        self, home: Home, options: Options, seating: Seating | None = None, listen: str | None = None
    ) -> None:
        """`seating` is from the command line: it serves the first match and its rematches."""
        self.phones: PhoneServer | None = None
        self._listen = listen or os.environ.get("COMPANION_LISTEN") or None
        self.home = home
        self.table: LiveTable | None = None
        self._options, self._given_seating = options, seating
        self._stored: StoredMatch | None = None
        self.warnings: list[str] = []  # about saving, from the tables that are closed

    def open(self, stored: StoredMatch) -> LiveTable:
        """The table is not started yet, so that its first subscribers miss nothing."""
        if self._stored and self._stored.places != stored.places:
            self._given_seating = None
        seating = self._given_seating or SavedTable.load(self.home).seating(stored.places)
        table = LiveTable(self.home, stored, seating, self._options)
        if not stored.match.finished:
            opening.remember_players(self.home, stored)
        self._stop()
        self.table, self._stored = table, stored
        if self.phones:
            self.phones.follow(table)
        return table

    def reopen(self, store: Store, reference: str | None) -> LiveTable:
        return self.open(opening.reopen(self.home, store, reference))

    def rematch(self, last: StoredMatch | None = None) -> LiveTable:
        """By default, of the match that is open."""
        if (last := last or self._stored) is None:
            raise Refusal("no-match", "There is no match to play again")
        if last.match.game.players.left:
            self._given_seating = None  # it is by the seats as they were
        return self.open(opening.rematch(self.home, last))

    def close(self) -> None:
        """Closes the match. The phones stay, for the next."""
        self._given_seating = None
        self._stop()
        if self.phones:
            self.phones.follow(None)

    def start_phones(self) -> "PhoneServer":
        if self.phones is None:
            from companion.web.addresses import Listen
            from companion.web.server import PhoneServer

            self.phones = PhoneServer(self.home, Listen.parse(self._listen))
            self.phones.follow(self.table)
        return self.phones

    def stop_phones(self) -> None:
        if self.phones:
            self.phones.stop()
        self.phones = None

    def _stop(self) -> None:
        if self.table:
            self.table.stop()
            self.warnings += self.table.warnings
        self.table = None
