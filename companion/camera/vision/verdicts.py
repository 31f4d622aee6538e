"""Whether a card that was found is surely that face. A wrong card that looks sure is worse than a question.

It is sure if nothing in view contradicts the face, something in view contradicts every other taught face,
and a corner that tells the deck's cards apart is in view and agrees. That guards against untaught faces.
"""

from dataclasses import dataclass
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.camera.vision.faces import CORNER_PATCHES, Face, Faces, Placed
from companion.camera.vision.flat import HALF_TURN, INSIDE, Scene, covered
from companion.camera.vision.likeness import DIFFERS, Likeness, compare
from companion.camera.vision.shapes import Floats, Mask, doubled, grown, hull_of, overlap, solid

_MOST_RIVALS = 3
Value = TypeVar("Value", bound=np.generic)


@dataclass(frozen=True)
class Verdict:
    card: Placed
    is_sure: bool
    seen: Mask  # the part that nothing hides


@dataclass(frozen=True)
class _Tried:
    card: Placed
    is_turned: bool  # against the card that was found
    misfit: Floats  # the same way up as that


def judge(scene: Scene, faces: Faces, placed: list[Placed], strangers: list[Floats]) -> list[Verdict]:
    """From the top of the heap down. The `strangers` match nothing, and lie wholly in view."""
    verdicts: list[Verdict] = []
    for card in _from_the_top(scene, faces, placed):
        above = covered(card.pose, [*strangers, *(each.card.quad for each in verdicts)], spread=3)
        shown = scene.in_frame(card.pose) & ~above
        if (shown != card.likeness.shown).mean() > 0.01:
            card = faces.place(scene, card.face, card.pose, shown, passes=(0,))
        if card.likeness.in_any_colour.agreeing.mean() > 0.006:  # or all that agreed is a card above
            verdicts.append(verdict_on(scene, faces, card))
    return verdicts


def _from_the_top(scene: Scene, faces: Faces, placed: list[Placed]) -> list[Placed]:
    """The top card is the one that is least contradicted where it meets the others."""
    meets = [
        {
            j: covered(card.pose, [other.quad])
            for j, other in enumerate(placed)
            if j != i and overlap(card.quad, other.quad)
        }
        for i, card in enumerate(placed)
    ]

    def differing(card: Placed) -> Mask:
        likeness, in_frame = card.likeness, scene.in_frame(card.pose)
        if (likeness.shown != in_frame).mean() > 0.003:
            likeness = compare(scene.flat(card.pose), faces.all[card.face].print, in_frame)
        return likeness.misfit > DIFFERS

    differs = {i: differing(card) for i, card in enumerate(placed) if meets[i]}
    order = [i for i in range(len(placed)) if i not in differs]

    def contradicted(i: int) -> float:
        above, level = (
            np.any(
                [np.zeros_like(INSIDE), *(mask for j, mask in meets[i].items() if (j in order) == is_above)],
                axis=0,
            )
            for is_above in (True, False)
        )
        return np.count_nonzero(differs[i] & level & ~above) / (np.count_nonzero(level & ~above) + 50)

    costs = {i: contradicted(i) for i in differs}
    while costs:
        order.append(top := min(costs, key=costs.__getitem__))
        del costs[top]
        costs |= {j: contradicted(j) for j in meets[top] if j in costs}
    return [placed[i] for i in order]


def verdict_on(scene: Scene, faces: Faces, found: Placed) -> Verdict:
    """The faces that look alike are tried in the same pose, and the best of them all is the guess."""
    seen, shown = _seen_part(found.likeness), found.likeness.shown
    tried = [_Tried(found, False, _misfit(scene, faces, found, seen))]
    for face, is_turned in _rivals(scene, faces, found, seen):
        pose = found.pose @ HALF_TURN if is_turned else found.pose
        card = faces.place(scene, face, pose, _turned(shown, is_turned))
        misfit = _misfit(scene, faces, card, _turned(seen, is_turned))
        tried.append(_Tried(card, is_turned, _turned(misfit, is_turned)))
    best = tried[0]
    for rival in tried[1:]:
        if (
            np.power(rival.misfit - best.misfit, 3).sum() < 0
        ):  # one clear difference outweighs many slight ones
            best = rival
    name = faces.names[best.card.face]
    leads = [each.misfit - best.misfit for each in tried if faces.names[each.card.face] != name]
    stands_out = all(lead.max() > 0.1 - 1.2 * lead.min() for lead in leads)
    seen, misfit = _turned(seen, best.is_turned), _turned(best.misfit, best.is_turned)
    return Verdict(best.card, stands_out and _fits(faces, best.card, seen, misfit), seen)


