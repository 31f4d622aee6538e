"""Making a rough pose exact."""

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.camera.vision.flat import HEIGHT, INSIDE, MIDDLE, Pose, Scene, grey_of, is_plausible
from companion.camera.vision.shapes import Mask, floats

_UNIT = HEIGHT / 2
# How far each may be expected to be off: shift, growth and turn, stretch and shear, and tilt.
_STIFFNESS = np.diag(1 / np.square([1, 1, 0.2, 0.2, 0.06, 0.06, 0.03, 0.03]) / _UNIT**2)
_TO_UNITS = np.array([[1, 0, -MIDDLE[0]], [0, 1, -MIDDLE[1]], [0, 0, _UNIT]]) / _UNIT
_FROM_UNITS = np.linalg.inv(_TO_UNITS)


def nudge(printed: MatLike, seen: MatLike, error: float) -> Pose:
    """The homography between them. A few points move and turn a card, and it takes many to bend it."""
    (x, y), (u, v) = ((printed - MIDDLE) / _UNIT).T, ((seen - MIDDLE) / _UNIT).T
    one, none = np.ones_like(x), np.zeros_like(x)
    terms = np.hstack([[one, none, x, -y, x, y, -u * x, -u * y], [none, one, y, x, -y, x, -v * x, -v * y]])
    wanted, weights = np.concatenate([u - x, v - y]), np.ones(2 * len(x))
    for tolerance in (2.5 * error, error, error):
        weighted = terms * weights
        found = np.linalg.solve(weighted @ terms.T + _STIFFNESS * error**2, weighted @ wanted)
        missed = np.square((found @ terms - wanted) * _UNIT / tolerance).reshape(2, -1).sum(axis=0)
        weights = np.concatenate([1 / np.square(1 + missed / 2)] * 2)
    dx, dy, grow, turn, stretch, shear, tilt_x, tilt_y = found
    change = [
        [1 + grow + stretch, shear - turn, dx],
        [shear + turn, 1 + grow - stretch, dy],
        [tilt_x, tilt_y, 1],
    ]
    return np.asarray(_FROM_UNITS @ change @ _TO_UNITS)


def _relief(flat: MatLike) -> MatLike:
    """The same in any light."""
    grey = floats(cv2.GaussianBlur(floats(grey_of(flat)), (5, 5), 1.0))
    mean = floats(cv2.blur(grey, (15, 15)))
    grey -= mean
    spread = np.sqrt(np.abs(cv2.blur(grey * grey, (15, 15)))) + 0.06 * mean + 1
    return np.asarray(cv2.convertScaleAbs(grey / spread, alpha=50, beta=128))


class Landmarks:
    """Spots on a face that can be followed to a fraction of a pixel."""

    def __init__(self, flat: MatLike) -> None:
        self._relief = _relief(flat)
        spots = cv2.goodFeaturesToTrack(grey_of(flat), 70, 0.01, 7, mask=INSIDE.view(np.uint8))
        self._spots = np.zeros((0, 2), np.float32) if spots is None else spots.reshape(-1, 2)

    def aligned(self, scene: Scene, pose: Pose, shown: Mask, levels: int) -> Pose:
        """More `levels` reach further."""
        x, y = self._spots.astype(int).T
        spots = self._spots[shown[y, x]]
        if not len(spots):
            return pose
        flat = scene.flat(pose)
        relief = _relief(flat)
        cv2.copyTo(self._relief, (~(shown & INSIDE)).view(np.uint8), relief)
        seen, found, errors = cv2.calcOpticalFlowPyrLK(
            self._relief, relief, spots, None, winSize=(11, 11), maxLevel=levels, criteria=(3, 6, 0.05)
        )
        good = (found.ravel() > 0) & (errors.ravel() < 20)
        if good.sum() < 2:
            return pose
        better = pose @ nudge(spots[good], seen[good], 0.8 * (1 + levels / 2))
        return better if is_plausible(better) else pose
