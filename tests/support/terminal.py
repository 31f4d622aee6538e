"""A program in a pty of its own, whose output can be waited for and timed."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import threading
from contextlib import suppress
from itertools import accumulate
from time import perf_counter

from tests.support.process import ROOT


class Terminal:
    def __init__(self, command, size=(120, 36)):
        self._master, slave = pty.openpty()
        self.resize(*size)
        self._chunks, self._changed = [], threading.Condition()
        environment = {key: value for key, value in os.environ.items() if key not in ("LINES", "COLUMNS")}
        environment |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.started = perf_counter()
        self.process = subprocess.Popen(
            # A shell's background job inherits an ignored Ctrl+C, which a terminal's program does not.
            ["env", "--default-signal=INT", "setsid", "-c", *map(str, command)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=ROOT,
            env=environment,
        )
        os.close(slave)
        self._hung_up = threading.Event()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        with suppress(OSError):
            while not self._hung_up.is_set():
                if select.select([self._master], [], [], 0.1)[0]:
                    data = os.read(self._master, 1 << 16)
                    with self._changed:
                        self._chunks.append((perf_counter(), data))
                        self._changed.notify_all()

    def forget(self):
        with self._changed:
            self._chunks.clear()

    def written(self, text, after="", timeout=20):
        """When the pattern was first written since `forget`, and since the pattern `after`."""

        def find():
            seen = b"".join(data for _, data in self._chunks)
            start = re.search(after.encode(), seen)
            if not (found := start and re.compile(text.encode()).search(seen, start.end())):
                return None
            ends = accumulate(len(data) for _, data in self._chunks)
            return next(at for (at, _), end in zip(self._chunks, ends, strict=True) if end >= found.end())

        with self._changed:
            at = self._changed.wait_for(find, timeout)
        assert at, f"{text!r} was never written; the end was {[data[-300:] for _, data in self._chunks[-2:]]}"
        return at

    def each_written(self, text, count):
        """For each of `count` copies of the text in one row, when that many were first written together."""
        times = []

        def find():
            seen = b""
            for at, data in self._chunks:
                seen += data
                most = max(row.count(text.encode()) for row in re.split(rb"\x1b\[\d+;\d+H|\n", seen))
                times.extend([at] * (most - len(times)))
            return len(times) >= count

        with self._changed:
            assert self._changed.wait_for(find, 20), f"{text!r} was written {len(times)} times, not {count}"
        return times

    def resize(self, columns, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self._master, keys.encode())

    def hang_up(self):
        """Close the terminal, as closing its window does."""
        if not self._hung_up.is_set():
            self._hung_up.set()
            self._reader.join()
            os.close(self._master)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(15)
        finally:
            self.process.kill()
            self.hang_up()
