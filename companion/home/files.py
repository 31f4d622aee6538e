"""Reading text as people really save or type it, and writing files so that none is ever half written."""

import os
import re
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from charset_normalizer import from_bytes

from scoring import limits
from scoring.text import Refusal

# Each with its rank. In a short file the library's own best can be Windows-1252 for valid UTF-8.
_ENCODINGS = {"utf_16": 1, "utf_8": 1, "cp1252": 2, "utf_16_le": 3, "utf_16_be": 3}
_DRAFT = re.compile(r"\.companion-(\d{1,9})-[0-9a-f]{32}\.part")
_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Make any refusal or system error in here read `FILE:LINE: reason`."""
    try:
        yield
    except Refusal as refusal:
        place = str(path) if refusal.line is None else f"{path}:{refusal.line}"
        raise Refusal(refusal.code, f"{place}: {refusal.message}") from None
    except OSError as error:
        is_folder = isinstance(error, PermissionError) and os.path.isdir(path)  # as Windows puts it
        raise Refusal(
            "file", f"{path}: {'Is a directory' if is_folder else error.strerror or error}"
        ) from None


def path_in_line(text: str) -> Path:
    """As a record or a command's line names a file: only `~/` is the home."""
    return Path(text).expanduser() if text.startswith("~/") else Path(text)


def typed_path(text: str) -> Path:
    """With no shell in between: `~` is the home, and a terminal quotes or escapes a file dragged into it."""
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    elif os.sep == "/":
        text = re.sub(r"\\(.)", r"\1", text)
    return Path(os.path.expanduser(text.replace("\0", "")))


def read_text(path: Path, most: int = limits.FILE_BYTES) -> str:
    with path.open("rb") as file:
        return decode(file.read(most + 1), most)


def decode(data: bytes, most: int = limits.FILE_BYTES) -> str:
    if len(data) > most:
        raise Refusal("limit", f"a file can have {most:,} bytes at most", 1)
    if data.startswith(_DOCUMENTS):
        raise Refusal("not-text", "this is a spreadsheet or a document: save it as CSV or as plain text", 1)
    readings = from_bytes(data, cp_isolation=[*_ENCODINGS], threshold=1.0, preemptive_behaviour=False)
    if not readings:
        raise Refusal("not-text", "this is not UTF-8, UTF-16 or Windows-1252 text", 1)
    return str(min(readings, key=lambda reading: _ENCODINGS[reading.encoding]))


def save_bytes(path: Path, data: bytes) -> None:
    """Into one of our own folders, which is made if need be."""
    with about(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_bytes(data)


def write_new(path: Path, text: str) -> None:
    with creating(path) as draft:
        draft.write_bytes(text.encode(errors="backslashreplace"))


@contextmanager
def creating(path: Path) -> Iterator[Path]:
    """As `replacing`, but it refuses to take another file's place."""

    def check_free() -> None:
        if os.path.lexists(path):
            raise Refusal("file", "that file exists already; choose another name")

    with about(path):
        if "\0" in str(path):
            raise Refusal("file", "that cannot be a file's name")
        check_free()
        with replacing(path) as draft:
            yield draft
            check_free()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which then takes the place of `path`: whole and on the disk, or not at all."""
    with draft_in(path.parent) as draft:
        yield draft
        _sync(draft)
        draft.replace(path)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A name that nobody else has. What a killed companion left under such a name is cleared away."""
    for stray in folder.glob(".companion-*"):
        if (owner := _DRAFT.match(stray.name)) and not _is_running(int(owner[1])):
            discard(stray)
    draft = folder / f".companion-{os.getpid()}-{uuid.uuid4().hex}.part"
    try:
        yield draft
    finally:
        discard(draft)


def discard(*paths: Path) -> None:
    """One that is gone already, or cannot be removed, is no fault."""
    for path in paths:
        with suppress(OSError):
            path.unlink()


def _is_running(process: int) -> bool:
    import psutil

    return psutil.pid_exists(process)


def _sync(path: Path) -> None:
    with path.open("r+b") as file:
        if sys.platform == "darwin":
            import fcntl

            # There, fsync leaves the data in the drive's cache. Not every file system can do better.
            with suppress(OSError):
                fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
                return
        os.fsync(file.fileno())


_LONGEST_LINE = 4 * limits.LINE_LENGTH + 8  # in bytes; whatever is cut here is still too long to be taken


def typed_lines() -> Iterator[str]:
    """Unbuffered, since a thread that is blocked in `sys.stdin` makes Python abort as it exits."""
    rest = b""
    with suppress(OSError):
        while data := os.read(0, 65536):
            *lines, rest = (rest + data).split(b"\n")
            rest = rest[:_LONGEST_LINE]
            yield from map(_text, lines)
    if rest:
        yield _text(rest)


def _text(line: bytes) -> str:
    """A stream cannot be refused as a whole, so a line that is no text becomes one that nothing takes."""
    try:
        return decode(line)
    except Refusal:
        return "\ufffd"
