"""Finding the table in a CSV file or a workbook: its headings, and the rows below them."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from companion.history.formats.cells import read_date
from companion.history.formats.spreadsheet.answers import Choice, Inquiry
from companion.history.formats.spreadsheet.words import ABSENT, Role, is_bare_number, plain, read_heading
from companion.history.formats.spreadsheet.workbook import Tabs
from companion.home.csv_tables import DELIMITERS, check_row, check_size, read_rows, unguard
from scoring import limits
from scoring.text import Refusal, Vocabulary, fold, listed, quoted, some_of, tidy

_LINES_SEARCHED, _CHARACTERS_SEARCHED = 50, 1_000_000
_OF_A_PLAY = {Role.DATE, Role.TIME, Role.GAME, Role.LOCATION, Role.COMMENT, Role.MINUTES}
_FIGURE = re.compile(r"[-−+(]?\d")


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]
    after_gap: bool = False
    doubt: str = ""  # about the play that begins with it


@dataclass
class Sheet:
    headings: list[str]
    rows: list[Row]
    line: int = 1  # of the headings
    has_headings: bool = True
    above: list[Row] = field(default_factory=list)

    @cached_property
    def filled(self) -> list[list[str]]:
        """For each column, the cells that say something."""
        return [
            [cell for row in self.rows if (cell := row.cells[index]).lower() not in ABSENT]
            for index in range(len(self.headings))
        ]

    @cached_property
    def labels(self) -> list[str]:
        """What each column is called in a flag: its heading, if that is its own and easy to type."""
        keys = list(map(fold, self.headings))
        return [
            heading
            if re.fullmatch(r"[^,=-][^,=]{0,39}", heading) and keys.count(keys[index]) == 1
            else f"column {index + 1}"
            for index, heading in enumerate(self.headings)
        ]

    def column(self, label: str) -> int:
        if list(map(fold, self.headings)).count(fold(label)) > 1:
            raise Refusal(
                "header", f"there are two {quoted(label)} columns: name one as 'column 3', by its place"
            )
        numbered = {f"column {index + 1}": index for index in range(len(self.headings))}
        return Vocabulary("column", numbered | {text: n for n, text in enumerate(self.headings) if text})[
            label
        ]

    def named(self, columns: Iterable[int]) -> str:
        """For a message."""
        return some_of([quoted(self.labels[index]) for index in columns])


def _header_rank(cells: list[str]) -> int:
    """3 with two known headings, 2 with one, 1 for a row of words, and 0 for a row that is none."""
    filled = [cell for cell in cells[: limits.COLUMNS] if cell]
    known = {read_heading(cell) for cell in filled if not _FIGURE.fullmatch(cell[:1]) or len(cell) > 1}
    roles = {each for each in known if each.role not in (None, Role.IGNORE)}
    figures = sum(bool(_FIGURE.match(cell)) and not read_heading(cell).role for cell in filled)
    if len(filled) < 2 or (figures and len(roles) < 3 and _are_dates(filled[:2], any)):
        return 2 if len(filled) > 2 and _are_dates(filled[1:4], all) else 0
    if len(roles) > 1 or (roles and 2 * figures < len(filled)):
        return min(len(roles), 2) + 1
    # A few figures may head columns too, such as the sums of two dice.
    return int(not figures or (3 * figures < len(filled) and not _are_dates(filled[:3], any)))


def _are_dates(cells: list[str], how_many: Callable[[Iterable[object]], bool]) -> bool:
    return how_many(
        not is_bare_number(cell) and (read_date(cell) or read_date(cell, "mdy")) for cell in cells
    )


def _best_header(rows: list[list[str]]) -> tuple[tuple[int, int], int]:
    """Its merit and its index. Of two that are alike the first is taken, unless it is short like a title."""
    widest = max((sum(map(bool, cells)) for cells in rows), default=0)
    ranks = [(_header_rank(cells), int(2 * sum(map(bool, cells)) > widest)) for cells in rows]
    best = max(ranks, default=(0, 0))
    return (best[0], widest), ranks.index(best) if ranks else 0


def sheet_in_text(text: str, end: int | None = None) -> Sheet | None:
    """Whichever way its cells are parted. With an `end`, only known headings above it make it a sheet."""
    start, found = text[: min(_CHARACTERS_SEARCHED, len(text) if end is None else end)], []
    for delimiter in DELIMITERS:
        reader = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter, skipinitialspace=True)
        rows, last_lines = [], []
        with suppress(csv.Error):
            for cells in islice(reader, _LINES_SEARCHED):
                rows.append([unguard(cell.strip()) for cell in cells])
                last_lines.append(reader.line_num)
        (rank, widest), index = _best_header(rows)
        is_even = all(not any(cells[len(rows[index]) :]) for cells in rows[index:]) if rank else False
        width = sum(map(bool, rows[index])) if rank else widest
        found.append(((rank, is_even, width), delimiter, rows, last_lines, index))
    (rank, _, width), delimiter, rows, last_lines, index = max(found, key=lambda each: each[0])
    if (end is not None and rank < 3) or width < 2:
        return None
    if _is_bare(rows, rank, index):
        return _headless(read_rows(text, delimiter))
    above = [Row(line, cells) for line, cells in zip(last_lines, rows[:index], strict=False)]
    sheet = _sheet(last_lines[index], rows[index], read_rows(text, delimiter, last_lines[index]), above)
    return sheet if rank == 3 or sheet.rows else None


def _is_bare(rows: list[list[str]], rank: int, index: int) -> bool:
    """Whether the plays begin with no headings above them."""
    first = next((cells for cells in rows if any(cells)), [])
    return not rank or (index > 0 and sum(map(bool, first)) > 2 and _are_dates(first[:2], any) and rank < 3)


def sheet_in_workbook(tabs: Tabs, inquiry: Inquiry) -> Sheet:
    if not tabs:
        raise Refusal("unknown-file", "this workbook is empty")
    headers = {name: _best_header(rows[:_LINES_SEARCHED]) for name, rows in tabs.items()}
    # The best first. A sheet that has neither a known heading nor a date cannot be one of plays.
    names = sorted(tabs, key=lambda name: -headers[name][0][0])
    likely = [
        name
        for name in names
        if headers[name][0][0] > 1
        or any(_are_dates(cells[:3], any) for cells in tabs[name][:_LINES_SEARCHED])
    ] or names
    name = likely[0]
    if inquiry.answers["sheet"]:
        name = Vocabulary("sheet", {name: name for name in tabs})[inquiry.answers["sheet"]]
    elif len(likely) > 1:
        choices = (Choice(f"The sheet {quoted(name)}", "sheet", name) for name in likely[:30])
        inquiry.ask("Several sheets may hold plays. Which is to be read?", choices)
    if others := [quoted(other) for other in tabs if other != name]:
        inquiry.notes.append(
            f"The plays are those of the sheet {quoted(name)}, not {listed(others[:10], 'or')}."
        )
    (rank, _), index = headers[name]
    rows = list(enumerate(tabs[name], 1))
    if _is_bare(tabs[name][:_LINES_SEARCHED], rank, index):
        if sheet := _headless(rows):
            return sheet
        raise Refusal(
            "header", f"the sheet {quoted(name)} has no headings and no dates, so it holds no plays"
        )
    sheet = _sheet(*rows[index], rows[index + 1 :], [Row(*row) for row in rows[:index]])
    for other in (other for other in tabs if other != name):
        first = headers[other][1]
        if added := _look_up(sheet, tabs[other][first], tabs[other][first + 1 :]):
            inquiry.notes.append(
                f"The sheet {quoted(other)} adds {listed(map(quoted, added))}, by the play's id."
            )
    return sheet


def _look_up(sheet: Sheet, headings: list[str], rows: list[list[str]]) -> list[str]:
    """Where another sheet has one row for each of our plays' ids, ours gains the columns that it lacks."""
    own, roles = list(map(fold, sheet.headings)), {read_heading(text).role for text in sheet.headings}
    wanted = [n for n, text in enumerate(headings) if read_heading(text).role in _OF_A_PLAY - roles]
    for key, text in enumerate(headings):
        # A bare 'id' is each sheet's own.
        if read_heading(text).role == Role.PLAY and " " in plain(text) and fold(text) in own and wanted:
            by_id, index = {cells[key]: cells for cells in rows if cells[key]}, own.index(fold(text))
            is_a_list = len(by_id) == sum(bool(cells[key]) for cells in rows)
            if is_a_list and by_id.keys() >= {row.cells[index] for row in sheet.rows} - {""}:
                check_size(len(sheet.rows), len(sheet.rows) * (len(own) + len(wanted)), sheet.line)
                for row in sheet.rows:
                    row.cells.extend(by_id[row.cells[index]][n] if row.cells[index] else "" for n in wanted)
                sheet.headings += (added := [tidy(headings[n]) for n in wanted])
                return added
    return []


