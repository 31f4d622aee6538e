"""A photograph as a deck sees it. It lives in memory only."""

from dataclasses import dataclass, field

from companion.camera.sighting import Sighting
from companion.decks.stickers import Sticker


@dataclass(frozen=True)
class Found:
    sighting: Sighting
    sticker: Sticker


@dataclass(frozen=True)
class Photo:
    data: bytes = field(repr=False)
    found: tuple[Found, ...]
