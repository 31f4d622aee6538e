"""What an import must know of the stored plays."""

from sqlite3 import Connection

from companion.store import rows
from companion.store.summary import Summary, key_of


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

    def with_id(self, play_id: str) -> Summary | None:
        return self._by_id.get(play_id)

    def like(self, play: Summary) -> Summary | None:
        return self._by_look.get(_look(play)) if any(play.totals) else None


def history_state(db: Connection) -> object:
    """It differs after any change, by this connection or by another."""
    return db, db.total_changes, db.execute("PRAGMA data_version").fetchone()


def _look(play: Summary) -> tuple[object, ...]:
    return key_of(play.title), play.day, frozenset((key_of(seat.name), seat.total) for seat in play.seats)
