"""The process in which photographs are decoded. It ends when its stdin does."""

import os
import pickle
import sys
from contextlib import suppress
from typing import IO, Any

from scoring.refusal import Refusal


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
    from companion.camera.reading import card_picture, read_photo

    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            data, sighting, size = pickle.load(sys.stdin.buffer)
            answer: tuple[object, tuple[str, str] | None]
            try:
                answer = card_picture(data, sighting, size) if sighting else read_photo(data), None
            except Refusal as refusal:
                answer = None, (refusal.code, refusal.message)
            del data
            sys.stdout.buffer.write(pickle.dumps(answer))
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
