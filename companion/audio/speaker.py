"""Running a sound program without ever making the table wait."""

import subprocess
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

Command = Callable[[bytes], list[str]]


class Speaker:
    """Feeds each input to a fresh run of a command. Past `backlog` waiting, the oldest is dropped.

    If a command fails or outlasts `longest_run` seconds, the next one takes over.
    """

    def __init__(self, *commands: Command, backlog: int, longest_run: float = 30) -> None:
        self.failed = False  # no command took the latest input
        self._commands = deque(commands)
        self._longest_run = longest_run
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
            self.failed = not self._play(data)

    def _play(self, data: bytes) -> bool:
        for _ in range(len(self._commands)):
            with suppress(OSError):
                if self._closed or self._succeeds(self._commands[0](data), data):
                    return True
            self._commands.rotate(-1)
        return False

    def _succeeds(self, command: list[str], data: bytes) -> bool:
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as process:
            self._running = process
            with suppress(subprocess.TimeoutExpired):
                process.communicate(data, self._longest_run)
            process.kill()
        was_interrupted = self._running is not process
        return was_interrupted or process.returncode == 0
