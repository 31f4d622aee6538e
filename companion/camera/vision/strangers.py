"""Cards that match no taught face. They must be seen, or a hand would be short and nobody told."""

from collections.abc import Sequence
from dataclasses import replace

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
_MARGINS_TRIED = 4  # of so many cards, since the light differs from place to place
_RING = grown(INSIDE, 1) & ~INSIDE
_MARGIN = grown(INSIDE, 1) & grown(~INSIDE, 1)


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


def mistaken_strangers(
    scene: Scene, outlines: list[Floats], verdicts: list[Verdict]
) -> tuple[list[tuple[Floats, Verdict | None]], list[Verdict]]:
    """An unbroken outline of a card's size is one card, however many faces fit parts of it.

    Returns each such outline, with the guess that lies about where it does, and the verdicts that are left.
    """
    found: list[tuple[Floats, Verdict | None]] = []
    for outline in outlines:
        if all(_stands(each, outline) for each in verdicts if overlap(outline, each.card.quad)):
            continue
        shares = [(each, _share_within(outline, each)) for each in verdicts]
        within = [each for each, share in shares if share > 0.3]
        if (
            any(_is_as_large(outline, each.card.quad) for each in within)
            and not any(_stands(each, outline) for each in within)
            and not any(0.3 < share < 0.8 for _, share in shares)
            and has_print(scene, outline)
        ):
            guess = next((each for each in within if _lies_at(outline, each.card.quad, 0.7)), None)
            found.append((outline, guess and replace(guess, is_sure=False)))
            verdicts = [each for each, share in shares if share <= 0.3]
    return found, verdicts


def _share_within(outline: Floats, verdict: Verdict) -> float:
    """Of the print that agrees with its face."""
    if not overlap(outline, verdict.card.quad):
        return 0
    agreeing = verdict.card.likeness.in_any_colour.agreeing
    return float((agreeing & covered(verdict.card.pose, [outline])).sum() / (agreeing.sum() + 1))


def _is_as_large(outline: Floats, quad: Floats) -> bool:
    ratio = area(outline) / area(quad)
    return 0.8 < ratio < 1.25 and 0.87 < slimness(outline) / slimness(quad) < 1.15


def _lies_at(outline: Floats, quad: Floats, share: float = 0.88) -> bool:
    return overlap(outline, quad) > share * max(area(outline), area(quad))


def _stands(verdict: Verdict, outline: Floats) -> bool:
    """Where a card differs from its face, it seems to be hidden. Its own outline says that it is not."""
    if not verdict.is_sure:
        return False
    is_covered = verdict.card.likeness.shown.sum() < 0.99 * INSIDE.sum()
    return bool(
        is_covered or verdict.seen.sum() > 0.8 * INSIDE.sum() or not _lies_at(outline, verdict.card.quad)
    )


def broken_strangers(scene: Scene, outlines: list[Floats], known: list[Floats]) -> list[Floats]:
    """Those whose outline is broken because they lie partly under a known card."""
    shares = [sum(overlap(quad, each) for each in known) / area(quad) for quad in outlines]
    return outlined_strangers(
        scene, [quad for quad, share in zip(outlines, shares, strict=True) if 0.005 < share < 0.4], known
    )


def along_the_margin(scene: Scene, rough: Floats, outlines: list[Floats]) -> Floats:
    """Some outlines follow a card's frame, and some stray. Its own has a plain margin all round."""
    for quad in outlines:
        if overlap(quad, rough) > max(0.55 * area(quad), 0.75 * area(rough)):
            ring = np.log(np.asarray(scene.flat(pose_of(quad)), np.float32)[_RING] + 25)
            ring -= np.median(ring, axis=0)
            light = ring.mean(axis=1, keepdims=True)
            if ((np.abs(ring - light).max(axis=1) < 0.1) & (np.abs(light[:, 0]) < 0.3)).mean() > 0.95:
                return quad
    return rough


