"""Renaming a player in the history and at the saved table, in both or in neither."""

from contextlib import suppress
from dataclasses import replace

from companion.home import Home
from companion.seating import SavedTable
from companion.store.store import Store
from scoring.refusal import Refusal
from scoring.words import fold, tidy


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
