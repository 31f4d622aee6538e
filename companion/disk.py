"""Making sure that what is written has reached the disk."""

import os
import sys
from contextlib import suppress
from typing import IO, Any


def sync(file: IO[Any]) -> None:
    file.flush()
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's cache. Not every file system can do better.
        with suppress(OSError):
            fcntl.fcntl(file.fileno(), fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())