def _headless(rows: Iterable[tuple[int, list[str]]]) -> Sheet | None:
    rows = list(rows)
    if not any(_are_dates(cells[:3], any) for _, cells in rows[:_LINES_SEARCHED]):
        return None
    sheet = _sheet(1, [""] * max(len(cells) for _, cells in rows), rows, [])
    sheet.has_headings = False
    return sheet


def _sheet(line: int, headings: list[str], below: Iterable[tuple[int, list[str]]], above: list[Row]) -> Sheet:
    check_row(headings, line)
    headings = headings[: limits.COLUMNS]
    rows: list[Row] = []
    width, after_gap = len(headings), False
    for number, cells in below:
        if len(cells) != width:
            if any(cells[width:]):
                raise Refusal("malformed", "this row has more cells than there are headings", number)
            cells = cells[:width] + [""] * (width - len(cells))
        if is_play := any(cells) and cells != headings:  # pasted files repeat the headings
            rows.append(Row(number, cells, after_gap))
            check_size(len(rows), len(rows) * width, number)
        after_gap = not is_play
    return Sheet(list(map(tidy, headings)), rows, line, above=above)


def completed(sheet: Sheet, inquiry: Inquiry) -> Sheet:
    """With headings, its plays running down it, and a column for a player whom it takes for granted."""
    sheet = _upright(sheet, inquiry)
    if not (name := inquiry.answers["me"]):
        return sheet
    rows = [Row(row.line, [*row.cells, name], row.after_gap) for row in sheet.rows]
    return Sheet([*sheet.headings, "Player"], rows, sheet.line)


