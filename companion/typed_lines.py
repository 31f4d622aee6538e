"""Lines from stdin, for the commands that have no screen."""

import os
from collections.abc import Iterator
from contextlib import suppress

from companion.files import decode_line
from scoring import limits

_LONGEST_LINE = 4 * limits.LINE_LENGTH + 8  # in bytes; whatever is cut here is still too long to be taken


def typed_lines() -> Iterator[str]:
    """Unbuffered, since a thread that is blocked in `sys.stdin` makes Python abort as it exits."""
    rest = b""
    with suppress(OSError):
        while data := os.read(0, 65536):
            *lines, rest = (rest + data).split(b"\n")
            rest = rest[:_LONGEST_LINE]
            yield from map(decode_line, lines)
    if rest:
        yield decode_line(rest)
