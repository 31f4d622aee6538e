"""Letters and digits five pixels high, drawn in half blocks at any whole scale."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# Rows from the top, split by spaces.
_GLYPHS = {
    "A": ".#. #.# ### #.# #.#", "B": "##. #.# ##. #.# ##.", "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.", "E": "### #.. ##. #.. ###", "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.", "H": "#.# #.# ### #.# #.#", "I": "### .#. .#. .#. ###",
    "J": "..# ..# ..# #.# .#.", "K": "#..# #.#. ##.. #.#. #..#", "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#", "N": "#..# ##.# #.## #..# #..#", "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..", "Q": ".##. #..# #..# #.#. .#.#", "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.", "T": "### .#. .#. .#. .#.", "U": "#.# #.# #.# #.# ###",
    "V": "#...# #...# .#.#. .#.#. ..#..", "W": "#...# #...# #.#.# ##.## #...#", "X": "#.# #.# .#. #.# #.#",
    "Y": "#.# #.# .#. .#. .#.", "Z": "### ..# .#. #.. ###", "0": "### #.# #.# #.# ###",
    "1": ".#. ##. .#. .#. ###", "2": "### ..# ### #.. ###", "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#", "5": "### #.. ### ..# ###", "6": "### #.. ### #.# ###",
    "7": "### ..# ..# ..# ..#", "8": "### #.# ### #.# ###", "9": "### #.# ### ..# ###",
    "-": ".. .. ## .. ..", "+": "... .#. ### .#. ...", "!": "# # # . #", "?": "##. ..# .#. ... .#.",
    ".": ". . . . #", "'": "# # . . .", " ": ". . . . .",
}  # fmt: skip


def height(scale: int) -> int:
    return (5 * scale + 1) // 2


def scale_of(rows: int) -> int:
    return 2 * rows // 5


@lru_cache(maxsize=256)
def big(text: str, width: int, most_scale: int) -> Sequence[str] | None:
    """The text as large as fits the width, or None if it does not or has a letter that we cannot draw."""
    plain = [c for c in unicodedata.normalize("NFD", text.upper()) if not unicodedata.combining(c)]
    if not plain or any(character not in _GLYPHS for character in plain):
        return None
    rows = [".".join(parts) for parts in zip(*(_GLYPHS[c].split() for c in plain), strict=True)]
    scale = min(most_scale, width // len(rows[0]))
    if scale < 1:
        return None
    pixels = [[pixel == "#" for pixel in row for _ in range(scale)] for row in rows for _ in range(scale)]
    if scale % 2 == 0:
        del pixels[2 * scale]  # a thinner middle bar makes room for the gap
    pixels.insert(0, [False] * len(pixels[0]))  # half a row that parts it from what stands above
    return [
        "".join(" ▄▀█"[2 * upper + lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(pixels[::2], pixels[1::2], strict=True)
    ]
