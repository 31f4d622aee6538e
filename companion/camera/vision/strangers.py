"""Cards that match no taught face. They must be seen, or a hand would be short and nobody told."""

from collections.abc import Sequence

import cv2
import numpy as np
from cv2.typing import MatLike

from companion.camera.vision.flat import INSIDE, Scene, covered, pose_of
from companion.camera.vision.likeness import Print
from companion.camera.vision.outlines import outermost
from companion.camera.vision.shapes import (
    Floats,
    Mask,
    area,
    floats,
    grown,
    moved,
    overlap,
    scaled_to,
    slimness,
    solid,
)
from companion.camera.vision.verdicts import Verdict

_SIDE = 500  # pixels, at which margins are followed
_MARGIN = INSIDE & grown(~INSIDE, 2)


def outlined_strangers(scene: Scene, outlines: list[Floats], known: list[Floats]) -> list[Floats]:
    """Of outlines that nothing explains, those with print, and of the size and shape of the `known` cards."""

    def is_like_a_card(quad: Floats) -> bool:
        nearest = min(
            known, key=lambda each: np.linalg.norm(each.mean(axis=0) - quad.mean(axis=0)), default=quad
        )
        is_alike = (
            0.62 < area(quad) / area(nearest) < 1.6 and 0.75 < slimness(quad) / slimness(nearest) < 1.33
        )
        return is_alike and slimness(quad) > 1.1 and has_print(scene, quad)

    return outermost([quad for quad in outlines if is_like_a_card(quad)])


def broken_strangers(scene: Scene, outlines: list[Floats], known: list[Floats]) -> list[Floats]:
    """Those whose outline is broken because they lie partly under a known card."""
    shares = [sum(overlap(quad, each) for each in known) / area(quad) for quad in outlines]
    return outlined_strangers(
        scene, [quad for quad, share in zip(outlines, shares, strict=True) if 0.005 < share < 0.4], known
    )


def has_print(scene: Scene, quad: Floats, without: Sequence[Floats] = ()) -> bool:
    pose = pose_of(quad)
    printed, within = Print.of(scene.flat(pose)), ~grown(~INSIDE | covered(pose, without), 8)
    return bool((printed.patterned & (printed.inked > 0.9) & within).mean() > 0.015)


def strips_between(verdicts: list[Verdict], whole: list[Floats]) -> list[Floats]:
    """In a fan, what hides a strip of one card and is itself hidden by the next is a card."""
    strips: list[Floats] = []
    for index, verdict in enumerate(verdicts):
        card = verdict.card
        above = covered(card.pose, [*whole, *(each.card.quad for each in verdicts[:index])], spread=8)
        hidden = solid(grown(card.likeness.shown & ~verdict.seen, 3), 13) & ~covered(card.pose, strips)
        if hidden.mean() > 0.1 and (hidden & above).mean() > 0.02:
            box = cv2.boxPoints(cv2.minAreaRect(cv2.findNonZero(hidden.view(np.uint8))))
            if area(floats(box)) < 0.9 * INSIDE.size:  # or it is this very card, in an untaught colour
                strips.append(moved(floats(box), card.pose))
    return strips


def corners_beside(scene: Scene, known: list[Floats]) -> list[Floats]:
    """What sticks out from under the known cards, with a straight margin of the same colour as theirs."""
    small, scale = scaled_to(scene.picture, min(_SIDE, max(scene.picture.shape[:2])))
    taken = np.zeros(small.shape[:2], np.uint8)
    for quad in known:
        cv2.fillConvexPoly(taken, np.rint(quad * scale).astype(np.int32), 1)
    found: list[Floats] = []
    for quad in known:
        size = area(quad * scale) ** 0.5
        x, y, width, height = cv2.boundingRect(quad * scale)
        left, top = max(0, round(x - 1.3 * size)), max(0, round(y - 1.3 * size))
        near = np.s_[top : round(y + height + 1.3 * size), left : round(x + width + 1.3 * size)]
        pose = pose_of(quad)
        margin = scene.flat(pose)[_MARGIN & ~covered(pose, [each for each in known if each is not quad])]
        if len(margin) < 100 or not small[near].size:
            continue
        colour = np.median(margin, axis=0)
        slack = 12 + 0.13 * colour.mean()
        alike = cv2.inRange(small[near], colour - slack, colour + slack) > 0
        under = grown(taken[near] > 0, 2)
        for contour in cv2.findContours(
            (alike & ~under).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )[0]:
            box = _margin_box(contour, alike, under, size)
            if box is not None and has_print(
                scene, box := (box + floats([left, top])) / np.float32(scale), known
            ):
                found.append(box)
                cv2.fillConvexPoly(taken, np.rint(box * scale).astype(np.int32), 1)
    return found


def _margin_box(contour: MatLike, alike: Mask, under: Mask, size: float) -> Floats | None:
    """Around a patch of the margin's colour, if it could be part of a card of this size."""
    if len(contour) < 4 or max(cv2.boundingRect(contour)[2:]) < 0.6 * size:
        return None
    hull = cv2.convexHull(contour)
    rectangle = cv2.minAreaRect(hull)
    if not (0.2 * size < min(rectangle[1]) < 1.25 * size and 0.6 * size < max(rectangle[1]) < 1.6 * size):
        return None
    within = cv2.fillConvexPoly(np.zeros(alike.shape, np.uint8), hull, 1) > 0
    edge = cv2.polylines(np.zeros(alike.shape, np.uint8), [hull], True, 1) > 0
    beside = grown(under, 2)
    free_edge, around = edge & ~beside, grown(within, 4) & ~grown(within, 2) & ~beside
    sticks_out = (within & ~under).sum() > 0.1 * size**2 and (edge & beside).sum() > 0.05 * size
    is_straight = free_edge.any() and grown(alike, 1)[free_edge].mean() > 0.9
    ends_there = around.any() and alike[around].mean() < 0.15
    return floats(cv2.boxPoints(rectangle)) if sticks_out and is_straight and ends_there else None
