"""A disk that fails at the last moment."""

import sqlite3
from functools import partial
from unittest.mock import patch


def failing_commits(cause):
    """While it lasts, SQLite takes every change and then fails to commit it."""

    class Failing(sqlite3.Connection):
        def __enter__(self):
            self.changes_before = self.total_changes
            return super().__enter__()

        def __exit__(self, *fault):
            if self.total_changes > self.changes_before:
                self.rollback()
                raise sqlite3.OperationalError(cause)
            return super().__exit__(*fault)

    return patch("sqlite3.connect", partial(sqlite3.connect, factory=Failing))
