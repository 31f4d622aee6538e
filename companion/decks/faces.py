"""The faces that a deck has been taught: each a picture of the card alone, and its name."""

import hashlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from pydantic import Base64Bytes

from companion.home.files import about, read_text
from companion.home.settings import StoredFile, parse_json, save_json
from scoring import limits
from scoring.cards import Box, Card
from scoring.text import Refusal

MOST_FACES = 600
FACES_BYTES = 60_000_000
FACES_SUFFIX = ".faces"


@dataclass(frozen=True)
class TaughtFace:
    card: str
    picture: Base64Bytes = field(repr=False)  # a JPEG
    details: dict[str, str] = field(default_factory=dict)

    @cached_property
    def id(self) -> str:
        return hashlib.sha256(self.picture).hexdigest()[:16]

    def named(self, card: Card) -> "TaughtFace":
        return replace(self, card=card.face, details=dict(card.details))


@dataclass(frozen=True)
class TaughtFaces(StoredFile):
    """One name may have several pictures."""

    most_values = limits.DECK_VALUES
    faces: tuple[TaughtFace, ...] = ()

    def __post_init__(self) -> None:
        if len(self.faces) > MOST_FACES:
            raise Refusal("limit", f"a deck can be taught {MOST_FACES} pictures at most: forget some first")

    def in_box(self, box: Box) -> list[tuple[TaughtFace, Card]]:
        """A game file may have lost a card since. Its picture is kept, but nothing is taken for it."""
        found = []
        for face in self.faces:
            with suppress(Refusal):
                found.append((face, box.read(Card(face.card, details=face.details))))
        return found

    def untaught(self, box: Box) -> list[str]:
        kinds = {box.kind(card) for _, card in self.in_box(box)}
        return [kind for kind in box.census if kind not in kinds]

    def adding(self, faces: Iterable[TaughtFace]) -> "TaughtFaces":
        known = {face.id for face in self.faces}
        return TaughtFaces((*self.faces, *(face for face in faces if face.id not in known)))

    def renaming(self, ids: Collection[str], card: Card) -> "TaughtFaces":
        return TaughtFaces(tuple(face.named(card) if face.id in ids else face for face in self.faces))

    def without(self, ids: Collection[str]) -> "TaughtFaces":
        return TaughtFaces(tuple(face for face in self.faces if face.id not in ids))


def load_faces(path: Path) -> TaughtFaces:
    """A file that cannot be read is refused, so nothing is ever written over it."""
    with about(path):
        if not path.exists():
            return TaughtFaces()
        status = path.stat()
        return _load(path, (status.st_mtime_ns, status.st_size, status.st_ino))


@lru_cache(maxsize=2)
def _load(path: Path, _version: object) -> TaughtFaces:
    return parse_json(read_text(path, FACES_BYTES), TaughtFaces)


def save_faces(path: Path, faces: TaughtFaces) -> None:
    save_json(path, faces)
    _load.cache_clear()
