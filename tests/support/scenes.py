"""Composed photographs of cards, which may carry stickers cut from the product's own PDF."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import pypdfium2

from companion.camera import labels as layout

DOTS = 8  # to a millimetre, on a card
CARD = (63, 88)


@dataclass(frozen=True)
class Conditions:
    """Lengths are in pixels of a picture 2,000 wide."""

    defocus: tuple[float, float]
    shake: tuple[float, float]
    glare: tuple[float, float]  # how far the middle of a patch is washed to white
    noise: tuple[float, float]
    quality: tuple[int, int]


ORDINARY = Conditions(defocus=(0.5, 1.3), shake=(0, 3), glare=(0, 0.3), noise=(1, 5), quality=(70, 93))
HARD = Conditions(defocus=(0.8, 1.6), shake=(5, 11), glare=(0.5, 0.85), noise=(3, 8), quality=(55, 81))
CLEAN = Conditions(defocus=(0.5, 0.6), shake=(0, 0), glare=(0, 0), noise=(1, 2), quality=(90, 91))


def pages(pdf, dots=DOTS):
    return [
        page.render(scale=dots * 25.4 / 72, grayscale=True).to_numpy().squeeze().copy()
        for page in pypdfium2.PdfDocument(pdf)
    ]


def cut_out(pdf, count, paper="a4"):
    """The first stickers of a sheet, in the order in which they are printed."""
    sheets, stickers = pages(pdf), []
    for _, spot in zip(range(count), layout.spots(paper), strict=False):
        x, y = round(spot.x * DOTS), round(spot.y * DOTS)
        width, height = round(layout.STICKER_WIDTH * DOTS), round(layout.STICKER_HEIGHT * DOTS)
        stickers.append(sheets[spot.page][y : y + height, x : x + width])
    return stickers


def photograph(seed, stickers, conditions=CLEAN, width=2000):
    """A JPEG with a card for each sticker; None is a card without one."""
    random = np.random.default_rng(seed)
    poses = (fans if random.random() < 0.5 else spread)(random, len(stickers))
    return _shoot(random, (_card(random, sticker) for sticker in stickers), poses, conditions, width)[0]


def photograph_cards(seed, cards, layout, conditions=CLEAN, width=2000):
    """A JPEG of these pictures of cards, and where each one's corners are in it."""
    random = np.random.default_rng(seed)
    return _shoot(random, cards, layout(random, len(cards)), conditions, width, is_upright=layout is apart)


