"""The family of markers. Smaller ones fit more easily, but are seen in cards' artwork where there is none."""

import cv2
import numpy as np
from numpy.typing import NDArray

FAMILY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_APRILTAG_36h11)
CELLS = 8  # to a side, with the black border


def cells_of(marker: int) -> NDArray[np.float32]:
    """By row and column: 1 for white and 0 for black."""
    return np.asarray(FAMILY.generateImageMarker(marker, CELLS) > 0, np.float32)