def has_print(scene: Scene, quad: Floats, without: Sequence[Floats] = (), rim: int = 8) -> bool:
    pose = pose_of(quad)
    hidden = ~scene.in_frame(pose) | covered(pose, without)
    printed, within = Print.of(scene.flat(pose)), ~grown(hidden, rim)
    return bool((printed.patterned & (printed.inked > 0.9) & within).mean() > 0.015)


def strips_between(verdicts: list[Verdict], whole: list[Floats]) -> list[Floats]:
    """In a fan, what hides a strip of one card and is itself hidden by the next is a card."""
    strips: list[Floats] = []
    for index, verdict in enumerate(verdicts):
        card = verdict.card
        above = covered(card.pose, [*whole, *(each.card.quad for each in verdicts[:index])], spread=8)
        hidden = solid(grown(card.likeness.shown & ~verdict.seen, 3), 13) & ~covered(card.pose, strips)
        if hidden.mean() > 0.1 and (hidden & above).mean() > 0.003:
            box = cv2.boxPoints(cv2.minAreaRect(cv2.findNonZero(hidden.view(np.uint8))))
            if area(floats(box)) < 0.9 * INSIDE.size:  # or it is this very card, in an untaught colour
                strips.append(moved(floats(box), card.pose))
    return strips


def corners_beside(scene: Scene, known: list[Floats]) -> list[Floats]:
    """What sticks out from under the known cards, with a straight margin of the same colour as theirs."""
    margins = _Margins(scene, known)
    for quad in known:
        size = area(quad * margins.scale) ** 0.5
        x, y, width, height = cv2.boundingRect(quad * margins.scale)
        left, top = max(0, round(x - 1.3 * size)), max(0, round(y - 1.3 * size))
        near = np.s_[top : round(y + height + 1.3 * size), left : round(x + width + 1.3 * size)]
        margins.follow(quad, near, margins.taken[near] > 0)
    return margins.found


def cut_by_the_edge(scene: Scene, known: list[Floats], others: list[Floats]) -> list[Floats]:
    """What reaches into the picture, with such a margin."""
    margins = _Margins(scene, known + others)
    edge = np.ones(margins.taken.shape, bool)
    edge[1:-1, 1:-1] = False
    for quad in known[:_MARGINS_TRIED]:
        margins.follow(quad, np.s_[0:, 0:], edge | (margins.taken > 0))
    return margins.found


class _Margins:
    """A small copy of the photograph, in which no spot is taken for two cards."""

    def __init__(self, scene: Scene, known: list[Floats]) -> None:
        self._scene, self._known = scene, known
        self._small, self.scale = scaled_to(scene.picture, min(_SIDE, max(scene.picture.shape[:2])))
        self.taken = np.zeros(self._small.shape[:2], np.uint8)
        self.found: list[Floats] = []
        for quad in known:
            self._take(quad)

    def follow(self, like: Floats, near: tuple[slice, slice], hidden: Mask) -> None:
        """Looks there for parts of cards that are like this one, and that go on under what is hidden."""
        pose, others = pose_of(like), [each for each in self._known if each is not like]
        margin = self._scene.flat(pose)[_MARGIN & ~covered(pose, others)]
        if len(margin) < 100 or not hidden.size:
            return
        colour = np.median(margin, axis=0)
        slack = 12 + 0.13 * colour.mean()
        alike, under = cv2.inRange(self._small[near], colour - slack, colour + slack) > 0, grown(hidden, 2)
        patches, _ = cv2.findContours(
            (alike & ~under).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        for patch in patches:
            if (box := _margin_box(patch, alike, under, area(like * self.scale) ** 0.5)) is not None:
                box = (box + floats([near[1].start, near[0].start])) / np.float32(self.scale)
                if has_print(self._scene, box, self._known, rim=3):  # an ace may show only its index
                    self.found.append(box)
                    self._take(box)

    def _take(self, quad: Floats) -> None:
        cv2.fillConvexPoly(self.taken, np.rint(quad * self.scale).astype(np.int32), 1)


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
    is_straight = free_edge.any() and grown(alike, 1)[free_edge].mean() > 0.8
    ends_there = around.any() and alike[around].mean() < 0.15
    return floats(cv2.boxPoints(rectangle)) if sticks_out and is_straight and ends_there else None
