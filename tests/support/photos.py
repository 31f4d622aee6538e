"""Decks with printed stickers or taught faces, and photographs of their cards."""

from dataclasses import asdict
from functools import cache

from companion.camera.labels import stickers_pdf
from companion.camera.vision.reading import read_photo
from companion.camera.worker import PhotoReader
from companion.decks.deck import Deck
from companion.decks.stickers import Label, with_stickers
from scoring.games import find_game
from tests.support.card_art import picture_deck
from tests.support.in_process import companion
from tests.support.saved import save_deck
from tests.support.scenes import CLEAN, apart, cut_out, photograph, photograph_cards, spread


@cache
def sticker(marker):
    return cut_out(stickers_pdf("A test", [Label(marker, "Card")], "a4"), 1)[0]


def photo_of(markers, seed=1, width=1200):
    """A sharp JPEG; with no markers, of one bare card."""
    return photograph(seed, [sticker(marker) for marker in markers] or [None], width=width)


def printed_deck(game, others=()):
    return with_stickers(Deck(game=game, name=game), others)


def save_printed(home, deck):
    save_deck(home, deck.game, deck.cards, blanks=list(map(asdict, deck.blanks)))


def sightings_in(photo):
    return read_photo(photo).sightings


def reading_waits_for(monkeypatch, event):
    read = PhotoReader.read
    monkeypatch.setattr(PhotoReader, "read", lambda *given: event.wait(30) and read(*given))


def markers_of(deck, **counts):
    """So many cards of each face."""
    return [
        marker
        for face, count in counts.items()
        for marker in [card.marker for card in deck.cards if card.face == face][:count]
    ]


GOODS = picture_deck(list(find_game("wheedle").box.census))


def stickered(face, marker):
    card, (height, width) = GOODS[face].copy(), sticker(marker).shape
    card[10 : 10 + height, 10 : 10 + width] = sticker(marker)[..., None]
    return card


def laid_out(cards, seed=1, conditions=CLEAN):
    """Apart and in rows, as for teaching."""
    return photograph_cards(seed, list(cards), apart, conditions, width=1400)[0]


def hand_of(deck, names, seed=1, layout=spread):
    return photograph_cards(seed, [deck[name] for name in names], layout, width=1400)[0]


def teach(folder, game, deck, *flags):
    (path := folder / "lesson.jpg").write_bytes(laid_out(deck.values()))
    return companion("deck", "teach", game, path, *deck, *flags)
