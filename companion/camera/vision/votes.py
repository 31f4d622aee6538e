"""Where a face may lie in a photograph, by the local features that they share."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from companion.camera.vision.alignment import nudge
from companion.camera.vision.features import Features, Index
from companion.camera.vision.flat import HEIGHT, MIDDLE, WIDTH, Pose
from companion.camera.vision.shapes import Floats, Mask, moved

Ints = NDArray[np.intp]
_LEAST_WEIGHT = 0.07


class Votes:
    """Every likely pairing of a feature in the photograph with one on a face says where that face would lie.

    No ratio test is made, since pips, frames and copies repeat.
    """

    def __init__(self, scene: Features, index: Index) -> None:
        faces = index.features
        rows, columns, weights = _pairings(index.shortened(scene.looks), index.looks)
        self._seen, self._printed = scene.places[rows], faces.places[columns]
        self._owners, self._weights, self._slimness = index.owners[columns], weights, index.slimness
        self._turns = scene.spans[rows] / faces.spans[columns]  # the card's top side, as a vector
        self._middles = self._seen - self._turns * self._printed
        self._live = np.abs(self._turns) > 30

    def retire(self, explained: Mask, scale: float) -> None:
        x, y = (
            np.clip(np.rint(axis * scale).astype(int), 0, side - 1)
            for axis, side in zip((self._seen.real, self._seen.imag), explained.shape[::-1], strict=True)
        )
        self._live &= ~explained[y, x]

    def keep_widths(self, least: float, most: float) -> None:
        self._live &= (np.abs(self._turns) > least) & (np.abs(self._turns) < most)

    def poses(self, most: int) -> Iterator[tuple[int, Pose]]:
        """The best supported first, and only a few at each place. A pose's votes are spent on it."""
        tried: list[tuple[complex, float]] = []
        for seed, weight in islice(zip(*self._seeds(), strict=True), 15 * most):
            middle, reach = complex(self._middles[seed]), 0.3 * abs(complex(self._turns[seed]))
            if len(tried) == most or weight < _LEAST_WEIGHT:
                return
            before = [each for place, each in tried if abs(middle - place) < reach]
            if self._live[seed] and len(before) < 3 and weight > 0.6 * max(before, default=0):
                tried.append((middle, weight))
                yield int(self._owners[seed]), self._pose_around(seed)

    def _seeds(self) -> tuple[list[int], list[float]]:
        """A vote from each bin, by the bins' weights. Three grids, since a cluster may straddle one."""
        live = np.flatnonzero(self._live)
        size, angle = np.log2(np.abs(self._turns[live])) * 2, np.angle(self._turns[live]) / np.pi * 8
        seeds, totals = [], []
        for shift in (0.0, 0.33, 0.67):
            level = np.floor(size + shift)
            cells = self._middles[live] / (0.4 * 2 ** ((level + 0.5 - shift) / 2))
            key = self._owners[live].astype(np.int64)
            for part in (
                level,
                np.floor(angle + shift) % 16,
                np.floor(cells.real + shift),
                np.floor(cells.imag + shift),
            ):
                key = key * 512 + part.astype(np.int64) % 512
            _, first, bins = np.unique(key, return_index=True, return_inverse=True)
            seeds.append(live[first])
            totals.append(np.bincount(bins, self._weights[live]))
        order = np.argsort(-np.concatenate(totals), kind="stable")[:1000]
        return np.concatenate(seeds)[order].tolist(), np.concatenate(totals)[order].tolist()

    def _pose_around(self, seed: int) -> Pose:
        middle, turn, face = self._middles[seed], self._turns[seed], self._owners[seed]
        own = np.flatnonzero(self._owners == face)
        own = own[np.abs(self._turns[own] / turn - 1) < 0.45]
        near = own[np.abs(self._middles[own] - middle) < 0.4 * abs(turn)]
        for reach in (0.13, 0.07):
            printed, seen = self._printed[near], self._seen[near]
            apart, spread = seen - seen.mean(), printed - printed.mean()
            prior = 0.003 * len(near)  # features that lie close together say less than their own directions
            pull = complex((apart * spread.conj()).sum() + prior * self._turns[near].mean())
            turn = pull / float(np.square(np.abs(spread)).sum() + prior)
            middles = seen - turn * printed
            middle = complex(np.sort(middles.real)[len(near) // 2], np.sort(middles.imag)[len(near) // 2])
            fitting = own[np.abs(middle + turn * self._printed[own] - self._seen[own]) < reach * abs(turn)]
            near = fitting if len(fitting) else near
        self._live[near] = self._live[seed] = False
        units = np.array([1 / WIDTH, self._slimness[face] / HEIGHT])
        turning = np.array([[turn.real, -turn.imag], [turn.imag, turn.real]]) * units
        pose = np.vstack(
            [np.column_stack([turning, (middle.real, middle.imag) - turning @ MIDDLE]), (0, 0, 1)]
        )
        printed = np.column_stack([self._printed[near].real, self._printed[near].imag]) / units + MIDDLE
        seen = np.column_stack([self._seen[near].real, self._seen[near].imag]).astype(np.float32)
        return np.asarray(pose @ nudge(printed, moved(seen, np.linalg.inv(pose)), 2.5))


def _pairings(seen: Floats, printed: Floats) -> tuple[Ints, Ints, Floats]:
    """For each feature that is seen, those printed ones that are nearly as like it as the likest."""
    rows, columns, weights = [np.zeros(0, np.intp)], [np.zeros(0, np.intp)], [np.zeros(0, np.float32)]
    for start in range(0, len(seen) if len(printed) else 0, 128):
        alike = seen[start : start + 128] @ printed.T
        best = alike.max(axis=1)
        floor = np.maximum(1 - 1.7 * (1 - best) - 0.01, 0.885)
        row, column = np.divmod(np.flatnonzero(alike >= floor[:, None]), len(printed))
        value = alike[row, column]
        order = np.lexsort((-value, row))
        row, column, value = row[order], column[order], value[order]
        keep = np.arange(len(row)) - np.searchsorted(row, row) < 24
        rows.append(row[keep] + start)
        columns.append(column[keep])
        weights.append(((value - 0.865) / np.bincount(row)[row] ** 0.25)[keep])
    order = np.argsort(-np.concatenate(weights))
    return np.concatenate(rows)[order], np.concatenate(columns)[order], np.concatenate(weights)[order]
