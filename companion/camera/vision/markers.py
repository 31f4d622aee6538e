"""The family of markers, and finding smeared ones that OpenCV's detector misses.

The likeliest marker is blurred so as to look most like a dark square. It is believed only if it then
explains nearly all of it, and no cell would fit better in the other colour. Nothing is error-corrected,
since a false card is worse than a missed one. Smaller families are seen in artwork where there is none.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from companion.camera.vision.shapes import Floats
from scoring.limits import MARKERS

FAMILY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h11)
CELLS = 8  # to a side, with the black border


def cells_of(marker: int) -> NDArray[np.float32]:
    """By row and column: 1 for white and 0 for black."""
    return np.asarray(FAMILY.generateImageMarker(marker, CELLS) > 0, np.float32)


_MOST_SQUARES = 1_500  # so that a chequered tablecloth takes a second at most


def find_markers(grey: MatLike, looks_closer: bool) -> dict[int, MatLike]:
    """Each one's corners. OpenCV finds the sharp ones quickly, and a closer look the smeared ones."""
    quads, ids, _ = _detector().detectMarkers(grey)
    found = {int(marker): quad[0] for marker, quad in zip(ids.ravel(), quads, strict=True)} if quads else {}
    for quad in islice(dark_squares(grey), _MOST_SQUARES if looks_closer else 0):
        middle = quad.mean(axis=0).tolist()
        is_known = any(cv2.pointPolygonTest(known, middle, False) > 0 for known in found.values())
        if not is_known and (matched := match_marker(grey, quad)):
            found.setdefault(*matched)
    return found


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    tuning = cv2.aruco.DetectorParameters()
    tuning.adaptiveThreshWinSizeMin = tuning.adaptiveThreshWinSizeMax = 17
    tuning.minMarkerPerimeterRate = 0.02
    tuning.perspectiveRemovePixelPerCell = 8
    tuning.perspectiveRemoveIgnoredMarginPerCell = 0.3
    tuning.errorCorrectionRate = 0.2  # one wrong cell; with two, chequered artwork can pass for a marker
    return cv2.aruco.ArucoDetector(FAMILY, tuning)


_WINDOW, _CONTRAST = 11, 3  # dark is this far below the mean of the window around it
_SMALLEST = 9  # pixels to a side
_LEAST_FILL = 0.85  # of the quad, by the hull
_LONGEST = 2.2  # side against side


