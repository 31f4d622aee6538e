"""Writing CSV in which users' text stays text, and reading such a cell back."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(rows: Iterable[Iterable[str | float]]) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows([_guard(cell) for cell in row] for row in rows)
    return output.getvalue()


def _guard(cell: str | float) -> str | float:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(_FORMULA_STARTS) else cell