def _turned(values: NDArray[Value], is_turned: bool) -> NDArray[Value]:
    return values[::-1, ::-1].copy() if is_turned else values


def _misfit(scene: Scene, faces: Faces, card: Placed, seen: Mask) -> Floats:
    """Clear of the edges of what is seen, and with a closer look at each telling corner."""
    face, misfit = faces.all[card.face], card.likeness.total.copy()
    for corner in faces.telling_corners(card.face):
        patch = CORNER_PATCHES[corner]
        if seen[patch].mean() > 0.3:
            flat, _ = face.corner_seen(scene, card.pose, corner)
            close = compare(flat, face.close_ups[corner], doubled(seen[patch])).shape
            halved = cv2.resize(close, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
            misfit[patch] = np.maximum(misfit[patch], halved)
    return np.asarray(misfit * ~grown(~seen, 4))


def _rivals(scene: Scene, faces: Faces, card: Placed, seen: Mask) -> list[tuple[int, bool]]:
    """Those that come near at a glance, as a whole and in a telling corner. The rest plainly differ."""
    alike = faces.likest(scene.flat(card.pose), seen)
    close: dict[int, tuple[float, bool]] = {}
    for likeness, face, is_turned in alike:
        if likeness > alike[0][0] - 0.15:
            close.setdefault(face, (likeness, is_turned))
    if not close.keys() - {card.face}:
        return []

    def nearness(face: int) -> float:
        likeness, is_turned = close[face]
        pose, visible = card.pose @ HALF_TURN if is_turned else card.pose, _turned(seen, is_turned)
        for corner in faces.telling_corners(face):
            if visible[CORNER_PATCHES[corner]].mean() > 0.6:
                return 2 * likeness + faces.all[face].corner_seen(scene, pose, corner)[1]
        return 2 * likeness + 1

    near = {face: nearness(face) for face in close}
    by_name: dict[str, int] = {}
    for face in sorted(near.keys() - {card.face}, key=near.__getitem__, reverse=True):
        if near[face] > near.get(card.face, 0) - 0.15:
            by_name.setdefault(faces.names[face], face)
    return [(face, close[face][1]) for face in by_name.values()][:_MOST_RIVALS]


def _seen_part(likeness: Likeness) -> Mask:
    """Without what a book or a hand hides. That is large, and lies beyond all the print that agrees."""
    differs = likeness.shown & (likeness.misfit > DIFFERS) & ~hull_of(likeness.agreeing)
    return likeness.shown if solid(differs, 9).mean() < 0.03 else likeness.shown & ~grown(differs, 4)


def _fits(faces: Faces, card: Placed, seen: Mask, misfit: Floats) -> bool:
    likeness, face = card.likeness, faces.all[card.face]
    if likeness.agreeing.mean() < 0.015 or not (inked := seen & (face.print.inked > 0.5)).any():
        return False
    usual = float(np.percentile(likeness.shape[inked], 75))  # a poor photograph is allowed a little more
    worst = [float(misfit[patch].max()) for patch in CORNER_PATCHES]
    telling = [corner for corner in faces.telling_corners(card.face) if _is_in_view(face, corner, seen)]
    allowed = (0.2 if faces.has_corner_twins else 0.3) + 2 * min(usual, 0.08)
    if (
        seen.mean() < 0.5 and not faces.are_all
    ):  # the corner alone must then tell a spade from an untaught club
        allowed = min(allowed, 0.22)
    is_told = any(worst[corner] < allowed for corner in telling)
    if not (is_told or (faces.are_all and not telling and seen.mean() > 0.55)):
        return False
    # An index that is printed twice is known to be the index, so something may lie on another corner.
    is_indexed = is_told and face.has_twin_corners
    within = seen & hull_of(likeness.agreeing) if is_indexed else seen
    vivid = seen & face.print.vivid
    return bool(
        usual < 0.15
        and (is_indexed or max(worst) < DIFFERS + 3 * usual)
        and (likeness.shape[within] > DIFFERS).mean() < 0.03
        and (likeness.colour[within] > DIFFERS).mean() < 0.1
        and (vivid.mean() < 0.1 or np.median(likeness.colour[vivid]) < 0.22)
    )


def _is_in_view(face: Face, corner: int, seen: Mask) -> bool:
    ink, shown = face.print.inked[CORNER_PATCHES[corner]], seen[CORNER_PATCHES[corner]]
    return bool(ink[shown].sum() >= 0.85 * ink.sum() and shown.mean() > 0.4)
