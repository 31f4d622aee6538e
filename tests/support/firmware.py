"""The firmware's images, each compiled once."""

from firmware_bridge import flashing
from tests.support.needs import need_program

_build = flashing.build
_images = {}


def built_once(board):
    need_program("arduino-builder", "arduino-builder")
    if (kind := flashing.ARDUINOS[board]) not in _images:
        _images[kind] = _build(board)
    return _images[kind]
