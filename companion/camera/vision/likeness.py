"""How well a flattened card agrees with a face, place by place, once light and focus are allowed for."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.camera.vision.flat import INSIDE, grey_of
from companion.camera.vision.shapes import Floats, Mask, floats, grown, solid

_WINDOW = (11, 11)
_NOISE = 0.06**2  # a variance below this is a plain surface
_SUM = np.full((1, 3), 1 / 3)
_CHROMA = np.array([[0.7, -0.7, 0], [0.4, 0.4, -0.8]])
_BLURS = (0.8, 1.3, 1.9, 2.7, 3.8)
AGREES, DIFFERS = 0.25, 0.5  # misfits


def _box(values: MatLike) -> Floats:
    return np.asarray(cv2.blur(values, _WINDOW))


def _dot(one: MatLike, other: MatLike) -> MatLike:
    return cv2.transform(cv2.multiply(one, other), _SUM)


class Print:
    """A flat card's colours, where its paper is 1, and their local statistics."""

    def __init__(self, colours: Floats, inside: Mask) -> None:
        self.colours, self.inside = colours, inside
        self.mean = _box(colours)
        self.variance = np.maximum(_box(_dot(colours, colours)) - _dot(self.mean, self.mean), 0)
        self._softer: dict[float, Print] = {0: self}

    @classmethod
    def of(cls, flat: MatLike, inside: Mask = INSIDE) -> "Print":
        colours = cv2.GaussianBlur(np.asarray(flat, np.float32), (0, 0), 0.8)
        return cls(np.asarray(colours / max(float(np.percentile(colours[::3, ::3], 97)), 1.0)), inside)

    def softer(self, blur: float) -> "Print":
        if blur not in self._softer:
            self._softer[blur] = Print(np.asarray(cv2.GaussianBlur(self.colours, (0, 0), blur)), self.inside)
        return self._softer[blur]

    @cached_property
    def grey(self) -> Floats:
        return np.asarray(grey_of(self.colours))

    @cached_property
    def detail(self) -> Floats:
        return self.grey - _box(self.grey)

    @cached_property
    def inked(self) -> Floats:
        """From 0 where it is plain to 1 where there is plenty to compare."""
        return np.asarray(np.clip(self.variance / (1.6 * _NOISE) - 0.3, 0, 1) * self.inside, np.float32)

    @cached_property
    def patterned(self) -> Mask:
        """Where there is more than a straight edge, which any table has too."""
        slopes = cv2.cornerEigenValsAndVecs(self.grey, 9, 3)[..., :2]
        return grown(
            (slopes.min(axis=2) > np.minimum(0.15 * slopes.max(axis=2), 1.5e-4)) & (self.inked > 0.3), 1
        )

    @cached_property
    def vivid(self) -> Mask:
        return np.asarray(cv2.magnitude(*cv2.split(cv2.transform(self.mean, _CHROMA))) > 0.2)

    @cached_property
    def paper(self) -> Floats:
        """The weight of each pixel in judging the light."""
        return np.asarray((self.colours.min(axis=2) ** 6 + 0.01) * self.inside, np.float32)


@dataclass(frozen=True)
class Likeness:
    """Misfits run from 0 for the same to about 1 for unrelated."""

    shape: Floats
    colour: Floats
    support: Floats  # from 0 to 1, where there is print and it agrees
    shown: Mask
    patterned: Mask

    @cached_property
    def misfit(self) -> Floats:
        return np.maximum(self.shape, self.colour)

    @cached_property
    def evidence(self) -> float:
        """The share of the card that has print on it, and agrees."""
        return float(self.support.mean())

    @cached_property
    def total(self) -> Floats:
        """Colours are never quite the same, so only what is beyond that is added."""
        return floats(self.shape + np.maximum(self.colour - AGREES, 0))

    @cached_property
    def in_any_colour(self) -> "Likeness":
        """A face in a colour that was never taught is still a card, and must be asked about."""
        return replace(self, colour=np.zeros_like(self.colour))

    @cached_property
    def agreeing(self) -> Mask:
        """The print that agrees, without specks of chance and straight edges."""
        differing = cv2.blur((self.misfit > DIFFERS).view(np.uint8) * 255, (21, 21))
        agrees = solid(self.support > 0.5, 5) & self.patterned & (differing < 50)
        _, patches = cv2.connectedComponents(grown(agrees, 3).view(np.uint8))
        sizes = np.bincount(patches[agrees], minlength=patches.max() + 1)
        return np.asarray(agrees & (sizes >= sizes.max() / 5)[patches])


def more_than_lines(flat: MatLike) -> Mask:
    """Where the greys change both ways. The edge of a card or a tile fits any printed frame."""
    grey = cv2.GaussianBlur(floats(grey_of(flat)), (0, 0), 0.8)
    slopes = cv2.cornerEigenValsAndVecs(grey, 9, 3)[..., :2]
    return np.asarray(slopes.min(axis=2) > 0.15 * slopes.max(axis=2))


