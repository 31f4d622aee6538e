"""The commands for past plays: looking at them, changing them, and writing them out."""

import shutil
import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from companion.cli.options import AsJson, print_json, warn
from companion.colours import SEATS
from companion.history.exporting import FORMATS, pad_json
from companion.history.formats.backup import write_backup
from companion.history.formats.spreadsheet.export import plays_csv
from companion.history.formats.statistics import statistics_json, statistics_lines
from companion.history.formats.text import history_line, pad_text, play_lines, summary_json
from companion.history.formats.web_pages import statistics_page
from companion.history.statistics import Selection, Statistics
from companion.history.store import Store, rename_player
from companion.history.summary import Summary
from companion.home import Home
from companion.home.files import about, read_text
from companion.home.shelf import Shelf, is_game_file
from companion.plots import totals_in_text
from companion.qr_codes import BLACK_ON_WHITE, qr_rows
from scoring.match.record import MOST_LENGTH, read_record
from scoring.text import Refusal, Vocabulary, fold, plural, printable

OfGame = Annotated[str, Option("--game", metavar="GAME", help="Only this game or title.", show_default=False)]
OfPlayer = Annotated[str, Option("--player", metavar="NAME", help="Only this player.", show_default=False)]
AtLocation = Annotated[
    str,
    Option("--location", metavar="TEXT", help="Only where the location has this text.", show_default=False),
]
Since = Annotated[
    str,
    Option("--since", "--from", metavar="DATE", help="From 2026, 2026-12 or 2026-12-25.", show_default=False),
]
Until = Annotated[
    str,
    Option(
        "--until", "--to", metavar="DATE", help="To the end of that year, month or day.", show_default=False
    ),
]


def history(
    match: Annotated[str | None, Argument(help="Show this match's pad and plot.")] = None,
    game: OfGame = "",
    player: OfPlayer = "",
    since: Since = "",
    until: Until = "",
    location: AtLocation = "",
    search: Annotated[
        str, Option(metavar="WORDS", help="Parts of titles, names and locations.", show_default=False)
    ] = "",
    limit: Annotated[int | None, Option(min=1, max=10**9, help="Only the newest so many.")] = None,
    as_json: AsJson = False,
) -> None:
    """List past plays, the newest first, or show one."""
    if match is not None:
        _show(match, as_json)
        return
    stored = _stored_plays()
    plays = Selection(game, player, since, until, search, location).among(stored)[:limit]
    if as_json:
        print_json(list(map(summary_json, plays)))
    else:
        print(
            "\n".join(map(history_line, plays)) or ("No play fits." if stored else "No match is stored yet.")
        )


def stats(
    game: OfGame = "",
    player: OfPlayer = "",
    since: Since = "",
    until: Until = "",
    location: AtLocation = "",
    as_html: Annotated[bool, Option("--html", help="Print a page for a browser.")] = False,
    as_json: AsJson = False,
) -> None:
    """Wins against the expected share, averages, records and head-to-head; with --player, their form."""

    if as_html and as_json:
        raise Refusal("syntax", "Give --html or --json, not both")
    found = Statistics(_stored_plays(), Selection(game, player, since, until, location=location))
    if as_html:
        print(statistics_page(found), end="")
    elif as_json:
        print_json(statistics_json(found))
    else:
        more = "--game TITLE shows one game in full, and --player NAME a player's form."
        print("\n".join(statistics_lines(found, shutil.get_terminal_size((120, 24)).columns, more)))


def _stored_plays() -> list[Summary]:
    with Store(Home.find(), warn) as store:
        return store.history()


def _show(reference: str, as_json: bool) -> None:

    with Store(Home.find(), warn) as store:
        play = store.view(reference)
    if as_json:
        moves = play.stored.match.listing() if play.stored else []
        print_json(
            {**pad_json(play), "progress": play.progress, "moves": moves, "play": summary_json(play.summary)}
        )
        return
    plot = totals_in_text(play.progress, min(80, shutil.get_terminal_size().columns), 12, dark=True)
    legend = "  ".join(
        f"{look.symbol} {name}" for look, name in zip(SEATS, play.summary.players, strict=False)
    )
    lines = [*play_lines(play), "", *(row.plain.rstrip() for row in plot), legend if plot else ""]
    print("\n".join(lines).rstrip())
    if play.read_only and not play.summary.source:
        warn(f"This match is read-only: {play.read_only}")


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


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A match record.", readable=False)],
    as_json: AsJson = False,
) -> None:
    """Score a match record. Stores nothing."""
    if is_game_file(file.name):
        raise Refusal("header", f"{file} is a game file: replay a record whose 'game:' line names it")
    with about(file):
        record = read_record(read_text(file, MOST_LENGTH), partial(Shelf(Home.find()).find, beside=file))
    if as_json:
        print_json(record.match.pad().as_json())
    else:
        print(pad_text(record.match.pad(), type(record.match.game), record.title))


def export(
    match: Annotated[str | None, Argument(help="Its number or id; by default the latest.")] = None,
    kind: Annotated[str | None, Option("--format", metavar="|".join(FORMATS))] = None,
    everything: Annotated[bool, Option("--all", help="Every play's result, as csv or json.")] = False,
) -> None:
    """Write a stored match to stdout, by default as a record."""
    if everything:
        if match is not None:
            raise Refusal("syntax", "Name one match or give --all, not both")
        _export_all(fold(kind or "csv"))
        return
    write = Vocabulary("format", FORMATS)[kind or "record"]
    with Store(Home.find(), warn) as store:
        play = store.view(match)
    text = write(play)
    if write is FORMATS["bgstats"] and sys.stdout.isatty():
        print("\n".join(map(BLACK_ON_WHITE.format, qr_rows(text.strip()))))
    print(text, end="")
    if play.summary.damage:
        warn(f"This match is damaged, and has lost {play.summary.damage}.")


def _export_all(kind: str) -> None:
    if kind not in ("csv", "json"):
        raise Refusal("unknown-format", "--all writes csv or json; 'companion backup' keeps the moves too")
    with Store(Home.find(), warn) as store:
        plays = store.history()[::-1]
    if kind == "csv":
        print(plays_csv(plays), end="")
    else:
        print_json(list(map(summary_json, plays)))


def backup(file: Annotated[Path, Argument(metavar="FILE", help="A new file.", readable=False)]) -> None:
    """Write the history, decks with their faces, games and settings to one file, which import merges."""
    home = Home.find()
    with Store(home, warn) as store:
        held = write_backup(home, store, file)
    contents = (
        f"{plural(held.plays, 'play')}, {plural(held.decks, 'deck')}, {plural(held.games, 'game file')}"
    )
    print(printable(f"Wrote {file}: {contents} and the settings."))
