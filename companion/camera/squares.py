"""Dark shapes that might be markers. Hulls are used, since shake rounds corners and breaks borders."""

from collections.abc import Iterator

import cv2
import numpy as np
from cv2.typing import MatLike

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
