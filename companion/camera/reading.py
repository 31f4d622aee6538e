"""Finding AprilTag 36h11 markers in a photograph."""

from functools import cache
from itertools import islice

import cv2
import numpy as np

from companion.camera.decoding import decode
from companion.camera.markers import FAMILY
from companion.camera.matching import match_marker
from companion.camera.sighting import Sighting
from companion.camera.squares import dark_squares

_MOST_SQUARES = 1_500  # so that a chequered tablecloth takes a second at most
# A card and a little around it, in widths of its marker from that marker's top left corner.
_CARD_LEFT, _CARD_TOP, _CARD_WIDTH, _CARD_HEIGHT = -0.7, -0.7, 5.4, 7.2


def read_photo(data: bytes) -> tuple[Sighting, ...]:
    """Each marker once, by id. OpenCV finds the sharp ones quickly, and a closer look the smeared ones."""
    grey = decode(data)
    height, width = grey.shape
    quads, ids, _ = _detector().detectMarkers(grey)
    found = {int(marker): quad[0] for marker, quad in zip(ids.ravel(), quads, strict=True)} if quads else {}
    for quad in islice(dark_squares(grey), _MOST_SQUARES):
        middle = quad.mean(axis=0).tolist()
        is_known = any(cv2.pointPolygonTest(known, middle, False) > 0 for known in found.values())
        if not is_known and (matched := match_marker(grey, quad)):
            found.setdefault(*matched)
    return tuple(
        Sighting(marker, tuple((x / width, y / height) for x, y in quad.tolist()))
        for marker, quad in sorted(found.items())
    )


def card_picture(data: bytes, sighting: Sighting, size: tuple[int, int]) -> bytes:
    picture = decode(data, "RGB")
    corners = np.array(sighting.corners) * picture.shape[1::-1]
    across, down = corners[1] - corners[0], corners[3] - corners[0]
    origin = corners[0] + _CARD_LEFT * across + _CARD_TOP * down
    width, height = 8 * size[0], 8 * size[1]  # and then averaged, since a warp only samples
    to_photo = np.column_stack([across * _CARD_WIDTH / width, down * _CARD_HEIGHT / height, origin])
    card = cv2.warpAffine(picture, to_photo, (width, height), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)
    return cv2.resize(card, size, interpolation=cv2.INTER_AREA).tobytes()


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    cv2.setNumThreads(1)  # the other cores are the table's
    tuning = cv2.aruco.DetectorParameters()
    tuning.adaptiveThreshWinSizeMin = tuning.adaptiveThreshWinSizeMax = 17
    tuning.minMarkerPerimeterRate = 0.02
    tuning.perspectiveRemovePixelPerCell = 8
    tuning.perspectiveRemoveIgnoredMarginPerCell = 0.3
    tuning.errorCorrectionRate = 0.2  # one wrong cell; with two, chequered artwork can pass for a marker
    return cv2.aruco.ArucoDetector(FAMILY, tuning)
