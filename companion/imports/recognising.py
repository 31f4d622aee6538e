"""Knowing a file by its content, whatever it is called."""

import re
from pathlib import Path

from companion.files import decode
from companion.home import Home
from companion.imports import backup
from companion.imports.batch import Batch
from companion.imports.bgstats import read_bgstats
from companion.imports.columns import find_columns, read_rows
from companion.imports.dates import Order
from companion.imports.record import read_match_record
from companion.imports.spreadsheet import read_spreadsheet
from companion.store.pages import MAGIC
from scoring.refusal import Refusal

MOST_BYTES = 50 * 2**20
_ZIP = b"PK\x03\x04"
_RECORD_HEADER = re.compile(r"(?:^|\r)[^\S\r\n]*(?:game|players)[^\S\r\n]*:", re.IGNORECASE | re.MULTILINE)


def read_file(path: Path, home: Home, order: Order | None = None) -> Batch:
    """`order` settles a spreadsheet's dates such as 01/02/2024."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
        if data.startswith((MAGIC, _ZIP)):  # what we wrote ourselves must come back, whatever its size
            data += file.read(backup.MOST_BYTES)
    if data.startswith(MAGIC):
        wal = Path(f"{path}-wal")
        return backup.read_history(data, wal.read_bytes() if wal.exists() else b"")
    if data.startswith(_ZIP):
        return backup.read_archive(data, home)
    return _read_text(decode(data, MOST_BYTES), home, order)


def _read_text(text: str, home: Home, order: Order | None) -> Batch:
    start = text.lstrip()[:200]
    if not start:
        raise Refusal("unknown-file", "this file is empty", 1)
    if re.match(r'\{\s*("|\}|$)|\[\s*[\[\]{"]', start):
        return read_bgstats(text, order)
    if re.match(r"<(\?xml|!|plays?\b)", start):
        from companion.imports.bgg import read_bgg

        return read_bgg(text)
    # A comment in a spreadsheet may have a line that looks like a record's, but only below the headings.
    header = _RECORD_HEADER.search(text)
    if columns := find_columns(text[: header.start()] if header else text):
        return read_spreadsheet(columns, read_rows(text, columns), order)
    if header:
        return read_match_record(text, home)
    raise Refusal(
        "header",
        "this is no record (it has no 'game:' line), no spreadsheet of plays (no row has the headings"
        " 'game' and 'date'), no BG Stats or BoardGameGeek file, and no backup",
        1,
    )
