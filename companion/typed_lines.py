"""Lines from stdin for the commands that have no screen, into which a keyboard reader types."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress

from companion.files import decode_line

_LONGEST_LINE = 8192


def read_in_background(on_line: Callable[[str], None]) -> None:
    """Unbuffered, since a thread that is blocked in `sys.stdin` makes Python abort as it exits."""

    def read() -> None:
        rest = b""
        with suppress(OSError):
            while data := os.read(0, 4096):
                *lines, rest = (rest[:_LONGEST_LINE] + data).split(b"\n")
                for line in lines:
                    on_line(decode_line(line).strip())
        if rest:
            on_line(decode_line(rest).strip())

    threading.Thread(target=read, name="stdin", daemon=True).start()
