"""A photograph as a deck sees it. It lives in memory only."""

from typing import NamedTuple

from companion.camera.sighting import Sighting
from companion.decks.stickers import Sticker


class Found(NamedTuple):
    sighting: Sighting
    sticker: Sticker


class Photo(NamedTuple):
    data: bytes
    found: tuple[Found, ...]

    def __repr__(self) -> str:
        """Without the picture, which must reach no traceback."""
        return f"Photo(found={self.found})"
