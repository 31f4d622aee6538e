"""The command that brings plays in, and its questions about a spreadsheet."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from companion.cli.options import AsJson, has_terminal, print_json, warn
from companion.history.formats import record
from companion.history.formats.spreadsheet.answers import WORDS, Answers, Choice
from companion.history.formats.spreadsheet.reading import Reading
from companion.history.formats.statistics import Table, table_lines
from companion.history.importing import Importer, Report
from companion.history.store import Store
from companion.history.taking_back import last_import
from companion.home import Home
from scoring.text import Refusal, plural, printable

_REMARKS_SHOWN, _COLUMNS_SHOWN = 40, 12
_PLAYS_A_LINE = 2_000


def _flag(name: str, help: str, metavar: str = "") -> Any:
    return Option(f"--{name}", metavar=metavar or "|".join(WORDS[name]), help=help, show_default=False)


def import_files(
    files: Annotated[
        list[Path] | None,
        Argument(
            metavar="FILE...",
            help="Records, BG Stats exports, BoardGameGeek plays, spreadsheets or backups.",
            readable=False,
        ),
    ] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would happen, and store nothing.")] = False,
    undo: Annotated[bool, Option("--undo", help="Take back the last import, whole.")] = False,
    ask: Annotated[
        bool, Option("--ask", help="Show a sheet's plan even if it is sure, and ask afresh.")
    ] = False,
    game: Annotated[str, _flag("game", "The game of a sheet that names none.", "TITLE")] = "",
    players: Annotated[str, _flag("players", "These columns, and no others, are the players.", "A,B,C")] = "",
    column: Annotated[
        list[str] | None,
        _flag("column", f"A column's role: {', '.join(WORDS['column'])}. May be repeated.", "HEADING=ROLE"),
    ] = None,
    others: Annotated[str, _flag("others", "Leave out the columns that are not understood.")] = "",
    sheet: Annotated[str, _flag("sheet", "Which sheet of a workbook to read.", "NAME")] = "",
    headings: Annotated[str, _flag("headings", "Headings for a sheet that has none.", "A,B,C")] = "",
    me: Annotated[str, _flag("me", "Whose sheet it is, if it names only the opponents.", "NAME")] = "",
    turn: Annotated[str, _flag("turn", "Whether each column is a play.")] = "",
    dates: Annotated[str, _flag("dates", "How to read 01/02/2024.")] = "",
    decimal: Annotated[str, _flag("decimal", "Which mark is the decimal one in 12.450.")] = "",
    scoring: Annotated[
        list[str] | None, _flag("scoring", "Which score wins. May be repeated.", "[TITLE=]highest|lowest")
    ] = None,
    cells: Annotated[str, _flag("cells", "What stands under the players' names.")] = "",
    zeros: Annotated[str, _flag("zeros", "What a 0 under a player's name means.")] = "",
    names: Annotated[str, _flag("names", "How to read 'Ana & Ben', 'Ana Ben' or 'Ana 31'.")] = "",
    result: Annotated[str, _flag("result", "How to read a winner that is none of the players.")] = "",
    blanks: Annotated[str, _flag("blanks", "What an empty date or game means.")] = "",
    rows: Annotated[
        str, _flag("rows", "Which rows are one play.", "|".join([*WORDS["rows"], "NUMBER"]))
    ] = "",
    rounds: Annotated[str, _flag("rounds", "Take what may be rounds as whole plays.")] = "",
    losers: Annotated[str, _flag("losers", "Who lost, in a sheet that names only the winners.")] = "",
    odd_rows: Annotated[str, _flag("odd-rows", "What to do with a play that contradicts itself.")] = "",
    as_json: AsJson = False,
) -> int:
    """Add plays to the history, each once. A file is taken whole or not at all.

    Where a spreadsheet could mean two things you are asked, and each answer can be given as a flag.
    """
    if undo == bool(files):
        raise Refusal("syntax", "Name the files to import, or give --undo alone")
    if undo:
        return _take_back(dry_run, as_json)
    flags = [
        *{"game": game, "players": players, "others": others, "sheet": sheet, "headings": headings}.items(),
        *{"turn": turn, "dates": dates, "decimal": decimal, "cells": cells, "zeros": zeros}.items(),
        *{"names": names, "result": result, "blanks": blanks, "rows": rows, "rounds": rounds}.items(),
        *{"odd-rows": odd_rows, "me": me, "losers": losers}.items(),
        *(("column", each) for each in column or ()),
        *(("scoring", each) for each in scoring or ()),
    ]
    answers = Answers(tuple(pair for pair in flags if pair[1])).over(Answers(afresh=ask))
    can_ask = has_terminal() and not as_json
    if ask and not can_ask:
        raise Refusal("no-terminal", "--ask needs a terminal, and no --json")
    home, files = Home.find(), files or []
    reports: list[tuple[Path, Report]] = []
    with Store(home, warn, rehearsal=dry_run) as store:
        importer = Importer(home, store.database)
        for file in files:
            try:
                report = _take(importer, file, answers, can_ask)
            except Refusal as refusal:
                warn(refusal.message)
                continue
            reports.append((file, report))
            if as_json:
                continue
            if len(files) == 1 and report.kind == record.KIND and not dry_run:
                print(_record_line(report))
                return 0
            print(*report.lines(file, _REMARKS_SHOWN), sep="\n", flush=True)
    _sum_up(reports, len(files) - len(reports), dry_run, as_json)
    return 1 if len(reports) < len(files) else 0


def _sum_up(reports: list[tuple[Path, Report]], refused: int, dry_run: bool, as_json: bool) -> None:
    total = Report(
        merged=[merged for _, report in reports for merged in report.merged],
        doubts=[doubt for _, report in reports for doubt in report.doubts],
    )
    if as_json:
        each = [
            {
                "file": str(file),
                **own.counts,
                "doubts": own.doubts,
                "notes": own.notes,
                "updates": own.updates,
            }
            for file, own in reports
        ]
        print_json({**total.counts, "refused": refused, "dry_run": dry_run, "files": each})
    elif reports:
        opening = "Dry run, so nothing is stored" if dry_run else "Done"
        print(f"{opening}: {total}" + (f"; {plural(refused, 'file')} refused." if refused else "."))


def _take_back(dry_run: bool, as_json: bool) -> int:
    home = Home.find()
    with Store(home, warn, rehearsal=dry_run) as store:
        taken = last_import(home).take_back(store.database)
    if as_json:
        print_json({**asdict(taken), "dry_run": dry_run})
    else:
        print(f"Dry run, so nothing is changed. {taken}" if dry_run else taken)
    return 0


def _take(importer: Importer, file: Path, answers: Answers, can_ask: bool) -> Report:
    progress = partial(_show_progress, file)
    if not answers.afresh:
        try:
            return importer.take(file, answers, progress)
        except Refusal as refusal:
            if refusal.code != "unsure" or not can_ask:
                raise
    if reading := importer.review(file, answers):
        answers = _settle(importer, file, answers, reading)
    return importer.take(file, answers, progress, remember=True)


def _settle(importer: Importer, file: Path, answers: Answers, reading: Reading) -> Answers:
    """Asks until nothing is unclear, and the user has seen the plays that will be stored."""
    earlier: list[tuple[Answers, Reading]] = []
    _show(file, reading)
    while True:
        choices = reading.questions[0].choices if reading.questions else ()
        only = choices[0] if len(choices) == 1 and choices[0].is_typed else None
        first = only.label if only else "Type a number" if choices else "Enter imports"
        keys = ["c changes a column", *(["b goes back"] if earlier else []), "q stops"]
        typed = _input(f"{first} ({', '.join(keys)}): ", file)
        if not choices and typed.lower() in ("", "y", "yes"):
            return answers
        if typed.lower() == "b":
            answers, reading = earlier.pop() if earlier else (answers, reading)
            _show(file, reading)
            continue
        if typed.lower() == "c":
            choice = _choose_a_role(file, reading)
        else:
            choice = Choice("", only.flag, typed) if only else _numbered(choices, typed)
        if choice and (value := _input(f"{choice.label}: ", file) if choice.is_typed else choice.value):
            try:
                reviewed = importer.review(file, more := answers.plus(choice.flag, value))
            except Refusal as refusal:
                warn(refusal.message)
                continue
            earlier.append((answers, reading))
            answers, reading = more, reviewed or reading
            _show(file, reading)


def _show(file: Path, reading: Reading) -> None:
    columns = reading.columns()
    shown = columns if len(columns) <= _COLUMNS_SHOWN else [x for x in columns if reading.matters(x[0])]
    print("", printable(str(file)), *_column_lines(shown), sep="\n")
    if len(shown) < len(columns):
        print(f"  {len(columns) - len(shown)} more are not read; c lists them.")
    heading, *plays = reading.first_plays()
    print("", f"{heading}:", *(f"  {play}" for play in plays), "", sep="\n")
    for question in reading.questions[:1]:
        print(textwrap.fill(printable(question.placed(reading.plan.sheet.line)), _width()))
        if question.choices[1:] or not question.choices[0].is_typed:
            for number, choice in enumerate(question.choices, 1):
                print(printable(f"  {number}  {choice.label}"))


def _width() -> int:
    return max(20, shutil.get_terminal_size().columns - 1)


def _column_lines(columns: list[tuple[int, str, str, str]]) -> list[str]:
    rows = [[str(index + 1), *texts] for index, *texts in columns]
    return table_lines(Table("", ["", "column", "read as", "first cells"], rows, (1, 2, 3)), _width())


def _choose_a_role(file: Path, reading: Reading) -> Choice | None:
    print(*_column_lines(reading.columns()), sep="\n")
    columns = {str(index + 1): index for index, *_ in reading.columns()}
    if (index := columns.get(_input("Which column, by its number? ", file))) is None:
        return None
    choices = reading.roles_for(index)
    for number, choice in enumerate(choices, 1):
        print(f"  {number:>2}  {choice.label}")
    return _numbered(choices, _input("What is it, by its number? ", file))


def _numbered(choices: Sequence[Choice], typed: str) -> Choice | None:
    choice = {str(number): choice for number, choice in enumerate(choices, 1)}.get(typed)
    if typed and choices and choice is None:
        print(f"First choose by its number, from 1 to {len(choices)}.")
    return choice


def _input(prompt: str, file: Path) -> str:
    print(printable(prompt), end="", flush=True)
    line = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "replace")
    if not line or line.strip().lower() == "q":
        raise Refusal("cancelled", f"{file}: nothing is stored.")
    return line.strip()


def _record_line(report: Report) -> str:
    (merged,) = report.merged
    if merged.fate == "skipped":
        return f"Skipped: it is already stored, as match {merged.number}."
    if merged.fate == "updated":
        return f"Updated match {merged.number}: the record goes further than the stored copy."
    return f"Stored as match {merged.number}." + (merged.doubt and f" But {merged.doubt}.")


def _show_progress(file: Path, done: int, plays: int) -> None:
    """A terminal gets one line that counts up, and a log a line now and then."""
    text = printable(f"{file.name}: {done:,} of {plays:,} plays")
    if sys.stderr.isatty():
        print(f"\r{text}" if done < plays else f"\r{' ' * len(text)}\r", end="", file=sys.stderr, flush=True)
    elif done % _PLAYS_A_LINE == 0:
        warn(text)
