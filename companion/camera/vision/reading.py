"""What a photograph shows: printed stickers, taught faces, and cards that match nothing."""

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


@dataclass(frozen=True, eq=False)
class _Card:
    quad: Floats
    seen: float  # the share of it that is in view, or 0 if that is not known
    verdict: Verdict | None = None
    is_whole: bool = False  # so that it can be learnt from

    def carries(self, marker: MatLike) -> bool:
        """In a fan, a sticker that is far from this card's corners may be on the next card."""
        middle = marker.mean(axis=0)
        is_at_corner = np.linalg.norm(self.quad - middle, axis=1).min() < 0.38 * sides(self.quad).min()
        is_over = cv2.pointPolygonTest(self.quad, middle.tolist(), False) > 0
        return bool(is_over and (is_at_corner or self.seen > 0.75 or not self.verdict))


def read_photo(data: bytes, lesson: Lesson | None = None) -> Reading:
    """With no lesson, only stickers are looked for. A card with a sticker is known by that alone."""
    scene = Scene(decode_photo(data, "RGB" if lesson else "L"))
    grey = cv2.cvtColor(scene.picture, cv2.COLOR_RGB2GRAY) if lesson else scene.picture
    markers = find_markers(grey, looks_closer=not lesson or lesson.has_stickers)
    cards = _cards(scene, lesson) if lesson else []
    for marker in markers.values():
        if carrier := next((card for card in cards if card.carries(marker)), None):
            cards.remove(carrier)
    spotted = []
    for card in (cards[index] for index in in_reading_order([card.quad for card in cards])):
        guess, is_sure = (card.verdict.card.face, card.verdict.is_sure) if card.verdict else (None, False)
        spotted.append(Spotted(scene.shares(card.quad), guess, is_sure, card.is_whole))
    sightings = (Sighting(marker, scene.shares(quad)) for marker, quad in sorted(markers.items()))
    return Reading(tuple(sightings), tuple(spotted))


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
