"""The outlines of cards in a picture, whatever is printed on them."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.camera.vision.edges import LEAST_SUPPORT, snapped
from companion.camera.vision.shapes import (
    Floats,
    Mask,
    area,
    floats,
    is_clockwise,
    overlap,
    scaled_to,
    sides,
    slimness,
)

_SIDE = 700  # pixels, at which outlines are looked for
_SMALLEST = 32  # pixels to a card's short side
_LEVELS = (30, 55, 85, 120, 155, 190, 225)
_EDGES = ((5, 12), (14, 35), (40, 100))
_MOST_SHAPES = 400  # so that a chequered tablecloth is soon done with


@dataclass(frozen=True)
class Outlines:
    """Each one's corners, clockwise, the largest first."""

    whole: list[Floats]
    broken: list[Floats]  # a part of the edge is missing, as where a corner lies under another card


def find_outlines(picture: MatLike, side: int = _SIDE) -> Outlines:
    """A frame that is printed on a card is among them."""
    small, scale = scaled_to(picture, min(side, max(picture.shape[:2])))
    smooth = cv2.GaussianBlur(small, (0, 0), 0.9)
    shapes = _distinct([quad for mask in _masks(smooth) for quad in _quads(mask)])
    rough = [quad for quad in shapes if _is_card_shaped(quad)]
    if not rough:
        return Outlines([], [])
    colours = np.asarray(smooth, np.float32)
    nearer, _ = snapped(colours, np.array(sorted(rough, key=area, reverse=True)[:_MOST_SHAPES]))
    quads, support = snapped(colours, nearer)
    order = np.argsort(-support.sum(axis=1))
    is_whole = support.min(axis=1) >= LEAST_SUPPORT
    is_broken = ~is_whole & (support.min(axis=1) >= 0.3) & (support.mean(axis=1) >= LEAST_SUPPORT)

    def chosen(which: Mask) -> list[Floats]:
        cards = _distinct([quad for quad in quads[order[which[order]]] if _is_card_shaped(quad)])
        return [floats((quad + 0.5) / scale - 0.5) for quad in sorted(cards, key=area, reverse=True)]

    return Outlines(chosen(is_whole), chosen(is_broken))


def outermost(outlines: list[Floats]) -> list[Floats]:
    """Without what is printed on the cards, and without a mat or a box that they lie on."""
    kept: list[Floats] = []
    for quad in outlines:
        if not any(overlap(quad, other) > 0.3 * area(quad) for other in kept):
            kept.append(quad)
    kept = [quad for quad in kept if area(quad) > area(kept[0]) / 4]
    if len(kept) > 3:
        size, shape = np.median([(area(quad), slimness(quad)) for quad in kept], axis=0)
        kept = [quad for quad in kept if area(quad) > 0.4 * size and 0.72 < slimness(quad) / shape < 1.4]
    if len(kept) != 1:
        return kept
    smaller = outermost([quad for quad in outlines if area(quad) < area(kept[0]) / 4.5])
    alike = [quad for quad in smaller if area(quad) > 0.7 * area(smaller[0]) and 1.25 < slimness(quad) < 1.7]
    beside = sum(not overlap(quad, kept[0]) for quad in smaller)  # which cannot be printed on it
    are_cards = len(alike) > max(1, 0.7 * len(smaller)) or 2 <= beside <= len(smaller) - 2
    return smaller if are_cards else kept


def without_mats(outlines: list[Floats]) -> list[Floats]:
    """A tile or a coaster under one card is far larger than the others, and holds one that is like them."""
    outer = outermost(outlines)

    def is_a_mat(quad: Floats) -> bool:
        held = [each for each in outlines if overlap(each, quad) > 0.95 * area(each)]
        return any(
            0.6 < area(each) / area(other) < 1.6 and 0.85 < slimness(each) / slimness(other) < 1.18
            for other in outer
            if area(quad) > 1.9 * area(other)
            for each in held
            if area(quad) > 1.9 * area(each)
        )

    return [quad for quad in outlines if not (outer[1:] and is_a_mat(quad))]


def in_reading_order(quads: list[Floats]) -> list[int]:
    """Row by row. The rows may slope, as those of a camera that is held askew do."""
    if not quads:
        return []
    runs = np.concatenate([np.roll(quad, -1, axis=0) - quad for quad in quads]) @ (1, 1j)
    slope = np.angle(((runs / np.abs(runs)) ** 4).sum()) / 4
    middles = np.array([quad.mean(axis=0) for quad in quads]) @ (1, 1j) * np.exp(-1j * slope)
    gap = 0.4 * np.median([np.ptp(quad[:, 1]) for quad in quads])
    down = np.argsort(middles.imag)
    rows = np.cumsum(np.diff(middles.imag[down], prepend=-np.inf) > gap)
    return [int(index) for index in down[np.lexsort((middles.real[down], rows))]]


def _masks(picture: MatLike) -> Iterator[MatLike]:
    """A card's margin is lighter or darker than the table, or is at least parted from it by an edge."""
    red, green, blue = cv2.split(picture)
    whiteness = cv2.min(cv2.min(red, green), blue)
    for level in _LEVELS:
        yield cv2.threshold(whiteness, level, 255, cv2.THRESH_BINARY)[1]
    around = cv2.blur(whiteness, (_SIDE // 8,) * 2)
    yield cv2.compare(whiteness, cv2.add(around, 3), cv2.CMP_GT)
    for low, high in _EDGES:
        yield cv2.dilate(cv2.Canny(picture, low, high), np.ones((2, 2), np.uint8))


def _quads(mask: MatLike) -> Iterator[Floats]:
    height, width = mask.shape
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(contour) < 4 or min(cv2.boundingRect(contour)[2:]) < _SMALLEST:
            continue
        hull = cv2.convexHull(contour)
        within, (across, down) = cv2.contourArea(hull), cv2.minAreaRect(hull)[1]
        if min(across, down) < _SMALLEST or not 0.72 * across * down < within < 0.93 * width * height:
            continue
        quad = np.asarray(cv2.approxPolyN(hull.astype(np.float32), 4), np.float32).reshape(-1, 2)
        if len(quad) == 4 and within > 0.88 * area(quad):
            yield quad if is_clockwise(quad) else quad[::-1].copy()


def _is_card_shaped(quad: Floats) -> bool:
    lengths = sides(quad)
    if lengths.min() < 0.8 * _SMALLEST or (lengths / np.roll(lengths, 2)).max() > 1.4:
        return False
    along = (np.roll(quad, -1, axis=0) - quad) / lengths[:, None]
    return bool(np.abs((along * np.roll(along, 1, axis=0)).sum(axis=1)).max() < 0.45) and slimness(quad) < 2.3


def _distinct(quads: list[Floats]) -> list[Floats]:
    """The first of each that were found several times."""
    if not quads:
        return []
    boxes = np.array([[*quad.min(axis=0), *quad.max(axis=0), area(quad) ** 0.5] for quad in quads])
    is_new = np.ones(len(quads), bool)
    for index, box in enumerate(boxes):
        if is_new[index]:
            is_new[index + 1 :] &= np.abs(boxes[index + 1 :] - box).max(axis=1) > 1.5 + 0.02 * box[-1]
    return [quad for quad, new in zip(quads, is_new, strict=True) if new]
