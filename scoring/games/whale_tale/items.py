"""Reading and writing the items of a line: faces, counts and tags."""

import re
from collections.abc import Collection
from itertools import groupby
from typing import Any

from scoring.games.whale_tale.cards import BLOCK, ORCA, SPECIES, read_piece, read_whole_piece
from scoring.moves import Items, Move
from scoring.players import Players, checked_name
from scoring.refusal import Refusal
from scoring.words import counted

_TAG = re.compile(r"[0-9A-Fa-f]{8,20}")


def colour_word(text: str) -> str:
    return checked_name(text, "a colour").lower()


def among(name: str, allowed: Collection[str], code: str, what: str) -> str:
    if name not in allowed:
        raise Refusal(code, f"{name} is not {what}")
    return name


def species_name(text: str) -> str:
    return among(read_piece(text).name, SPECIES, "not-a-species", "a species that can be laid")


def laid_face(text: str) -> str:
    species_name(text)
    return read_whole_piece(text).face


def kept_face(text: str) -> str:
    return among(read_piece(text).name, (ORCA, BLOCK), "not-declared", "an Orca or a Block")


def one_by_one(items: Items) -> list[str]:
    return [name for count, name in map(counted, items) for _ in range(1 if count is None else count)]


def with_counts(faces: Items) -> Items:
    runs = ((len(list(run)), face) for face, run in groupby(faces))
    return tuple(face if count == 1 else f"{count} {face}" for count, face in runs)


def _split_tag(items: Items) -> tuple[Items, str]:
    return (items[:-1], items[-1].upper()) if items and _TAG.fullmatch(items[-1]) else (items, "")


class OneCard(Move):
    """A move about one card. If that was tapped, its tag follows the face."""

    card: str
    tag: str = ""

    @classmethod
    def face(cls, text: str) -> str:
        return read_piece(text).face

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        rest, tag = _split_tag(items)
        return {"card": cls.face(cls.only(tuple(one_by_one(rest)))), "tag": tag}

    def write_items(self, players: Players) -> Items:
        return (self.card, self.tag) if self.tag else (self.card,)


class MaybeTapped(Move):
    tag: str = ""

    @classmethod
    def read_items(cls, items: Items, players: Players) -> dict[str, Any]:
        rest, tag = _split_tag(items)
        return super().read_items(rest, players) | {"tag": tag}

    def write_items(self, players: Players) -> Items:
        return (self.tag,) if self.tag else ()
