"""Four-cornered shapes and masks in a picture."""

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)


def sides(quad: Floats) -> Floats:
    """Their lengths, from the first corner on."""
    return np.asarray(np.hypot(*(quad[[1, 2, 3, 0]] - quad).T), np.float32)


def slimness(quad: Floats) -> float:
    """Its length against its width."""
    top, right, bottom, left = sides(quad)
    return float(max(top + bottom, left + right) / (min(top + bottom, left + right) + 1e-6))


def area(quad: Floats) -> float:
    return cv2.contourArea(quad)


def is_clockwise(quad: Floats) -> bool:
    return cv2.contourArea(quad, oriented=True) > 0


def overlap(one: Floats, other: Floats) -> float:
    return cv2.intersectConvexConvex(one, other)[0]


def corners_of(width: int, height: int) -> Floats:
    """Of a picture, whose pixels have their middles at whole numbers."""
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) - 0.5


def moved(points: MatLike, transform: MatLike) -> Floats:
    return np.asarray(cv2.perspectiveTransform(points[None], transform)[0], np.float32)


def scaled_to(picture: MatLike, long_side: int) -> tuple[MatLike, float]:
    """And by how much."""
    scale = long_side / max(picture.shape[:2])
    size = max(1, round(picture.shape[1] * scale)), max(1, round(picture.shape[0] * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC), scale


def hull_of(mask: Mask) -> Mask:
    hull = np.zeros(mask.shape, np.uint8)
    if rims := cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        cv2.fillConvexPoly(hull, cv2.convexHull(np.concatenate(rims)), 1)
    return hull.view(bool)


def solid(mask: Mask, side: int) -> Mask:
    """Without its parts that are thinner than this."""
    square = np.ones((side, side), np.uint8)
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, square)).view(bool)


def grown(mask: Mask, by: int) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8))).view(bool)


def doubled(mask: Mask) -> Mask:
    return mask.repeat(2, axis=0).repeat(2, axis=1)
