"""The cells of an .xlsx, .xls or .ods file, as text that has only one reading.

Another process reads it. The library lays a whole sheet out in memory, so a file of a few kilobytes with one
far cell would otherwise end the program.
"""

import json
import subprocess
import sys
import zipfile
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from pathlib import Path
from time import monotonic

from companion.home.csv_tables import check_row
from scoring import limits
from scoring.text import Refusal

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MOST_MEMORY, _MOST_SECONDS = 600_000_000, 60
_TOO_LARGE = f"this workbook is too large: it can have {limits.CELLS:,} cells at most, empty ones included"
Tabs = dict[str, list[list[str]]]


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return any(name in ("xl/workbook.xml", "xl/workbook.bin", "content.xml") for name in archive.namelist())


def check_unpacked(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise Refusal("limit", f"a workbook can have {limits.UNPACKED_BYTES:,} bytes at most, unpacked")


def read_workbook(path: Path) -> Tabs:
    """Its visible sheets that have anything in them, by name."""
    import psutil

    command, deadline = [sys.executable, "-P", "-m", __name__, str(path)], monotonic() + _MOST_SECONDS
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as reader:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    output, _ = reader.communicate(timeout=0.02)
                    break
                with suppress(psutil.Error):
                    process = psutil.Process(reader.pid)
                    family = [process, *process.children()]  # on Windows, a venv's Python starts the real one
                    if (
                        sum(each.memory_info().rss for each in family) > _MOST_MEMORY
                        or monotonic() > deadline
                    ):
                        raise Refusal("limit", _TOO_LARGE)
        finally:
            reader.kill()
    if reader.returncode:  # it could not get the memory
        raise Refusal("limit", _TOO_LARGE)
    answer = json.loads(output)
    if "refusal" in answer:
        raise Refusal(*answer["refusal"])
    tabs: Tabs = answer["tabs"]
    return tabs


def _tabs(path: str) -> Tabs:
    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    tabs, cells, characters = {}, 0, 0
    try:
        with open(path, "rb") as file:  # by its content, whatever it is called
            book = CalamineWorkbook.from_filelike(file)
        for tab in book.sheets_metadata:
            if tab.typ != SheetTypeEnum.WorkSheet or tab.visible != SheetVisibleEnum.Visible:
                continue
            if (end := (sheet := book.get_sheet_by_name(tab.name, load_merged_cells=False)).end) is None:
                continue
            if (cells := cells + (end[0] + 1) * (end[1] + 1)) > limits.CELLS:
                raise Refusal("limit", _TOO_LARGE)
            rows = [list(map(_text, row)) for row in sheet.to_python(False, preserve_errors=True)]
            for line, row in enumerate(rows, 1):
                check_row(row, line)
                if (characters := characters + sum(map(len, row))) > limits.IMPORT_BYTES:
                    raise Refusal("limit", f"a workbook can have {limits.IMPORT_BYTES:,} characters at most")
            if any(map(any, rows)):
                tabs[tab.name] = rows
    except PasswordError:
        raise Refusal("malformed", "this workbook has a password: save a copy without it") from None
    except (CalamineError, OSError, OverflowError, ValueError) as error:
        if "limit" in str(error).lower():  # the library's own, which is far above ours
            raise Refusal("limit", _TOO_LARGE) from None
        raise Refusal(
            "malformed", "this is no workbook, or one that is cut short, damaged or far too large"
        ) from None
    return tabs


def _text(value: object) -> str:
    match value:
        case str():
            return value.strip()
        case bool():
            return "TRUE" if value else "FALSE"
        case float():
            text = f"{value:.6f}".rstrip("0").removesuffix(".")
            return f"{text}0" if text[-4:-3] == "." else text  # or 12.345 could be twelve thousand
        case datetime():
            return (value + timedelta(seconds=0.5)).isoformat(" ", "seconds")
        case time():
            return value.isoformat("seconds")
        case date() | int() | timedelta():
            return str(value)
    return str(getattr(value, "value", value))  # an error, such as #DIV/0!


if __name__ == "__main__":
    try:
        print(json.dumps({"tabs": _tabs(sys.argv[1])}))
    except Refusal as refusal:
        print(json.dumps({"refusal": [refusal.code, refusal.message, refusal.line]}))
