"""Finding which faces lie where. The best supported is taken first, and no pixel speaks for two cards."""

import cv2
import numpy as np

from companion.camera.vision.faces import Faces, Placed
from companion.camera.vision.features import scene_features
from companion.camera.vision.flat import (
    HALF_TURN,
    HEIGHT,
    INSIDE,
    SIZE,
    WIDTH,
    Pose,
    Scene,
    covered,
    is_plausible,
    pose_of,
)
from companion.camera.vision.likeness import AGREES, DIFFERS, Likeness, more_than_lines, rough_support
from companion.camera.vision.outlines import outermost
from companion.camera.vision.shapes import Floats, Mask, area, grown, hull_of, moved, overlap, solid
from companion.camera.vision.votes import Votes

MOST_CARDS = 80
_MAP_SIDE = 700  # pixels of the map of what is explained
_ROUNDS, _GUESSES = 8, 24
_LEAST_SUPPORT = 0.012  # of a card's area; the index of an ace has twice that


class Search:
    def __init__(self, scene: Scene, faces: Faces) -> None:
        self._scene, self._faces = scene, faces
        height, width = scene.picture.shape[:2]
        self._scale = min(1.0, _MAP_SIDE / max(height, width))
        self._to_map = np.diag([self._scale, self._scale, 1])
        self._free = np.ones((round(height * self._scale) or 1, round(width * self._scale) or 1), np.uint8)
        self._placed: list[Placed] = []
        self._anchors: list[Placed] = []  # so much of them agrees that their poses are exact
        self._patchy: list[Placed] = []  # they agree only here and there, so better ones may yet be found

    def run(self, outlines: list[Floats]) -> list[Placed]:
        """A card that lies wholly in view needs only its outline. The rest are found by their features."""
        guesses = []
        for outline in outermost(outlines)[:MOST_CARDS]:
            alike = [each for each in outlines if overlap(each, outline) > 0.6 * area(outline)]
            found = self._faces.place_likest(self._scene, alike[:4])
            if found.likeness.evidence > 0.6 * self._faces.all[found.face].print.inked.mean() > 0:
                self._take(found)
            else:
                guesses.append((found.face, found.pose))
        votes = Votes(
            scene_features(self._scene.picture, [each.quad for each in self._placed]), self._faces.index
        )
        for _ in range(_ROUNDS):
            before = len(self._placed)
            votes.retire(self._free == 0, self._scale)
            if widths := [
                (area(each.quad) / self._faces.all[each.face].slimness) ** 0.5 for each in self._placed
            ]:
                votes.keep_widths(min(widths) / 1.6, max(widths) * 1.6)
            self._try([*guesses, *votes.poses(_GUESSES)])
            guesses = []
            if len(self._placed) == before:
                self._take_patchy()
            if not before < len(self._placed) < MOST_CARDS:
                break
        self._take_patchy()
        return self._placed

    def is_unexplained(self, outline: Floats) -> bool:
        return bool(self._unexplained(pose_of(outline)).sum() > 0.6 * INSIDE.sum())

    def _unexplained(self, pose: Pose) -> Mask:
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_NEAREST
        return (
            np.asarray(cv2.warpPerspective(self._free, self._to_map @ pose, SIZE, flags=flags) > 0) & INSIDE
        )

    def _try(self, guesses: list[tuple[int, Pose]]) -> None:
        hopeful = []
        for face, rough in guesses:
            if is_plausible(rough):
                pose = self._faces.all[face].landmarks.aligned(
                    self._scene, rough, self._unexplained(rough), 1
                )
                printed = self._faces.all[face].print
                support = (
                    rough_support(self._scene.flat(pose), printed, self._unexplained(pose))
                    * printed.patterned
                )
                hopeful.append((cv2.mean(support)[0], face, pose, support))
        for evidence, face, pose, support in sorted(hopeful, key=lambda each: -each[0]):
            support = support * self._unexplained(pose)
            if cv2.mean(support)[0] < max(evidence / 3, _LEAST_SUPPORT):
                continue
            found = self._in_its_colour(face, self._on_the_table(face, pose, solid(support > 0.5, 5)))
            if self._is_a_card(found, likeness := found.likeness):
                if (likeness.misfit[hull_of(likeness.agreeing) & likeness.shown] > DIFFERS).mean() > 0.06:
                    self._patchy.append(found)
                else:
                    self._take(found)
            elif self._is_a_card(found, likeness.in_any_colour):
                self._patchy.append(found)

    def _on_the_table(self, face: int, pose: Pose, supported: Mask) -> Pose:
        """A strip of a card says little of its perspective, but it lies in its neighbour's plane."""
        printed = np.argwhere(supported[::3, ::3])[:, ::-1].astype(np.float32) * 3
        if not self._anchors or len(printed) < 2 or hull_of(supported).mean() >= 0.6:
            return pose
        seen = moved(printed, pose)
        anchor = min(
            self._anchors, key=lambda each: np.linalg.norm(each.quad.mean(axis=0) - seen.mean(axis=0))
        )
        own, theirs = (
            np.diag([1, self._faces.all[each].slimness * WIDTH / HEIGHT, 1]) for each in (face, anchor.face)
        )
        plane = anchor.pose @ np.linalg.inv(theirs)
        shift, _ = cv2.estimateAffinePartial2D(
            moved(printed, own), moved(seen, np.linalg.inv(plane)), ransacReprojThreshold=4
        )
        return (
            pose
            if shift is None or not is_plausible(better := plane @ np.vstack([shift, (0, 0, 1)]) @ own)
            else better
        )

    def _in_its_colour(self, face: int, pose: Pose) -> Placed:
        """Features are grey, so they may have voted for this face in another colour."""
        found = self._faces.place(self._scene, face, pose, shown := self._unexplained(pose))
        alike = solid(found.likeness.support > 0.5, 5)
        if alike.mean() < 0.04 or found.likeness.colour[alike].mean() < AGREES:
            return found
        _, face, is_turned = self._faces.likest(self._scene.flat(found.pose), hull_of(alike) & shown)[0]
        pose = found.pose @ HALF_TURN if is_turned else found.pose
        return self._faces.place(self._scene, face, pose, self._unexplained(pose))

    def _take_patchy(self) -> None:
        patchy, self._patchy = self._patchy, []
        for found in sorted(patchy, key=lambda each: -each.likeness.evidence):
            shown = self._unexplained(found.pose)
            if (found.likeness.support * shown).mean() > found.likeness.evidence / 2:
                again = self._faces.place(self._scene, found.face, found.pose, shown, passes=())
                if self._is_a_card(again, again.likeness.in_any_colour):
                    self._take(again)

    def _is_a_card(self, found: Placed, likeness: Likeness) -> bool:
        quad, others = found.quad, [each.quad for each in self._placed]
        exact = likeness.agreeing & (likeness.total < 0.15)
        evidence = exact.mean()
        if evidence < _LEAST_SUPPORT or any(
            overlap(quad, other) > 0.9 * min(area(quad), area(other)) for other in others
        ):
            return False
        if others and not any(0.5 < area(quad) / area(other) < 2 for other in others):
            return False
        if (exact & more_than_lines(self._scene.flat(found.pose))).mean() < _LEAST_SUPPORT / 2:
            return False
        shared, outside = covered(found.pose, others, 2), INSIDE & ~self._scene.in_frame(found.pose)
        against = (likeness.shown & ~shared & (likeness.misfit > DIFFERS)).mean() + 0.4 * outside.mean()
        # Only a card that lies under another has a good reason to show little.
        return bool(evidence > (_LEAST_SUPPORT if shared.mean() > 0.25 else 0.03) + 0.04 * against)

    def _take(self, found: Placed) -> None:
        self._placed.append(found)
        if ((found.likeness.shape < AGREES) & found.likeness.shown).mean() > 0.7 and hull_of(
            found.likeness.agreeing
        ).mean() > 0.5:
            self._anchors.append(found)
        agrees = solid((found.likeness.misfit < AGREES) & found.likeness.shown, 9)
        explained = grown(agrees | hull_of(found.likeness.in_any_colour.agreeing), 3).view(np.uint8)
        size = self._free.shape[::-1]
        self._free[
            cv2.warpPerspective(explained, self._to_map @ found.pose, size, flags=cv2.INTER_NEAREST) > 0
        ] = 0
