"""From a photograph's bytes to its pixels, upright and of a bearable size."""

import io
import struct
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

import cv2
import numpy as np
from cv2.typing import MatLike
from PIL import ExifTags, Image, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from companion.camera.photo import Format, check_pixels, checked_format
from companion.camera.vision.shapes import scaled_to
from scoring.text import Refusal

LONG_SIDE = 2_000
_SLACK = 1.3  # scaling down by less than this costs more than it saves
_BAND = 256  # rows
_OPENERS: dict[Format, Callable[[io.BytesIO], Image.Image]] = {
    "JPEG": JpegImagePlugin.JpegImageFile,
    "PNG": PngImagePlugin.PngImageFile,
    "WebP": WebPImagePlugin.WebPImageFile,
}
_UPRIGHT = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error, cv2.error)


def decode_photo(data: bytes, mode: Literal["L", "RGB"] = "L") -> MatLike:
    """In grey, or in colour."""
    found = checked_format(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata
            image = _OPENERS[found](io.BytesIO(data))
            check_pixels(*image.size)
            if (scale := LONG_SIDE / max(image.size)) < 1:
                # A JPEG can be decoded at a half or a quarter of its size, for much less work.
                image.draft(mode, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
            if found == "WebP":
                turn = _turn_upright(image)
                del image  # Pillow's decoder would hold four copies of the pixels
                image = _webp_pixels(data)
            else:
                image.load()  # first, or its damage would pass for that of the metadata
                turn = _turn_upright(image)
            picture = _reduced(image, mode)
    except _DAMAGE:
        raise Refusal("bad-photo", f"this {found} file is damaged: copy or take it again") from None
    return _shrunk(np.asarray(picture if turn is None else picture.transpose(turn)))


def _turn_upright(image: Image.Image) -> Image.Transpose | None:
    with suppress(KeyError, *_DAMAGE):
        return _UPRIGHT[image.getexif()[ExifTags.Base.Orientation]]
    return None


def _webp_pixels(data: bytes) -> Image.Image:
    if (pixels := cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)) is None:
        raise ValueError
    return Image.fromarray(cv2.cvtColor(pixels, cv2.COLOR_BGRA2RGBA))


def _reduced(image: Image.Image, mode: str) -> Image.Image:
    """A band at a time, since each copy of the largest picture takes 280 MB."""
    factor = max(1, max(image.size) // LONG_SIDE)
    bands = (
        image.crop((0, top, image.width, min(image.height, top + _BAND * factor)))
        for top in range(0, image.height, _BAND * factor)
    )
    return Image.fromarray(np.vstack([np.asarray(_converted(band, mode).reduce(factor)) for band in bands]))


def _converted(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits, which converting would clip
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert(mode)
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert(mode)
    return image.convert(mode)


def _shrunk(picture: MatLike) -> MatLike:
    is_small_enough = LONG_SIDE / max(picture.shape[:2]) * _SLACK >= 1
    return picture if is_small_enough else scaled_to(picture, LONG_SIDE)[0]
