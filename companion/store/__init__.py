"""The history of matches, in SQLite."""
