"""The commands that score a record, and that write plays out."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from companion.cli.common import AsJson, print_json, warn
from companion.exports.bgstats import qr_rows
from companion.exports.formats import FORMATS
from companion.exports.listings import summary_json
from companion.exports.spreadsheet import plays_csv
from companion.exports.text import pad_text
from companion.files import about, read_text
from companion.home import Home
from companion.shelf import Shelf, is_game_file
from companion.store.store import Store
from scoring.record import MOST_LENGTH, read_record
from scoring.refusal import Refusal
from scoring.words import Vocabulary, fold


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
        print("\n".join(f"\x1b[30;107m{row}\x1b[0m" for row in qr_rows(text.strip())))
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
