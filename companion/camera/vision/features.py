"""Local features, of a photograph and of a deck's faces."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from companion.camera.vision.flat import grey_of
from companion.camera.vision.shapes import Floats, scaled_to

_SCENE_SIDE = 1_000  # pixels, at which features are looked for
_SCENE_FEATURES, _FACE_FEATURES = 2_500, 220
_PAD = 16


@dataclass(frozen=True)
class Features:
    """As complex numbers: each one's place, and its size and direction."""

    places: NDArray[np.complex64]
    spans: NDArray[np.complex64]
    looks: Floats  # RootSIFT


def _features(
    grey: MatLike, most: int, scale: float, offset: int = 0, mask: MatLike | None = None
) -> Features:
    points, looks = cv2.SIFT.create(most, 3, 0.015, 12, 1.4).detectAndCompute(grey, mask)
    if not points:
        return Features(np.zeros(0, np.complex64), np.zeros(0, np.complex64), np.zeros((0, 128), np.float32))
    x, y, size, angle = np.array([(*point.pt, point.size, point.angle) for point in points[: 2 * most]]).T
    return Features(
        np.asarray((x - offset + 1j * (y - offset) + 0.25 + 0.25j) / scale - 0.5 - 0.5j, np.complex64),
        np.asarray(size * np.exp(1j * np.radians(angle)) / scale, np.complex64),
        np.sqrt(looks[: 2 * most] / (looks[: 2 * most].sum(axis=1, keepdims=True) + 1e-6)),
    )


def scene_features(picture: MatLike, done: list[Floats]) -> Features:
    """Outside the cards that are `done`. Shadows are lifted first."""
    grey, scale = scaled_to(grey_of(picture), min(_SCENE_SIDE, round(1.5 * max(picture.shape[:2]))))
    coarse = cv2.dilate(scaled_to(grey, 64)[0], np.ones((5, 5), np.uint8))
    light = cv2.resize(cv2.GaussianBlur(coarse, (0, 0), 2), grey.shape[::-1])
    mask = np.full(grey.shape, 255, np.uint8)
    for quad in done:
        cv2.fillConvexPoly(mask, np.rint(quad * scale).astype(np.int32), 0)
    return _features(cv2.divide(grey, cv2.add(light, 30), scale=235), _SCENE_FEATURES, scale, mask=mask)


def face_features(picture: MatLike) -> Features:
    """From the face's middle, in its widths. A corner looks different on another card and on the table."""
    grey, _ = scaled_to(grey_of(picture), 170)
    grey = cv2.convertScaleAbs(grey, alpha=225 / max(float(np.percentile(grey, 97)), 1.0))
    height, width = grey.shape
    rim = float(np.median(np.concatenate([grey[2], grey[-3], grey[:, 2], grey[:, -3]])))

    def on(table: float) -> Features:
        padded = cv2.copyMakeBorder(grey, _PAD, _PAD, _PAD, _PAD, cv2.BORDER_CONSTANT, value=table)
        return _features(padded, _FACE_FEATURES, 1, _PAD)

    alike, unlike = on(rim), on(70 if rim > 128 else 170)
    places, spans, looks = astuple(_joined([alike, unlike]))
    margin = np.minimum.reduce([places.real, places.imag, width - 1 - places.real, height - 1 - places.imag])
    is_new = np.arange(len(places)) < len(alike.places)
    is_new[len(alike.places) :] = (unlike.looks @ alike.looks.T).max(axis=1, initial=0) < 0.95
    keep = is_new & (margin > 0.6 * np.abs(spans)) & (margin > 2)
    middle = complex(width - 1, height - 1) / 2
    return Features((places[keep] - middle) / width, spans[keep] / width, looks[keep])


class Index:
    """The features of all of a deck's faces."""

    def __init__(self, faces: Sequence[Features], slimness: Sequence[float]) -> None:
        self.features = _joined(faces)
        self.owners = np.repeat(np.arange(len(faces)), [len(face.places) for face in faces])
        self.slimness = slimness
        # These dimensions hold nearly all of the differences, and are compared in half the time.
        looks = self.features.looks
        self._axes = np.asarray(np.linalg.eigh(looks.T @ looks)[1][:, -56:], np.float32)
        self.looks = self.shortened(looks)

    def shortened(self, looks: Floats) -> Floats:
        short = looks @ self._axes
        return np.asarray(short / (np.linalg.norm(short, axis=1, keepdims=True) + 1e-6))


def _joined(parts: Sequence[Features]) -> Features:
    return Features(
        np.concatenate([part.places for part in parts]),
        np.concatenate([part.spans for part in parts]),
        np.concatenate([part.looks for part in parts]),
    )