def dark_squares(grey: MatLike) -> Iterator[MatLike]:
    """Each one's corners, clockwise. They are looked for at half the size, where there is less noise."""
    if min(grey.shape) < 2 * _SMALLEST:
        return
    half = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    dark = cv2.adaptiveThreshold(
        half, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, _WINDOW, _CONTRAST
    )
    for contour in cv2.findContours(dark, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        if len(contour) < 3 * _SMALLEST or cv2.contourArea(contour, oriented=True) > 0:  # a speck or a hole
            continue
        hull, sides = cv2.convexHull(contour), cv2.minAreaRect(contour)[1]
        if len(hull) < 4 or min(sides) < max(_SMALLEST, max(sides) / _LONGEST):
            continue
        quad = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        if len(quad) == 4 and cv2.contourArea(hull) >= _LEAST_FILL * cv2.contourArea(quad):
            margin = (quad - quad.mean(axis=0)) / min(sides)  # a contour runs through its pixels' middles
            yield 2 * (quad + margin) + 0.5


_DOTS = 3  # to a cell
_RIM = 1  # dots of the white margin that are looked at
_SIDE = CELLS * _DOTS + 2 * _RIM
_BLUR = 7  # the width in dots of the widest blur
_CODE = slice(_RIM + _DOTS + 1, -_RIM - _DOTS, _DOTS)  # the middles of the cells inside the border
_BORDER = [_RIM + 1, -_RIM - 2]  # and those of the border's two rows
_LEAST_LIKENESS = 0.65
_MOST_UNEXPLAINED = 0.1
_MOST_DOUBT = 0.3  # at 0.5 a cell fits either colour alike


def match_marker(grey: MatLike, quad: MatLike) -> tuple[int, MatLike] | None:
    """The marker, and the quad's corners from that marker's top left."""
    patch = _straightened(grey, quad)
    code = patch[_CODE, _CODE].ravel()
    if patch[_BORDER, _CODE].mean() + patch[_CODE, _BORDER].mean() >= 2 * code.mean():
        return None
    likeness = _codes() @ (code - code.mean()) / (np.linalg.norm(code - code.mean()) + 1e-6)
    if likeness.max() < _LEAST_LIKENESS:
        return None
    marker, turns = divmod(int(likeness.argmax()), 4)
    unexplained, doubt = _misfit(patch, np.rot90(cells_of(marker), turns))
    if unexplained > _MOST_UNEXPLAINED or doubt > _MOST_DOUBT:
        return None
    return marker, np.roll(quad, turns, axis=0)


def _straightened(grey: MatLike, quad: MatLike) -> Floats:
    near, far = 2 * _RIM - 0.5, 2 * (_SIDE - _RIM) - 0.5
    square = np.array([[near, near], [far, near], [far, far], [near, far]], np.float32)
    twice = cv2.warpPerspective(grey, cv2.getPerspectiveTransform(quad, square), (2 * _SIDE,) * 2)
    return np.asarray(cv2.resize(twice, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), np.float32)


def _misfit(patch: Floats, cells: Floats) -> tuple[float, float]:
    """The share of the patch's variance that is left over, and how far the worst cell leans the other way."""
    sharp = np.pad(np.kron(cells, np.ones((_DOTS, _DOTS), np.float32)), _RIM + _BLUR // 2, constant_values=1)
    shifted = sliding_window_view(sharp, (_BLUR, _BLUR)).reshape(_SIDE**2, -1)
    soft = cv2.GaussianBlur(sharp, (0, 0), 1.2)[_BLUR // 2 : -(_BLUR // 2), _BLUR // 2 : -(_BLUR // 2)]
    down, across = (slope.reshape(-1, 1) for slope in np.gradient(soft))
    # Beside the blur: uneven light, glare on one side, and corners that are a little off.
    x, y = _places()
    bends = np.hstack([x, y, x * y])
    terms = np.hstack(
        [shifted, np.ones_like(x), x, y, soft.reshape(-1, 1) * bends, down * bends, across * bends]
    )
    weights = np.linalg.solve(terms.T @ terms + 0.1 * np.eye(terms.shape[1]), terms.T @ patch.ravel())
    left_over = patch - (terms @ weights).reshape(patch.shape)
    blur = weights[: _BLUR**2].reshape(_BLUR, _BLUR)[::-1, ::-1]
    one_cell = cv2.boxFilter(
        np.pad(blur, 1), -1, (_DOTS, _DOTS), normalize=False, borderType=cv2.BORDER_CONSTANT
    )
    whiter = cv2.filter2D(left_over, -1, one_cell, borderType=cv2.BORDER_CONSTANT)[_CODE, _CODE]
    leaning = whiter / np.square(one_cell).sum() * (1 - 2 * cells[1:-1, 1:-1])
    return float(left_over.var() / patch.var()), float(leaning.max())


@cache
def _places() -> tuple[Floats, Floats]:
    """Each dot's x and y from the middle, as columns."""
    y, x = (np.mgrid[:_SIDE, :_SIDE].reshape(2, -1, 1) / _SIDE * 4 - 2).astype(np.float32)
    return x, y


@cache
def _codes() -> Floats:
    """A row of unit length for each marker in each of its four turns."""
    inner = (cells_of(marker)[1:-1, 1:-1] for marker in range(MARKERS))
    codes = np.array([np.rot90(code, turns).ravel() for code in inner for turns in range(4)])
    codes -= codes.mean(axis=1, keepdims=True)
    return np.asarray(codes / np.linalg.norm(codes, axis=1, keepdims=True), np.float32)
