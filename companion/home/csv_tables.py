"""Tables in CSV: finding one as any spreadsheet saves it, and writing one in which text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from scoring import limits
from scoring.text import Refusal

DELIMITERS = ",;\t|"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


Row = tuple[int, list[str]]  # with the number of its first line


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    headings: list[str]


def find_header(text: str, is_header: Callable[[list[str]], bool]) -> Header | None:
    """The first row that is one, whichever way its cells are parted. A title may stand above it."""
    for number, line in enumerate(io.StringIO(text, newline=""), 1):
        for delimiter in (mark for mark in DELIMITERS if mark in line):
            with suppress(csv.Error):
                if is_header(cells := next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))):
                    return Header(number, delimiter, cells)
    return None


def rows_below(text: str, header: Header) -> Iterator[Row]:
    """Without the empty ones, and without the header again, which pasted files repeat."""
    headings = [heading.strip() for heading in header.headings]
    return (
        row for row in read_rows(text, header.delimiter, header.line) if any(row[1]) and row[1] != headings
    )


def read_rows(text: str, delimiter: str, lines_above: int = 0) -> Iterator[Row]:
    line_ends = max(text.count("\n"), text.count("\r"))
    check_size(line_ends - lines_above, text.count(delimiter) + line_ends, 1)
    unpadded = re.sub(rf'(?<=[^"{delimiter}\s])"[ \xa0]+(?=[{delimiter}\r\n]|$)', '"', text)
    lines = islice(io.StringIO(unpadded, newline=""), lines_above, None)
    # Strict, so that a quote left open cannot swallow the rows below it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = lines_above + 1
    try:
        for raw in reader:
            check_row(raw, line)
            yield line, list(map(unguard, map(str.strip, raw)))
            line = lines_above + reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error):
            raise Refusal("limit", _LONG_CELL, line) from None
        raise Refusal("malformed", "a quote in this row is not closed, or text follows it", line) from None


_LONG_CELL = f"a cell can have {limits.CELL_LENGTH:,} characters at most"


def check_size(rows: int, cells: int, line: int) -> None:
    if cells > limits.CELLS:
        raise Refusal("limit", f"a sheet can have {limits.CELLS:,} cells at most", line)
    if rows > limits.SHEET_ROWS:
        raise Refusal("limit", f"a sheet can have {limits.SHEET_ROWS:,} rows at most", line)


def check_row(cells: list[str], line: int) -> None:
    if len(cells) > limits.COLUMNS and any(cells[limits.COLUMNS :]):
        raise Refusal("limit", f"a sheet can have {limits.COLUMNS:,} columns at most", line)
    if cells and max(map(len, cells)) > limits.CELL_LENGTH:
        raise Refusal("limit", _LONG_CELL, line)


def write_csv(rows: Iterable[Iterable[str | float]]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows([_guard(cell) for cell in row] for row in rows)
    return output.getvalue()


def _guard(cell: str | float) -> str | float:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell
