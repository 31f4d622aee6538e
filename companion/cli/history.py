"""The commands that look back: history and statistics."""

import shutil
from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from companion.cli.common import AsJson, print_json, warn
from companion.exports.listings import history_line, statistics_lines
from companion.home import Home
from companion.store.catalogue import Catalogue, Summary
from companion.store.statistics import statistics
from scoring.games import game_name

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
    if match is not None:
        _show(match, as_json)
        return
    with Catalogue(Home.find(), warn) as store:
        matches = store.history(game and game_name(game), player, limit or -1)
    if as_json:
        print_json(list(map(_summary_json, matches)))
    else:
        print("\n".join(map(history_line, matches)) or "No match is stored yet.")


def _summary_json(match: Summary) -> dict[str, object]:
    facts = {key: value for key, value in match._asdict().items() if key != "won"}
    return facts | {"started": match.started.isoformat(), "winners": match.winners}


def _show(reference: str, as_json: bool) -> None:
    from companion.dashboard.pad_drawing import plot_rows
    from companion.dashboard.seats import SEATS
    from companion.exports.text import pad_text
    from companion.store.store import Store

    with Store(Home.find(), warn) as store:
        stored = store.load(reference)
    if as_json:
        print_json({**stored.pad().as_json(), "progress": stored.progress(), "moves": stored.match.listing()})
        return
    plot = plot_rows(stored.progress(), min(80, shutil.get_terminal_size().columns), 12, dark=True)
    legend = "  ".join(
        f"{look.symbol} {name}" for look, name in zip(SEATS, stored.match.game.players, strict=False)
    )
    print(
        "\n".join(
            [pad_text(stored.pad()), "", *(row.plain.rstrip() for row in plot), legend if plot else ""]
        ).rstrip()
    )
    if stored.match.outdated:
        warn(f"This match is read-only: {stored.match.outdated}")


def stats(game: OfGame = None, player: OfPlayer = None, as_json: AsJson = False) -> None:
    """Wins, best scores, races and head-to-head, by player and game."""
    with Catalogue(Home.find(), warn) as store:
        found = statistics(store, game and game_name(game), player)
    if as_json:
        print_json(asdict(found))
        return
    print("\n".join(statistics_lines(found)))
