"""A photograph, its limits, and what is found in it. This needs none of the camera's libraries."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from companion.decks.stickers import Sticker
from scoring.cards import Card
from scoring.text import Refusal, listed

PHOTO_BYTES = 30_000_000
PHOTO_PIXELS = 70_000_000
PHOTO_SIDE = 20_000
Flaw = Literal["blurred", "too small"]
Format = Literal["JPEG", "PNG", "WebP"]

_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_JPEG_SCAN, _JPEG_END = 0xDA, b"\xff\xd9"
_JPEG_SEGMENTS = 2_000  # before the picture; a camera writes a dozen
_HEIF_BRANDS = (b"heic", b"heix", b"mif1", b"msf1")


def load_photo(path: Path) -> bytes:
    if path.exists() and not path.is_file():  # a pipe or a port would never end
        raise Refusal("file", "this is not a file")
    with path.open("rb") as file:
        return file.read(PHOTO_BYTES + 1)


def checked_format(data: bytes) -> Format:
    """The format of a whole file of a bearable size, whatever its name says."""
    if len(data) > PHOTO_BYTES:
        raise Refusal("limit", f"a photograph can have {PHOTO_BYTES:,} bytes at most")
    found: Format
    if data.startswith(b"\xff\xd8\xff"):
        found, is_whole = "JPEG", _jpeg_ends(data)
    elif data.startswith(b"\x89PNG\r\n\x1a\n"):
        found, is_whole = "PNG", _PNG_END in data
    elif data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        found, is_whole = "WebP", len(data) >= 8 + int.from_bytes(data[4:8], "little")
    elif data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS:
        raise Refusal("not-a-photo", "this is a HEIC picture: save it as JPEG, PNG or WebP")
    else:
        what = "this is not a JPEG, PNG or WebP picture" if data else "this file is empty"
        raise Refusal("not-a-photo", what)
    if not is_whole:
        raise Refusal("bad-photo", f"this {found} file is cut short: copy or take it again")
    return found


def check_pixels(width: int, height: int) -> None:
    if width * height > PHOTO_PIXELS:
        raise Refusal(
            "limit", f"a photograph can have {PHOTO_PIXELS:,} pixels at most, not {width:,} × {height:,}"
        )
    if max(width, height) > PHOTO_SIDE:
        raise Refusal(
            "limit", f"a photograph's side can have {PHOTO_SIDE:,} pixels at most, not {max(width, height):,}"
        )


def _jpeg_ends(data: bytes) -> bool:
    """A thumbnail in the header has an end of its own, and a phone may put a film after the real one."""
    at = 2
    for _ in range(_JPEG_SEGMENTS):
        at = data.find(b"\xff", at)
        if not 0 <= at < len(data) - 4:
            return False
        if data[at + 1] == _JPEG_SCAN:
            return data.find(_JPEG_END, at) >= 0
        is_padding = data[at + 1] in (0x00, 0xFF)
        at += 1 if is_padding else 2 + int.from_bytes(data[at + 2 : at + 4])
    return False


Point = tuple[float, float]
Corners = tuple[Point, ...]  # clockwise, as shares of the upright picture's sides


@dataclass(frozen=True)
class Sighting:
    """The corners begin at the marker's top left."""

    marker: int
    corners: Corners

    @property
    def card_corners(self) -> Corners:
        """Of the card, and a little around it, if the sticker is on its top left corner."""
        (x, y), (right_x, right_y), _, (below_x, below_y) = self.corners
        return tuple(
            (
                x + across * (right_x - x) + down * (below_x - x),
                y + across * (right_y - y) + down * (below_y - y),
            )
            for across, down in ((-0.7, -0.7), (4.7, -0.7), (4.7, 6.5), (-0.7, 6.5))
        )


@dataclass(frozen=True)
class Lesson:
    """What the reader is told of a deck: its taught pictures, and a name for each."""

    names: tuple[str, ...] = ()
    pictures: tuple[bytes, ...] = field(default=(), repr=False)
    is_complete: bool = False  # every face of the game is among them
    has_stickers: bool = False


@dataclass(frozen=True)
class Spotted:
    """A card with no sticker. Its guess is the number of a picture in the lesson."""

    corners: Corners
    guess: int | None = None
    is_sure: bool = False
    is_whole: bool = True  # nothing hides any of it


@dataclass(frozen=True)
class Reading:
    sightings: tuple[Sighting, ...]
    spotted: tuple[Spotted, ...]  # in reading order


@dataclass(frozen=True)
class Cutout:
    picture: bytes = field(repr=False)
    flaw: Flaw | None  # why it cannot be taught
    twin: int | None  # the number of a picture that looks just the same
    is_misshapen: bool  # unlike the usual cards and the taught ones, as two that overlap are


@dataclass(frozen=True)
class Found:
    sighting: Sighting
    sticker: Sticker


@dataclass(frozen=True)
class Pictured:
    """A card with no sticker. While it is doubtful, `card` is only a guess, if there is one."""

    corners: Corners
    state: Literal["sure", "doubtful", "answered", "left out"]
    card: Card | None = None
    is_whole: bool = True
    is_rough: bool = False  # its corners are only a box around what shows of it
    taken_for: str = ""  # the id of the taught picture
    learnt_as: str = ""  # the id of the picture that its answer taught
    not_learnt: str = ""  # why the deck has no picture of it even now

    def answered(self, card: Card | None, learnt_as: str = "", not_learnt: str = "") -> "Pictured":
        state: Literal["answered", "left out"] = "answered" if card else "left out"
        return replace(self, state=state, card=card, learnt_as=learnt_as, not_learnt=not_learnt)

    def is_named(self, card: Card | None) -> bool:
        return bool(card and self.card and card.face == self.card.face)


@dataclass(frozen=True)
class Photo:
    data: bytes = field(repr=False)  # which must reach no traceback
    found: tuple[Found, ...]
    cards: tuple[Pictured, ...] = ()
    is_lesson: bool = False  # its cards are laid out to be taught, and not to be counted
    needs_counting: bool = False  # by the player, since untaught cards may lie unnoticed

    @property
    def doubtful(self) -> list[int]:
        return [index for index, card in enumerate(self.cards) if card.state == "doubtful"]

    @property
    def remark(self) -> str:
        """On the cards that the deck will ask about again."""
        named = [
            (each.card.face, each.not_learnt) for each in self.cards if each.card and each.state != "doubtful"
        ]
        known = {face for face, cause in named if not cause}
        faces: dict[str, list[str]] = {}
        for face, cause in dict(named).items():
            if face not in known:
                faces.setdefault(cause, []).append(face)
        told = "; ".join(f"{listed(each)} ({cause})" for cause, each in faces.items())
        return told and f"Not remembered for next time: {told}."
