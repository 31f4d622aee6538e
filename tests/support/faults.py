"""A disk that fails at the last moment."""

import sqlite3
from functools import partial
from unittest.mock import patch


def failing_commits(cause, from_plays=0):
    """While it lasts, SQLite takes every change but fails to commit once it holds so many plays."""

    class Failing(sqlite3.Connection):
        def __enter__(self):
            self.changes_before = self.total_changes
            return super().__enter__()

        def __exit__(self, *fault):
            has_changed = self.total_changes > self.changes_before
            if has_changed and self.execute("SELECT count(*) FROM plays").fetchone()[0] >= from_plays:
                self.rollback()
                raise sqlite3.OperationalError(cause)
            return super().__exit__(*fault)

    return patch("sqlite3.connect", partial(sqlite3.connect, factory=Failing))