def _upright(sheet: Sheet, inquiry: Inquiry) -> Sheet:
    if given := inquiry.answers["headings"]:
        headings = [tidy(heading) for heading in given.split(",")]
        if len(headings) != len(sheet.headings):
            message = f"--headings names {len(headings)} columns, and the sheet has {len(sheet.headings)}"
            raise Refusal("header", message, sheet.line)
        return Sheet(headings, sheet.rows, sheet.line)
    if not sheet.has_headings:
        example = ",".join(["Date", "Ana", "Ben", "Cy"][: len(sheet.headings)]) + ",…" * (
            len(sheet.headings) > 4
        )
        choice = Choice("Give each column a heading, with commas between", "headings", example, True)
        inquiry.ask(f"Its {len(sheet.headings)} columns have no headings.", [choice], 1)
    for row in sheet.above:
        filled = [cell for cell in row.cells if cell]
        if len(filled) > 2 and any(map(_FIGURE.match, filled)) and not inquiry.answers["odd-rows"]:
            choice = Choice("Leave out what stands above the headings", "odd-rows", "skip")
            inquiry.ask(
                f"This row may be a play, but the headings are in line {sheet.line}.", [choice], row.line
            )
    runs_across = len(sheet.headings) > 2 and _are_dates(sheet.headings[1:3], all)
    labels = {"yes": "Each column is a play", "no": "Each row is a play"}
    if runs_across:
        inquiry.settled("turn", "Its headings are dates.", labels, sheet.line)
    if (inquiry.answers["turn"] or ("yes" if runs_across else "no")) == "no":
        return sheet
    headings, *columns = map(list, zip(sheet.headings, *(row.cells for row in sheet.rows), strict=True))
    headings[0] = "date" if runs_across else "game"
    return _sheet(sheet.line, headings, ((sheet.line, cells) for cells in columns), [])
