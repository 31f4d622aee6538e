"""What a photograph shows: printed stickers, taught faces, and cards that match nothing."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.camera.photo import Lesson, Reading, Sighting, Spotted
from companion.camera.vision.decoding import decode_photo
from companion.camera.vision.faces import faces_of
from companion.camera.vision.flat import INSIDE, Scene
from companion.camera.vision.markers import find_markers
from companion.camera.vision.outlines import find_outlines, in_reading_order
from companion.camera.vision.search import Search
from companion.camera.vision.shapes import Floats, sides
from companion.camera.vision.strangers import (
    along_the_margin,
    broken_strangers,
    corners_beside,
    cut_by_the_edge,
    mistaken_strangers,
    outlined_strangers,
    strips_between,
)
from companion.camera.vision.verdicts import Verdict, judge

_IN_THE_CORNER = 0.3  # widths of a card


@dataclass(frozen=True, eq=False)
class _Card:
    quad: Floats
    seen: float  # the share of it that is in view, or 0 if that is not known
    verdict: Verdict | None = None
    is_whole: bool = False  # so that it can be learnt from

    def from_a_corner(self, marker: MatLike) -> float:
        """In widths of the card."""
        return float(np.linalg.norm(self.quad - marker.mean(axis=0), axis=1).min() / sides(self.quad).min())

    def may_carry(self, marker: MatLike) -> bool:
        """In a fan, a sticker that is far from this card's corners may be on the next card."""
        is_over = cv2.pointPolygonTest(self.quad, marker.mean(axis=0).tolist(), False) > 0
        return is_over and (self.from_a_corner(marker) < 0.38 or self.seen > 0.75 or not self.verdict)


def read_photo(data: bytes, lesson: Lesson | None = None) -> Reading:
    """With no lesson, only stickers are looked for. A card with a sticker is known by that alone."""
    scene = Scene(decode_photo(data, "RGB" if lesson else "L"))
    grey = cv2.cvtColor(scene.picture, cv2.COLOR_RGB2GRAY) if lesson else scene.picture
    markers = find_markers(grey, looks_closer=not lesson or lesson.has_stickers)
    cards = _without_stickered(_cards(scene, lesson), markers) if lesson else []
    spotted = []
    for card in (cards[index] for index in in_reading_order([card.quad for card in cards])):
        guess, is_sure = (card.verdict.card.face, card.verdict.is_sure) if card.verdict else (None, False)
        spotted.append(Spotted(scene.shares(card.quad), guess, is_sure, card.is_whole))
    sightings = (Sighting(marker, scene.shares(quad)) for marker, quad in sorted(markers.items()))
    return Reading(tuple(sightings), tuple(spotted))


def _without_stickered(cards: list[_Card], markers: Mapping[int, MatLike]) -> list[_Card]:
    """A sticker is on the topmost card that has it in a corner, or else on the one whose corner is nearest.

    It also hides part of that card's face, which then looks like a strip of a further card.
    """
    pairs = sorted(
        (max(card.from_a_corner(quad), _IN_THE_CORNER), index, marker)
        for marker, quad in markers.items()
        for index, card in enumerate(cards)
        if card.may_carry(quad)
    )
    carriers: dict[int, int] = {}
    for _, index, marker in pairs:
        if cards[index].seen and marker not in carriers.values():
            carriers.setdefault(index, marker)
    strips = {index for _, index, _ in pairs if not cards[index].seen}
    return [card for index, card in enumerate(cards) if index not in carriers and index not in strips]


def _cards(scene: Scene, lesson: Lesson) -> list[_Card]:
    """From the top of the heap down."""
    outlines, verdicts = find_outlines(scene.picture), []
    if lesson.pictures:
        faces = faces_of(lesson)
        search = Search(scene, faces)
        placed = search.run(outlines.whole)
        whole = outlined_strangers(
            scene, list(filter(search.is_unexplained, outlines.whole)), [each.quad for each in placed]
        )
        verdicts = judge(scene, faces, placed, whole)
    else:
        whole = outlined_strangers(scene, outlines.whole, [])
    lone, verdicts = mistaken_strangers(scene, outlines.whole, verdicts)
    apart = [*((quad, None) for quad in whole), *lone]
    in_view = [quad for quad, _ in apart]
    known = [*in_view, *(each.card.quad for each in verdicts)]
    broken = broken_strangers(scene, outlines.broken, known)
    strips = strips_between(verdicts, in_view + broken)
    corners = broken + corners_beside(scene, known + broken + strips)
    corners += cut_by_the_edge(scene, known, corners + strips)
    return [
        *(_Card(along_the_margin(scene, quad, outlines.whole), 1, guess, True) for quad, guess in apart),
        *(_Card(quad, 0) for quad in strips),
        *map(_by_its_face, verdicts),
        *(_Card(quad, 0) for quad in corners),
    ]


def _by_its_face(verdict: Verdict) -> _Card:
    """A doubtful face may lie askew on its card, and take in some of the table."""
    seen = float(verdict.seen.sum() / INSIDE.sum())
    return _Card(verdict.card.quad, seen, verdict, verdict.is_sure and seen > 0.99)
