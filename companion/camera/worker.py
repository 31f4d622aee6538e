"""The process in which photographs are decoded. It ends when its stdin does."""

import os
import pickle
import sys
from contextlib import suppress

from scoring.refusal import Refusal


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
