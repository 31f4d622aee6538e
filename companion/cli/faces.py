"""The deck's commands for photographs: `teach`, `read`, `faces`, `rename` and `forget`."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from companion.camera import need_camera
from companion.camera.deck_camera import DeckCamera
from companion.camera.photo import Photo, Pictured, load_photo
from companion.cli.options import AsJson, DeckName, GameName
from companion.decks.faces import TaughtFaces
from companion.decks.store import DeckStore
from companion.home import Home
from companion.home.files import about, save_bytes
from companion.home.shelf import Shelf
from scoring.cards import STANDARD, Box, Card
from scoring.games import plain_name
from scoring.text import Refusal, fold, listed, plural, printable, quoted

app = Typer(rich_markup_mode=None)
_PHOTO_HELP = "JPEG, PNG or WebP."
Taught = Annotated[
    str, Argument(metavar="CARD", help="A taught name, or NAME:2 for only its second picture.")
]


@contextmanager
def _camera(game: str, name: str | None = None, choice: str | None = None) -> Iterator[DeckCamera]:
    store = DeckStore(Home.find())
    deck = store.named(game, name) if name else store.choose(game, choice)
    box = deck.box if game == STANDARD else Shelf(Home.find()).find(game).box
    if not box.census:
        raise Refusal("no-cards", f"{quoted(game)} has no cards to photograph")
    with closing(DeckCamera(store, lambda: deck, box)) as camera:
        yield camera


def _card(box: Box, text: str) -> Card:
    """After commas come the deck file's further columns, as in `Sei L3, orange`."""
    face, *details = map(str.strip, text.split(",", len(box.columns)))
    return box.read(Card(face, details=dict(zip(box.columns, details, strict=False))))


def _state(faces: TaughtFaces, box: Box) -> str:
    untaught = faces.untaught(box)
    rest = f" Still to teach: {listed(untaught)}." if untaught else ""
    return f"The deck knows {plural(len({face.card for face in faces.faces}), 'face')}.{rest}"


@app.command()
def teach(
    game: GameName,
    photo: Annotated[Path, Argument(metavar="PHOTO", help=_PHOTO_HELP, readable=False)],
    cards: Annotated[list[str], Argument(metavar="CARD...", help="Row by row, from the top left.")],
    name: DeckName = None,
) -> None:
    """Teach the faces of cards that lie apart in a photograph. They then need no stickers."""
    need_camera()
    with _camera(game, name) as camera:
        named = [_card(camera.box, card) for card in cards]
        with about(photo):
            camera.teach(camera.lay_out(load_photo(photo)), named)
        print(f"Taught {listed(card.face for card in named)}. {_state(camera.faces, camera.box)}")


@app.command()
def read(
    game: GameName,
    photos: Annotated[list[Path], Argument(metavar="PHOTO...", help=_PHOTO_HELP, readable=False)],
    which: Annotated[str | None, Option("--deck", "--name", metavar="FILE|NAME")] = None,
    as_json: AsJson = False,
) -> None:
    """Say which cards each photograph shows. Nothing is stored."""
    need_camera()
    with _camera(game, choice=which) as camera:
        for path in photos:
            with about(path):
                photo = camera.read(load_photo(path))
            if as_json:
                print(json.dumps(_as_json(photo)))
            else:
                print(*[f"{printable(str(path))}:"] * (len(photos) > 1), *_as_lines(photo), sep="\n")


def _as_json(photo: Photo) -> dict[str, object]:
    stickers = [found.sticker for found in photo.found]
    cards: list[object] = [
        {"marker": each.marker, "card": each.text} for each in stickers if each.status == "card"
    ]
    cards += [
        {"marker": None, "card": each.card and each.card.face, "sure": each.state == "sure"}
        for each in photo.cards
    ]
    found: dict[str, object] = {
        "cards": cards,
        "unknown": [each.marker for each in stickers if each.status != "card"],
    }
    foreign = [{"marker": each.marker, "deck": each.deck} for each in stickers if each.status == "foreign"]
    return {**found, "foreign": foreign} if foreign else found


def _as_lines(photo: Photo) -> Iterator[str]:
    def words(pictured: Pictured) -> str:
        if pictured.card is None:
            return "  ?  a card that is not taught"
        return (
            f"     {pictured.card.face}" if pictured.state == "sure" else f"  ?  perhaps {pictured.card.face}"
        )

    stickers = sorted((found.sticker for found in photo.found), key=lambda each: each.status != "card")
    others = sum(each.status != "card" for each in stickers)
    yield from (f"{sticker.marker:>3}  {sticker.text}" for sticker in stickers)
    yield from map(words, photo.cards)
    yield (
        plural(len(stickers) - others + len(photo.cards), "card")
        + (f", of which {len(photo.doubtful)} doubtful" if photo.doubtful else "")
        + (f", and {plural(others, 'other sticker')}" if others else "")
    )


@app.command()
def faces(
    game: GameName,
    name: DeckName = None,
    save: Annotated[Path | None, Option("--save", metavar="FOLDER", help="Write the pictures there.")] = None,
) -> None:
    """List the taught faces."""
    with _camera(game, name) as camera:
        counts: Counter[str] = Counter()
        for number, face in enumerate(camera.faces.faces, 1):
            counts[face.card] += 1
            if save:
                save_bytes(
                    save / f"{plain_name(face.card) or number}-{counts[face.card]}-{face.id[:6]}.jpg",
                    face.picture,
                )
        for card, count in counts.items():
            print(printable(card) + (f" ({count} pictures)" if count > 1 else ""))
        print(_state(camera.faces, camera.box))


def _pictures_of(camera: DeckCamera, text: str) -> list[str]:
    name, colon, number = text.rpartition(":")
    if not (colon and number.isdecimal()):
        name, number = text, ""
    spellings = {fold(name)}
    with suppress(Refusal):
        spellings.add(fold(_card(camera.box, name).face))
    ids = [face.id for face in camera.faces.faces if fold(face.card) in spellings]
    if not (ids := [each for place, each in enumerate(ids, 1) if number in ("", str(place))]):
        raise Refusal(
            "unknown-card", f"No picture is taught as {quoted(text)}; 'companion deck faces' lists them"
        )
    return ids


@app.command()
def rename(
    game: GameName, card: Taught, new: Annotated[str, Argument(metavar="NEW")], name: DeckName = None
) -> None:
    """Give a taught face another name."""
    with _camera(game, name) as camera:
        ids, named = _pictures_of(camera, card), _card(camera.box, new)
        camera.change(lambda stored: stored.renaming(ids, named))
        print(f"Renamed {plural(len(ids), 'picture')} to {named.face}.")


@app.command()
def forget(game: GameName, card: Taught, name: DeckName = None) -> None:
    """Forget a taught face."""
    with _camera(game, name) as camera:
        ids = _pictures_of(camera, card)
        camera.change(lambda stored: stored.without(ids))
        print(f"Forgot {plural(len(ids), 'picture')}. {_state(camera.faces, camera.box)}")
