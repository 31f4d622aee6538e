"""From a file's bytes to an upright picture of the size that the detector wants."""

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

from companion.camera.limits import Format, check_pixels, checked_format
from scoring.refusal import Refusal

LONG_SIDE = 2_000
_SLACK = 1.3  # scaling down by less than this costs more than it saves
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
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)


def decode(data: bytes, mode: Literal["L", "RGB"] = "L") -> MatLike:
    """In grey, or in colour."""
    found = checked_format(data)
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata
            image = _OPENERS[found](io.BytesIO(data))
            check_pixels(*image.size)
            if (scale := LONG_SIDE / max(image.size)) < 1:
                # A JPEG can be decoded at a half or a quarter of its size, for much less work.
                image.draft(mode, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
            picture = _converted(image, mode)
            with suppress(KeyError, *_DAMAGE):
                picture = picture.transpose(_UPRIGHT[image.getexif()[ExifTags.Base.Orientation]])
    except _DAMAGE:
        raise Refusal("bad-photo", f"this {found} file is damaged: copy or take it again") from None
    return _shrunk(np.asarray(picture))


def _converted(image: Image.Image, mode: str) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits, which converting would clip
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8)).convert(mode)
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(paper, image.convert("RGBA")).convert(mode)
    return image.convert(mode)


def _shrunk(picture: MatLike) -> MatLike:
    height, width = picture.shape[:2]
    if (scale := LONG_SIDE / max(height, width)) * _SLACK >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
