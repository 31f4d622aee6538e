"""What reading a photograph gives. It needs none of the camera's libraries."""

from typing import NamedTuple

Point = tuple[float, float]


class Sighting(NamedTuple):
    """The corners go clockwise from the marker's top left, as shares of the upright picture's sides."""

    marker: int
    corners: tuple[Point, ...]
