"""Running a sound program without ever making the table wait."""

import subprocess
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

_LONGEST_RUN = 30


class Speaker:
    """Feeds each input to a fresh run of a command. Past `backlog` waiting, the oldest is dropped."""

    def __init__(self, command: Callable[[bytes], list[str]], backlog: int) -> None:
        self.failed = False
        self._command = command
        self._waiting: deque[bytes] = deque(maxlen=backlog)
        self._changed = threading.Condition()
        self._running: subprocess.Popen[bytes] | None = None
        self._closed = False
        threading.Thread(target=self._run, name="speaker", daemon=True).start()

    def send(self, data: bytes, interrupt: bool = False) -> None:
        with self._changed:
            if interrupt:
                self._silence()
            self._waiting.append(data)
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._silence()
            self._changed.notify()

    def _silence(self) -> None:
        self._waiting.clear()
        if running := self._running:
            self._running = None
            running.kill()

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                data = self._waiting.popleft()
            try:
                self._play(data)
            except OSError:
                self.failed = True

    def _play(self, data: bytes) -> None:
        quiet = subprocess.DEVNULL
        with subprocess.Popen(
            self._command(data), stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
        ) as process:
            self._running = process
            with suppress(subprocess.TimeoutExpired):
                process.communicate(data, _LONGEST_RUN)
            process.kill()
        self.failed = self._running is process and process.returncode != 0
