"""The commands that look back: history, statistics, deleting and renaming."""

import json
import shutil
import sys
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from companion.cli.common import AsJson, print_json, warn
from companion.exports.text import pad_text
from companion.home import Home
from companion.opening import rename_player
from companion.store.sitting import Sitting
from companion.store.statistics import statistics
from companion.store.store import Store
from scoring.games import find_game
from scoring.refusal import Refusal

OfGame = Annotated[str | None, Option("--game", metavar="GAME", help="Only this game.")]
OfPlayer = Annotated[str | None, Option("--player", metavar="NAME", help="Only this player.")]


def history(
    match: Annotated[str | None, Argument(help="Show this match's pad and plot.")] = None,
    game: OfGame = None,
    player: OfPlayer = None,
    limit: Annotated[int | None, Option(min=1, max=10**9, help="Only the newest so many.")] = None,
    as_json: AsJson = False,
) -> None:
    """List past matches, the newest first, or show one."""
    with Store(Home.find(), warn) as store:
        if match is not None:
            _show(store.load(match), as_json)
            return
        matches = store.history(game and find_game(game).name, player, limit or -1)
    if as_json:
        print_json(
            [
                {**vars(match), "rules": json.loads(match.rules), "started": match.started.isoformat()}
                for match in matches
            ]
        )
        return
    from companion.exports.listings import history_line

    print("\n".join(map(history_line, matches)) or "No match is stored yet.")


def _show(sitting: Sitting, as_json: bool) -> None:
    if as_json:
        print_json(
            {**sitting.pad().as_json(), "progress": sitting.progress(), "moves": sitting.match.listing()}
        )
        return
    from companion.dashboard.pad_drawing import plot_rows
    from companion.dashboard.seats import SEATS

    plot = plot_rows(sitting.progress(), min(80, shutil.get_terminal_size().columns), 12, dark=True)
    legend = "  ".join(
        f"{look.symbol} {name}" for look, name in zip(SEATS, sitting.match.game.players, strict=False)
    )
    print(
        "\n".join(
            [pad_text(sitting.pad()), "", *(row.plain.rstrip() for row in plot), legend if plot else ""]
        ).rstrip()
    )
    if sitting.match.outdated:
        warn(f"This match is read-only: {sitting.match.outdated}")


def stats(game: OfGame = None, player: OfPlayer = None, as_json: AsJson = False) -> None:
    """Wins, best scores, races and head-to-head, by player and game."""
    with Store(Home.find(), warn) as store:
        found = statistics(store, game and find_game(game).name, player)
    if as_json:
        print_json(asdict(found))
        return
    from companion.exports.listings import statistics_lines

    print("\n".join(statistics_lines(found)))


def delete(
    match: Annotated[str, Argument(help="Its number or id.")],
    yes: Annotated[bool, Option("--yes", help="Do not ask.")] = False,
) -> None:
    """Delete a stored match, after asking."""
    with Store(Home.find(), warn) as store:
        sitting = store.load(match)
        game = sitting.match.game
        what = f"{game.title} of {sitting.started.astimezone():%Y-%m-%d} with {', '.join(game.players)}"
        if not yes:
            print(f"Delete {what} for good? [y/N] ", end="", flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise Refusal("cancelled", "Nothing was deleted.")
        store.delete(sitting.id)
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
