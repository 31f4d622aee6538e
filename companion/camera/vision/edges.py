"""Moving the sides of rough shapes onto the straight edges of a picture."""

import cv2
import numpy as np

from companion.camera.vision.shapes import Floats, floats, slimness

LEAST_SUPPORT = 0.7  # the share of a side that must have an edge
_ALONG = np.linspace(0.08, 0.92, 24, dtype=np.float32)  # the corners are round
_REACH = 4  # pixels to either side
_SHIFTS = np.arange(-_REACH, _REACH + 1)
_ENDS = np.array([(first, last) for first in _SHIFTS for last in _SHIFTS], np.float32)
_LINES = np.rint(_ENDS[:, :1] * (1 - _ALONG) + _ENDS[:, 1:] * _ALONG)[:, :, None] - _SHIFTS  # 0 on each line
_ON_LINES = np.asarray(_LINES == 0, np.float32).reshape(len(_LINES), -1)
_FIT = np.linalg.pinv(np.column_stack([1 - _ALONG, _ALONG]))


def snapped(colours: Floats, quads: Floats) -> tuple[Floats, Floats]:
    """With each side moved onto the nearest straight edge, and the share of each side that has one."""
    starts, ends = quads.reshape(-1, 2), np.roll(quads, -1, axis=1).reshape(-1, 2)
    along = (ends - starts) / (np.linalg.norm(ends - starts, axis=1, keepdims=True) + 1e-6)
    outward = along[:, ::-1] * floats([1, -1])
    spots = starts[:, None] + (ends - starts)[:, None] * _ALONG[:, None]

    def sampled(points: Floats) -> Floats:
        grid = np.asarray(points, np.float32).reshape(len(starts), -1, 2)
        values = cv2.remap(colours, grid, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return floats(values).reshape(*points.shape[:-1], 3)

    across = np.arange(-_REACH - 1, _REACH + 2, dtype=np.float32)[:, None]
    profiles = sampled(spots[:, :, None] + outward[:, None, None] * across)
    steps = profiles[:, :, 2:] - profiles[:, :, :-2]
    # An edge steps the same way all along, where a carpet's steps cancel.
    steady = _length(steps + np.roll(steps, 1, axis=1) + np.roll(steps, -1, axis=1)) / 3
    away = np.abs(_LINES[(np.sqrt(steady).reshape(len(starts), -1) @ _ON_LINES.T).argmax(axis=1)])
    weights = np.square(steady) * (away <= 1) + 1e-6 * (away == 0)
    shifts = (weights @ _SHIFTS / weights.sum(axis=2)) @ _FIT.T

    on_edge = spots + outward[:, None] * (shifts[:, :1] * (1 - _ALONG) + shifts[:, 1:] * _ALONG)[:, :, None]
    sideways = _length(sampled(on_edge + along[:, None]) - sampled(on_edge - along[:, None]))
    strength, beside = (steady * (away == 0)).sum(axis=2), np.where(away >= 2, steady, np.inf).min(axis=2)
    is_edge = (strength > 2) & (strength > 2 * sideways) & (strength > 2 * beside)
    support = is_edge.mean(axis=1).reshape(-1, 4)
    # One side may just touch the picture's own edge.
    inside = np.minimum(spots, floats(colours.shape[1::-1]) - 1 - spots).min(axis=2).mean(axis=1)
    touches = (inside < 2.5).reshape(-1, 4)
    shifts[touches.ravel()] = 0
    is_whole = (touches.sum(axis=1) == 1) & np.array([1.33 < slimness(quad) < 1.7 for quad in quads])
    support = np.where(touches, LEAST_SUPPORT * is_whole[:, None], support)

    first, last = starts + outward * shifts[:, :1], ends + outward * shifts[:, 1:]
    lines = np.cross(np.insert(first, 2, 1, axis=1), np.insert(last, 2, 1, axis=1)).reshape(-1, 4, 3)
    corners = np.cross(np.roll(lines, 1, axis=1), lines)
    return np.asarray(corners[..., :2] / (corners[..., 2:] + 1e-9), np.float32), support


def _length(colours: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...c,...c", colours, colours)))
