"""The commands that change the history: deleting and renaming."""

import sys
from typing import Annotated

from typer import Argument, Option

from companion.cli.common import warn
from companion.home import Home
from companion.renaming import rename_player
from companion.store.store import Store
from scoring.refusal import Refusal, printable


def delete(
    match: Annotated[str, Argument(help="Its number or id.")],
    yes: Annotated[bool, Option("--yes", help="Do not ask.")] = False,
) -> None:
    """Delete a stored match, after asking."""
    with Store(Home.find(), warn) as store:
        play = store.find(match)
        what = printable(play.description)
        if not yes:
            print(f"Delete {what} for good? [y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise Refusal("cancelled", "Nothing was deleted.")
        store.delete(play.id)
    print(f"Deleted {what}.")


def rename(
    old: str,
    new: str,
    merge: Annotated[bool, Option("--merge", help="If NEW is a player already, make the two one.")] = False,
) -> None:
    """Rename a player in every match."""
    home = Home.find()
    with Store(home, warn) as store:
        rename_player(home, store, old, new, merge)
    print("Renamed in every match.")