def _shoot(random, cards, poses, conditions, width, is_upright=False):
    size = (width, width * 3 // 4)
    camera = _camera(random, poses, size, is_upright)
    picture = cv2.resize(_blotches(random, (12, 90), 25), size, interpolation=cv2.INTER_LINEAR)
    for pose, card in zip(poses, cards, strict=True):
        _lay(picture, card, camera @ pose)
    picture = _through_the_lens(random, _lit(random, picture, conditions), conditions)
    quality = int(random.integers(*conditions.quality))
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
    return jpeg, [_corners(camera @ pose) for pose in poses]


def _moved(x, y, degrees=0.0):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def fans(random, count):
    """Arcs of up to ten cards, each covering all of the one before but a strip of 22 to 28 mm."""
    poses, radius = [], random.uniform(250, 500)
    for row, first in enumerate(range(0, count, 10)):
        angles = np.cumsum(np.degrees(random.uniform(22, 28, min(10, count - first)) / (radius - 22)))
        pivot = _moved(random.uniform(-15, 15), radius + 100 * row)
        poses += [pivot @ _moved(0, 0, angle) @ _moved(0, -radius) for angle in angles - angles.mean()]
    return poses


def spread(random, count):
    columns = math.ceil(math.sqrt(count * 1.8))
    return [
        _moved(index % columns * 68 + random.uniform(-3, 3), index // columns * 94, random.uniform(-6, 6))
        for index in range(count)
    ]


def apart(random, count):
    """In rows, as for teaching."""
    columns = math.ceil(math.sqrt(count * 1.8)) if count > 1 else 1
    jogs = random.uniform(-4, 4, (count, 3))
    return [_moved(i % columns * 82 + x, i // columns * 108 + y, turn) for i, (x, y, turn) in enumerate(jogs)]


def scattered(random, count):
    """At any angle, so that neighbours overlap."""
    columns = math.ceil(math.sqrt(count * 1.3))
    jogs = random.uniform((-8, -8, 0), (8, 8, 360), (count, 3))
    middle = _moved(-CARD[0] / 2, -CARD[1] / 2)
    return [
        _moved(i % columns * 82 + x, i // columns * 82 + y, turn) @ middle
        for i, (x, y, turn) in enumerate(jogs)
    ]


def _corners(transform):
    corners = np.array([[[0, 0], [CARD[0], 0], CARD, [0, CARD[1]]]], float)
    return cv2.perspectiveTransform(corners, transform)[0]


def _camera(random, poses, size, is_upright):
    """From the table to the picture: any way up, tilted by up to 35°, and with every card in the frame."""
    points = np.concatenate([_corners(pose) for pose in poses])
    distance = max(250, 1.1 * np.ptp(points, axis=0).max())
    tilt, heading = math.radians(random.uniform(0, 35)), random.uniform(0, 360)
    tilted = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / distance, 1]])
    roll = random.choice([0, 180]) + random.uniform(-12, 12)
    if is_upright:
        roll, tilted = random.uniform(-4, 4), (tilted + np.eye(3)) / 2
    view = _moved(0, 0, roll - heading) @ tilted @ _moved(0, 0, heading) @ _moved(*-points.mean(axis=0))
    seen = cv2.perspectiveTransform(points[None], view)[0]
    zoom = random.uniform(0.8, 0.97) * min(*(size / np.ptp(seen, axis=0)), size[0] / 200)
    middle = (seen.min(axis=0) + seen.max(axis=0)) / 2
    return _moved(size[0] / 2, size[1] / 2) @ np.diag([zoom, zoom, 1]) @ _moved(*-middle) @ view


def _blotches(random, shape, deviation):
    return np.clip(random.uniform(40, 210, 3) + random.normal(0, deviation, (*shape, 1)), 0, 255).astype(
        np.uint8
    )


def _card(random, sticker):
    """Artwork with frames, letters and chequered squares, which are what a detector might mistake."""
    width, height = CARD[0] * DOTS, CARD[1] * DOTS
    card = cv2.resize(_blotches(random, (7, 5), 45), (width, height), interpolation=cv2.INTER_LINEAR)
    cv2.rectangle(card, (0, 0), (width, height), (235,) * 3 if random.random() < 0.7 else (25,) * 3, 5 * DOTS)
    for _ in range(5):
        x, y, side = (int(n) for n in random.integers((20, 20, 40), (width - 170, height - 170, 150)))
        colour, shape = random.uniform(0, 200, 3).tolist(), random.integers(5)
        if shape == 0:
            cv2.circle(card, (x + 70, y + 70), side // 2, colour, -1)
        elif shape == 1:
            cv2.rectangle(card, (x, y), (x + side, y + side), colour, int(random.choice([-1, 4, 12])))
        elif shape == 2:
            cells = np.pad(random.integers(0, 2, (random.integers(4, 8),) * 2), 1)
            cells = (np.pad(cells, 1, constant_values=1) * 215 + 20).astype(np.uint8)
            square = cv2.resize(cells, (side, side), interpolation=cv2.INTER_NEAREST)
            card[y : y + side, x : x + side] = square[..., None]
        else:
            word = "".join(random.choice(list("ABDEHKMOQ0689#"), 4))
            cv2.putText(card, word, (x, y + 60), cv2.FONT_HERSHEY_DUPLEX, side / 60, colour, 4)
    if sticker is not None:
        place = (_moved(*random.uniform(1, 2.5, 2) * DOTS, random.uniform(-3, 3)))[:2]
        ink = cv2.cvtColor(cv2.convertScaleAbs(sticker, alpha=0.8, beta=35), cv2.COLOR_GRAY2BGR)
        cv2.warpAffine(ink, place, (width, height), card, borderMode=cv2.BORDER_TRANSPARENT)
    return card


def _lay(picture, card, transform):
    corners = _corners(transform)
    x, y, width, height = cv2.boundingRect(corners.astype(np.float32))
    if np.linalg.norm(corners[1] - corners[0]) < 0.6 * card.shape[1]:  # or the warp would alias
        card = cv2.resize(card, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    to_mm = CARD[0] / card.shape[1]
    local = _moved(-x, -y) @ transform @ np.diag([to_mm, to_mm, 1])
    patch = picture[y : y + height, x : x + width]
    patch[:] = cv2.warpPerspective(
        card, local, (width, height), patch.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


def _lit(random, picture, conditions):
    """The edge of a shadow runs across the table, and two lamps are mirrored in the cards."""
    y, x = np.mgrid[0:0.75:90j, 0:1:120j]
    angle = random.uniform(0, 2 * math.pi)
    across = (x - random.uniform(0.2, 0.8)) * math.cos(angle) + (y - 0.4) * math.sin(angle)
    light = random.uniform(0.75, 1) * (1 - random.uniform(0, 0.5) / (1 + np.exp(-across * 60)))
    clear = np.ones_like(x)
    for _ in range(2):
        away = np.hypot(x - random.uniform(0.15, 0.85), y - random.uniform(0.1, 0.65))
        clear *= 1 - random.uniform(*conditions.glare) * np.exp(-((away / random.uniform(0.08, 0.2)) ** 2))

    def whole(shares):
        return cv2.resize(cv2.merge([(shares * 255).astype(np.uint8)] * 3), picture.shape[1::-1])

    return cv2.add(cv2.multiply(picture, whole(light * clear), scale=1 / 255), whole(1 - clear))


def _through_the_lens(random, picture, conditions):
    height, width = picture.shape[:2]
    scale = width / 2000
    shake, angle = random.uniform(*conditions.shake) * scale, random.uniform(0, math.pi)
    if shake > 1:
        reach = math.ceil(shake / 2)
        streak = np.zeros((2 * reach + 1,) * 2, np.float32)
        for along in np.linspace(-shake / 2, shake / 2, 50):
            streak[round(reach + along * math.sin(angle)), round(reach + along * math.cos(angle))] += 1 / 50
        picture = cv2.filter2D(picture, -1, streak)
    picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(*conditions.defocus) * scale)
    shift = int(random.integers(64))
    grain = _grain(height, width)[shift : shift + height]
    strength = random.uniform(*conditions.noise) / 30
    return cv2.addWeighted(picture, 1, grain, strength, -128 * strength)


@cache
def _grain(height, width):
    grain = np.random.default_rng(0).standard_normal((height + 64, width), np.float32) * 30 + 128
    return cv2.merge([np.clip(grain, 0, 255).astype(np.uint8)] * 3)
