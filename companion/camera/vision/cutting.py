"""Cutting cards out of a photograph: to be taught, with none of their surroundings, or to be shown."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.camera.photo import Corners, Cutout, Flaw, Lesson
from companion.camera.vision.decoding import decode_photo
from companion.camera.vision.faces import faces_of
from companion.camera.vision.flat import CORNERS, INSIDE, Scene, grey_of, pose_of
from companion.camera.vision.outlines import find_outlines, in_reading_order, outermost, without_mats
from companion.camera.vision.shapes import Floats, area, corners_of, floats, scaled_to, sides
from companion.camera.vision.strangers import along_the_margin, has_print
from companion.camera.vision.verdicts import verdict_on
from scoring.text import Refusal

_LONG_SIDE = 360  # pixels of a taught picture
_NARROWEST = 60  # pixels of the photograph across a card
_MOST_BLUR = 0.014  # of a card's width
_MOST_BLUR_OF_ALL = 3.2  # pixels in 1,000, beyond which outlines go missing
_FOCAL_LENGTH = 0.85  # of the picture's long side


def laid_out(data: bytes) -> tuple[Corners, ...]:
    """The corners of each card that lies apart, in reading order."""
    picture = decode_photo(data, "RGB")
    small, _ = scaled_to(grey_of(picture), min(1000, max(picture.shape[:2])))
    if small.std() > 10 and _blur(small) > _MOST_BLUR_OF_ALL:
        raise Refusal("poor-picture", "this photograph is blurred: hold the phone still, in good light")
    scene, fine, coarse = Scene(picture), find_outlines(picture, 1400), find_outlines(picture)
    whole = fine.whole + coarse.whole
    printed = [quad for quad in sorted(whole, key=area, reverse=True) if has_print(scene, quad)]
    every = sorted(whole + fine.broken + coarse.broken, key=area, reverse=True)
    quads = [along_the_margin(scene, quad, every) for quad in outermost(without_mats(printed))]
    return tuple(scene.shares(quads[index]) for index in in_reading_order(quads))


def cut_out(data: bytes, cards: Sequence[tuple[str, Corners]], lesson: Lesson) -> list[Cutout]:
    """Each comes with the name that it is to have, and is compared with those before it too."""
    scene, cutouts = Scene(decode_photo(data, "RGB")), []
    for name, corners in cards:
        quad = _upright(scene.pixels(corners))
        flaw, twin = _flaw(scene, quad), _twin(scene, quad, lesson)
        cutouts.append(Cutout(_picture(scene, quad), flaw, twin, _is_misshapen(scene, quad, lesson)))
        lesson = replace(
            lesson, names=(*lesson.names, name), pictures=(*lesson.pictures, cutouts[-1].picture)
        )
    return cutouts


def patch_picture(data: bytes, corners: Corners, size: tuple[int, int]) -> bytes:
    """What lies within the corners, as rows of RGB."""
    scene = Scene(decode_photo(data, "RGB"))
    return _flattened(scene, scene.pixels(corners), size).tobytes()


def _upright(quad: Floats) -> Floats:
    """From the corner that is nearest to being its top left."""
    runs = (np.roll(quad, -1, axis=0) - quad) / sides(quad)[:, None]
    return np.roll(quad, -int(runs[:, 0].argmax()), axis=0)


def _flattened(scene: Scene, quad: Floats, size: tuple[int, int]) -> MatLike:
    return scene.flat(cv2.getPerspectiveTransform(CORNERS, quad), size)


def _scaled(quad: Floats, by: float) -> Floats:
    return np.asarray(quad + (quad - quad.mean(axis=0)) * (by - 1), np.float32)


def _picture(scene: Scene, quad: Floats) -> bytes:
    """The table shows beyond the round corners, so they are painted over from the margin."""
    top, right, bottom, left = sides(quad)
    shape = np.array([top + bottom, left + right])
    width, height = np.rint(shape * _LONG_SIDE / shape.max()).astype(int).tolist()
    flat = _flattened(scene, _scaled(quad, 0.99), (width, height))
    radius = min(width, height) // 12
    card = np.zeros((height, width), np.uint8)
    card[radius + 2 : -radius - 2, radius + 2 : -radius - 2] = 1
    card = cv2.dilate(card, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2))
    flat = cv2.inpaint(flat, 1 - card, 2, cv2.INPAINT_TELEA)
    lift = float(np.clip(235 / (np.percentile(flat.max(axis=2), 99) + 1), 1, 2.5))
    flat = cv2.cvtColor(cv2.convertScaleAbs(flat, alpha=lift), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", flat, [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def _flaw(scene: Scene, quad: Floats) -> Flaw | None:
    if sides(quad).min() < _NARROWEST:
        return "too small"
    width = 200
    around = scene.flat(pose_of(_scaled(quad, 1.1)), (width, width * 7 // 5))
    return "blurred" if _blur(grey_of(around)) > _MOST_BLUR * width else None


def _is_misshapen(scene: Scene, quad: Floats, lesson: Lesson) -> bool:
    """Its slimness on the table, as a phone's usual lens would have foreshortened it."""
    size = scene.picture.shape[1::-1]
    rays = floats((quad - np.divide(size, 2)) / (_FOCAL_LENGTH * max(size)))
    across, down = np.linalg.norm(cv2.getPerspectiveTransform(corners_of(1, 1), rays)[:, :2], axis=0)
    slim = max(across / down, down / across)
    taught = faces_of(lesson).all if lesson.pictures else []
    return not (1.25 < slim < 1.65 or any(0.93 < slim / face.slimness < 1.07 for face in taught))


def _blur(picture: MatLike) -> float:
    """In pixels, of the sharpest edges in the worst direction. A further blur flattens a sharp edge most."""
    extra = 3.0
    grey = cv2.GaussianBlur(np.asarray(picture, np.float32), (0, 0), 0.7)
    softer = cv2.GaussianBlur(grey, (0, 0), extra)
    losses = [
        np.percentile(np.abs(np.diff(grey, axis=axis)), 99.5)
        / (np.percentile(np.abs(np.diff(softer, axis=axis)), 99.5) + 1e-6)
        for axis in (0, 1)
    ]
    return float(extra / np.sqrt(max(min(losses) ** 2 - 1, 1e-3)))


def _twin(scene: Scene, quad: Floats, lesson: Lesson) -> int | None:
    """The taught picture that this card would be taken for."""
    if not lesson.pictures:
        return None
    faces = faces_of(lesson)
    verdict = verdict_on(scene, faces, faces.place_likest(scene, [quad]))
    return verdict.card.face if verdict.is_sure and verdict.seen.sum() > 0.9 * INSIDE.sum() else None
