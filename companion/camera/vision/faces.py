"""A deck's taught faces, made ready for comparing."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.camera.photo import Lesson
from companion.camera.vision.alignment import Landmarks
from companion.camera.vision.decoding import decode_photo
from companion.camera.vision.features import Features, Index, face_features
from companion.camera.vision.flat import (
    CORNERS,
    HALF_TURN,
    HEIGHT,
    INSIDE,
    SIZE,
    WIDTH,
    Pose,
    Scene,
    grey_of,
    pose_of,
    quad_of,
)
from companion.camera.vision.likeness import Likeness, Print, compare
from companion.camera.vision.shapes import Floats, Mask, corners_of, doubled, floats, grown, moved
from companion.decks.faces import MOST_FACES
from scoring.text import Refusal

_OUTWARD = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)
_THUMB = (28, 40)
# Top left, top right, bottom left and bottom right.
CORNER_PATCHES = [np.s_[y : y + 38, x : x + 26] for y in (0, HEIGHT - 38) for x in (0, WIDTH - 26)]


class Face:
    def __init__(self, jpeg: bytes) -> None:
        try:
            picture = decode_photo(jpeg, "RGB")
        except Refusal:
            picture = np.zeros((1, 1), np.uint8)
        if not 100 <= min(picture.shape[:2]) <= max(picture.shape[:2]) <= 500:
            raise Refusal("bad-face", "a taught picture is damaged: forget it, and teach that card again")
        if picture.shape[1] > picture.shape[0]:
            picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        self._picture, self.slimness = picture, picture.shape[0] / picture.shape[1]
        self.flat = cv2.resize(picture, SIZE, interpolation=cv2.INTER_AREA)
        self.thumb = _thumb(self.flat)

    @cached_property
    def features(self) -> Features:
        return face_features(self._picture)

    @cached_property
    def print(self) -> Print:
        return Print.of(self.flat)

    @cached_property
    def landmarks(self) -> Landmarks:
        return Landmarks(self.flat)

    @cached_property
    def close_ups(self) -> list[Print]:
        """Its corners, twice as large."""
        large = cv2.resize(self._picture, (2 * WIDTH, 2 * HEIGHT), interpolation=cv2.INTER_AREA)
        whole, rim = Print.of(large, doubled(INSIDE)), doubled(grown(~INSIDE, 1))
        patches = [np.s_[2 * y.start : 2 * y.stop, 2 * x.start : 2 * x.stop] for y, x in CORNER_PATCHES]
        return [Print(whole.colours[patch].copy(), ~rim[patch]) for patch in patches]

    def corner_seen(self, scene: Scene, pose: Pose, corner: int) -> tuple[MatLike, float]:
        """As large as its close-up, and shifted to fit it; and how alike the two are at a glance."""
        (y, x), own = CORNER_PATCHES[corner], self.close_ups[corner].grey
        around = corners_of(x.stop - x.start + 4, y.stop - y.start + 4) + floats([x.start - 2, y.start - 2])
        height, width = own.shape
        flat = scene.flat(pose @ cv2.getPerspectiveTransform(CORNERS, around), (width + 8, height + 8))
        grey = np.asarray(grey_of(flat), np.float32)
        _, alike, _, (left, top) = cv2.minMaxLoc(
            cv2.matchTemplate(grey[8:-8, 8:-8], own[8:-8, 8:-8], cv2.TM_CCOEFF_NORMED)
        )
        return flat[top : top + height, left : left + width], alike

    @cached_property
    def has_twin_corners(self) -> bool:
        """Whether its top left corner is printed again, upside down, at the bottom right."""
        corner = CORNER_PATCHES[0]
        own = self.print.grey[corner][7:, 7:]
        opposite = self.print.grey[::-1, ::-1][: own.shape[0] + 13, : own.shape[1] + 13].copy()
        return bool(own.std() > 0.04 and cv2.matchTemplate(opposite, own, cv2.TM_CCOEFF_NORMED).max() > 0.75)


_face = lru_cache(maxsize=MOST_FACES)(Face)


def _thumb(flat: MatLike) -> Floats:
    """Darkness against the paper around it, in each colour."""
    small = floats(cv2.resize(flat, _THUMB, interpolation=cv2.INTER_AREA))
    small[[0, -1]], small[:, [0, -1]] = small[[1, -2]], small[:, [1, -2]]
    small = floats(cv2.GaussianBlur(small, (0, 0), 0.7)) + 8
    paper = cv2.blur(cv2.dilate(small, np.ones((11, 11), np.uint8)), (9, 9))
    return np.asarray(small / paper).reshape(-1, 3)


@dataclass(frozen=True)
class Placed:
    """A face, by its number, where it may lie."""

    face: int
    pose: Pose
    likeness: Likeness

    @cached_property
    def quad(self) -> Floats:
        return quad_of(self.pose)


class Faces:
    def __init__(self, lesson: Lesson) -> None:
        self.names, self.are_all = lesson.names, lesson.is_complete
        self.all = [_face(picture) for picture in lesson.pictures]
        upright = np.array([face.thumb for face in self.all])
        self._thumbs = np.concatenate([upright, upright[:, ::-1]]).reshape(2 * len(upright), -1)
        self._squares = np.square(self._thumbs)

    @cached_property
    def index(self) -> Index:
        return Index([face.features for face in self.all], [face.slimness for face in self.all])

    def place(
        self, scene: Scene, face: int, pose: Pose, shown: Mask, passes: tuple[int, ...] = (1, 1, 0)
    ) -> Placed:
        """The pose is made exact first, in so many passes that reach so far."""
        for levels in passes:
            before, pose = pose, self.all[face].landmarks.aligned(scene, pose, shown, levels)
            if np.abs(moved(CORNERS, np.linalg.inv(before) @ pose) - CORNERS).max() < 1.2:
                break
        return Placed(face, pose, compare(scene.flat(pose), self.all[face].print, shown))

    def place_likest(self, scene: Scene, outlines: list[Floats]) -> Placed:
        """In the best of one card's outlines, which may have a margin more or less than the taught one."""
        poses = [pose_of(outline) for outline in outlines]
        poses += [poses[0] @ cv2.getPerspectiveTransform(CORNERS, CORNERS + by * _OUTWARD) for by in (5, -5)]
        tried = []
        for pose in poses:
            tried.append((self.likest(scene.flat(pose), INSIDE)[0], pose))
            if tried[-1][0][0] > 0.85:
                break
        (_, face, is_turned), pose = max(tried, key=lambda each: each[0])
        return self.place(scene, face, pose @ HALF_TURN if is_turned else pose, INSIDE, passes=(2, 2, 1, 0))

    def telling_corners(self, face: int) -> set[int]:
        """Those in which this deck's look-alikes differ. With none, where a fan is read: at the top left."""
        return self._corners_that_differ or ({0, 3} if self.all[face].has_twin_corners else {0})

    @property
    def has_corner_twins(self) -> bool:
        return bool(self._corners_that_differ)

    @cached_property
    def _corners_that_differ(self) -> set[int]:
        pairs = []
        for own, face in enumerate(self.all):
            for likeness, other, is_turned in self.likest(face.flat, INSIDE):
                if self.names[other] != self.names[own] and not is_turned:
                    pairs.append((likeness, own, other))
                    break
        corners = set()
        for _, own, other in sorted(pairs, reverse=True)[:12]:
            misfit = self.place(Scene(self.all[own].flat), other, np.eye(3), INSIDE).likeness.shape
            differs = (misfit > 0.12) & ~grown(~INSIDE, 4)
            counts = np.array([differs[patch].sum() for patch in CORNER_PATCHES])
            if counts.sum() > 0.8 * differs.sum():
                corners.update(np.flatnonzero(counts > 0.25 * counts.sum() + 10).tolist())
        return corners

    def likest(self, flat: MatLike, shown: Mask) -> list[tuple[float, int, bool]]:
        """At a glance, the likest first: each one's correlation, number, and whether it is upside down."""
        cells = cv2.resize((shown & INSIDE).view(np.uint8) * 255, _THUMB, interpolation=cv2.INTER_AREA) > 200
        weights = np.repeat(cells.ravel(), 3).astype(np.float32)
        count = weights.sum() + 1e-6
        seen = _thumb(flat).ravel()
        seen = (seen - seen @ weights / count) * weights
        spreads = np.maximum(self._squares @ weights - np.square(self._thumbs @ weights) / count, 0)
        alike = self._thumbs @ seen / np.sqrt(spreads * (seen @ seen) + 1e-3)
        return [
            (float(alike[i]), int(i % len(self.all)), bool(i >= len(self.all)))
            for i in np.argsort(-alike)[:24]
        ]


faces_of = lru_cache(maxsize=2)(Faces)
