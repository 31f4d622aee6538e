"""Reading photographs beside a running match.

It is done in another process, at a low priority. In a thread, loading OpenCV alone would hold the
interpreter's lock for long enough to spoil a race, and a decoder's crash would end the match.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import IO, Any, cast

from companion.camera import need_camera
from companion.camera.photo import Corners, Cutout, Lesson, Reading, checked_format
from scoring.text import Refusal

_PATIENCE = 90.0  # seconds for one photograph; the first also makes every taught face ready


class PhotoReader:
    """For any thread but the table's: each call waits for its answer. The process starts at the first."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._worker: subprocess.Popen[bytes] | None = None
        self._closed = False

    def read(self, data: bytes, lesson: Lesson | None) -> Reading:
        return cast(Reading, self._ask("read_photo", data, lesson))

    def laid_out(self, data: bytes) -> tuple[Corners, ...]:
        return cast(tuple[Corners, ...], self._ask("laid_out", data))

    def cut_out(self, data: bytes, cards: Sequence[tuple[str, Corners]], lesson: Lesson) -> list[Cutout]:
        return cast(list[Cutout], self._ask("cut_out", data, cards, lesson))

    def patch_picture(self, data: bytes, corners: Corners, size: tuple[int, int]) -> bytes:
        """What lies within the corners, as rows of RGB."""
        return cast(bytes, self._ask("patch_picture", data, corners, size))

    def close(self) -> None:
        self._closed = True
        if worker := self._worker:
            worker.kill()
        with self._turn:
            self._stop()

    def _ask(self, job: str, data: bytes, *more: object) -> Any:
        need_camera()
        checked_format(data)
        with self._turn:
            if self._closed:
                raise Refusal("closed", "The match is closed")
            try:
                answer, refusal = self._exchange((job, data, more))
            except (EOFError, OSError):
                self._stop()
                raise Refusal("bad-photo", "this photograph could not be read: take it again") from None
        if refusal:
            raise Refusal(*refusal)
        return answer

    def _exchange(self, job: object) -> Any:
        if self._worker is None or self._worker.poll() is not None:
            self._stop()
            self._worker = subprocess.Popen(
                [sys.executable, "-P", "-m", "companion.camera.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,  # or a decoder's remarks would land on the dashboard
            )
        worker = self._worker
        assert worker.stdin is not None
        assert worker.stdout is not None
        watchdog = threading.Timer(_PATIENCE, worker.kill)
        watchdog.daemon = True
        watchdog.start()
        try:
            return exchange(job, worker.stdin, worker.stdout)
        finally:
            watchdog.cancel()

    def _stop(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with suppress(OSError), worker:
                worker.kill()


def exchange(job: object, to_worker: IO[bytes], from_worker: IO[bytes]) -> Any:
    """The other end of `main`. Raises EOFError or OSError if the worker has died."""
    pickle.dump(job, to_worker)
    to_worker.flush()
    try:
        return pickle.load(from_worker)
    except pickle.UnpicklingError:  # it died in mid-answer
        raise EOFError from None


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    from companion.camera.vision.cutting import cut_out, laid_out, patch_picture
    from companion.camera.vision.reading import read_photo

    jobs: dict[str, Callable[..., object]] = {
        job.__name__: job for job in (read_photo, laid_out, cut_out, patch_picture)
    }
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            job, data, more = pickle.load(sys.stdin.buffer)
            answer: tuple[object, tuple[str, str] | None]
            try:
                answer = jobs[job](data, *more), None
            except Refusal as refusal:
                answer = None, (refusal.code, refusal.message)
            del data
            sys.stdout.buffer.write(pickle.dumps(answer))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
