"""Cards made flat: all of one size, so that any two can be compared pixel by pixel.

A pose is the homography from that flat frame to the photograph.
"""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.camera.photo import Corners
from companion.camera.vision.shapes import (
    Floats,
    Mask,
    area,
    corners_of,
    floats,
    grown,
    is_clockwise,
    moved,
    sides,
)

WIDTH, HEIGHT = SIZE = 112, 160
CORNERS = corners_of(*SIZE)
MIDDLE = np.array([WIDTH - 1, HEIGHT - 1]) / 2
HALF_TURN = np.array([[-1, 0, WIDTH - 1], [0, -1, HEIGHT - 1], [0, 0, 1]], float)
Pose = MatLike


def _within_rim() -> Mask:
    """The rim and the round corners are blurred with the table, so they say nothing."""
    inner = np.zeros((HEIGHT, WIDTH), np.uint8)
    inner[8:-8, 8:-8] = 1
    return np.asarray(cv2.dilate(inner, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (11, 11))) > 0)


INSIDE = _within_rim()


def pose_of(quad: Floats) -> Pose:
    """One of the two in which the card's short sides are the flat frame's."""
    top, right, bottom, left = sides(quad)
    return cv2.getPerspectiveTransform(
        CORNERS, quad if top + bottom < left + right else np.roll(quad, 1, axis=0)
    )


def quad_of(pose: Pose) -> Floats:
    return moved(CORNERS, pose)


def is_plausible(pose: Pose) -> bool:
    quad = quad_of(pose)
    lengths = sides(quad)
    return bool(cv2.isContourConvex(quad) and is_clockwise(quad) and 32 < lengths.min() > lengths.max() / 3)


def grey_of(colours: MatLike) -> MatLike:
    """With more blue than the eye takes, so that yellow shows on white."""
    return cv2.transform(colours, np.array([[0.3, 0.4, 0.3]]))


class Scene:
    def __init__(self, picture: MatLike) -> None:
        self.picture = picture
        self._halves = [picture]

    def flat(self, pose: Pose, size: tuple[int, int] = SIZE) -> MatLike:
        """From a copy that is small enough, since a warp only samples."""
        shrink = (area(quad_of(pose)) / (size[0] * size[1])) ** 0.5
        level = min(int(math.log2(max(shrink, 1)) + 0.3), 6)
        while len(self._halves) <= level:
            self._halves.append(cv2.pyrDown(self._halves[-1]))
        to_flat = cv2.getPerspectiveTransform(corners_of(*size), CORNERS)
        return cv2.warpPerspective(
            self._halves[level],
            np.diag([0.5**level, 0.5**level, 1]) @ pose @ to_flat,
            size,
            flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR,
            borderMode=cv2.BORDER_REPLICATE,
        )

    def shares(self, quad: MatLike) -> Corners:
        return tuple((x, y) for x, y in (quad / self.picture.shape[1::-1]).tolist())

    def pixels(self, corners: Corners) -> Floats:
        return floats(np.multiply(corners, self.picture.shape[1::-1]))

    def in_frame(self, pose: Pose) -> Mask:
        return covered(pose, [corners_of(*self.picture.shape[1::-1])]) & INSIDE


def covered(pose: Pose, quads: Sequence[Floats], spread: int = 0) -> Mask:
    """What these shapes in the photograph cover of a card in this pose, and so many pixels around."""
    mask, card, back = np.zeros((HEIGHT, WIDTH), np.uint8), quad_of(pose), np.linalg.inv(pose)
    for quad in quads:
        shared, polygon = cv2.intersectConvexConvex(card, quad)
        if shared > 0:
            cv2.fillConvexPoly(mask, np.rint(moved(polygon.reshape(-1, 2), back)).astype(np.int32), 1)
    return grown(mask.view(bool), spread)