def rough_support(flat: MatLike, face: Print, shown: Mask) -> Floats:
    """Where the greys agree. It needs no knowledge of the light."""
    grey = np.asarray(grey_of(flat), np.float32)
    weights = shown.astype(np.float32)
    share = _box(weights) + np.float32(1e-6)
    seen, printed = grey * weights, face.softer(1.0).grey * weights
    seen_mean, printed_mean = _box(seen) / share, _box(printed) / share
    shared = _box(seen * printed) / share - seen_mean * printed_mean
    seen_variance = np.abs(_box(seen * seen) / share - seen_mean * seen_mean)
    printed_variance = np.abs(_box(printed * printed) / share - printed_mean * printed_mean)
    alike = shared / np.sqrt((seen_variance + 9) * (printed_variance + np.float32(3e-4)))
    return np.asarray(np.clip(4 * alike - 2.4, 0, 1) * face.inked * weights * (share > 0.45))


def compare(flat: MatLike, face: Print, shown: Mask) -> Likeness:
    """What is not `shown` counts neither way."""
    shown, patterned = shown & face.inside, face.patterned
    support = rough_support(flat, face, shown)
    seen = floats(cv2.GaussianBlur(floats(flat), (0, 0), 0.8))
    seen, face = _in_the_same_focus(_in_the_same_light(seen, face, support, shown), face, support)
    cv2.copyTo(face.colours, (~shown).view(np.uint8), seen)
    card = Print(seen, shown)

    shared = _box(_dot(card.colours, face.colours)) - _dot(card.mean, face.mean)
    overall = ((card.variance * support).sum() + 1e-6) / ((face.variance * support).sum() + 1e-6)
    contrast = np.clip(np.sqrt(overall), 0.35, 2.5)
    # Glare and shadow change the contrast from place to place, but only so far.
    gain = floats(np.clip(np.sqrt(card.variance / (face.variance + 1e-6)), contrast / 1.7, contrast * 1.7))
    both = card.variance + gain * gain * face.variance
    shape = (both - 2 * gain * shared) / (both + np.float32(2 * _NOISE * contrast))
    support = np.minimum(support, np.clip(2 - shape / (0.7 * AGREES), 0, 1))
    return Likeness(shape, _colour_misfit(card, face), support, shown, patterned)


def _in_the_same_light(seen: Floats, face: Print, support: Floats, shown: Mask) -> Floats:
    """A lamp may be warm or cool, and shadows are smooth. Neither turns one ink into another."""
    height, width = shown.shape
    near = cv2.blur(support, (21, 21))
    weights = face.paper * (near + np.float32(0.003)) * shown + np.float32(1e-9)
    tint = (weights.ravel() @ seen.reshape(-1, 3) + 1e-6) / (
        weights.ravel() @ face.colours.reshape(-1, 3) + 1e-6
    )
    level = np.exp(np.log(tint).mean())
    red, _, blue = np.log(tint / level)
    warmth, green = np.clip((red - blue) / 2, -0.45, 0.45), np.clip(-(red + blue), -0.12, 0.12)
    seen = np.asarray(
        cv2.transform(seen, np.diag(np.exp([green / 2 - warmth, -green, green / 2 + warmth]) / level))
    )

    def spread(values: MatLike) -> MatLike:
        coarse = cv2.resize(values * weights, (width // 8, height // 8), interpolation=cv2.INTER_AREA)
        return floats(cv2.GaussianBlur(coarse, (0, 0), 1.8) + 0.01 * coarse.mean())

    light = cv2.resize(spread(face.grey) / (spread(grey_of(seen)) + 1e-12), (width, height))
    return np.asarray(cv2.multiply(seen, cv2.cvtColor(np.clip(light, 0.2, 5), cv2.COLOR_GRAY2RGB)))


def _in_the_same_focus(seen: Floats, face: Print, support: Floats) -> tuple[Floats, Print]:
    """The sharper of the two is blurred."""
    grey = np.asarray(grey_of(seen))
    detail = grey - _box(grey)

    def agreement(one: MatLike, other: MatLike) -> float:
        weighted = (one * support).ravel()
        return float(
            weighted
            @ other.ravel()
            / np.sqrt((weighted @ one.ravel()) * ((other * support).ravel() @ other.ravel()) + 1e-9)
        )

    best, blur = agreement(detail, face.detail), 0.0
    for more in _BLURS:
        if (fit := agreement(detail, face.softer(more).detail)) <= best:
            break
        best, blur = fit, more
    if blur:
        return seen, face.softer(blur)
    for more in _BLURS:
        if (fit := agreement(cv2.GaussianBlur(detail, (0, 0), more), face.detail)) <= best:
            break
        best, blur = fit, more
    return np.asarray(cv2.GaussianBlur(seen, (0, 0), blur)) if blur else seen, face


def _colour_misfit(card: Print, face: Print) -> Floats:
    """A camera may make a colour half or twice as strong, but hardly changes its hue."""
    (a, b), (x, y) = (cv2.split(cv2.transform(each.mean, _CHROMA)) for each in (card, face))
    strength = np.clip((a * x + b * y) / (x * x + y * y + 1e-6), 0.5, 2)
    apart = cv2.magnitude(a - strength * x, b - strength * y)
    return np.asarray(apart / (0.12 + 0.7 * np.maximum(cv2.magnitude(a, b), cv2.magnitude(x, y))))
