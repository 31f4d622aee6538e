"""Finding fonts for the names on a sheet of stickers. A PDF's own have only Latin letters."""

import string
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

from fontTools.ttLib import TTFont
from fpdf import FPDF
from PIL import ImageFont

# Pillow knows where each system keeps these.
FONTS = (
    *("DejaVuSans.ttf", "NotoSans-Regular.ttf", "DroidSansFallbackFull.ttf", "wqy-microhei.ttc"),  # Linux
    *("NotoSansCJK-Regular.ttc", "NotoSansThai-Regular.ttf", "NotoSansDevanagari-Regular.ttf"),
    "Arial Unicode.ttf",  # macOS
    *("arial.ttf", "msyh.ttc", "msgothic.ttc", "malgun.ttf", "LeelawUI.ttf", "seguisym.ttf"),  # Windows
)
_LATIN = frozenset(map(chr, range(256)))


class Lettering:
    """Sets the PDF's fonts so that these texts can be printed. No letter is ever left blank."""

    def __init__(self, pdf: FPDF, texts: Iterable[str]) -> None:
        wanted = set("".join(texts)) | set(string.ascii_letters + string.digits + string.punctuation)
        fonts = {} if wanted <= _LATIN else _fonts_for(wanted)
        self._letters = frozenset(" ").union(*fonts.values())
        if not self._letters.issuperset(string.ascii_letters):
            self._letters = _LATIN
            pdf.set_font("helvetica")
            return
        names = [f"font{number}" for number in range(len(fonts))]
        for name, path in zip(names, fonts, strict=True):
            pdf.add_font(name, fname=path)
        pdf.set_font(names[0])
        pdf.set_fallback_fonts(names[1:])

    def can_print(self, text: str) -> bool:
        return self._letters.issuperset(letter for letter in text if _is_visible(letter))

    def printable(self, text: str) -> str:
        """A letter that no font has is given without its accent, or else by its name or number in Unicode."""
        return "".join(x if x in self._letters else self._spelt(x) for x in text if _is_visible(x)).strip()

    def _spelt(self, letter: str) -> str:
        plain, *accents = list(unicodedata.normalize("NFKD", letter))
        if plain in self._letters and all(map(unicodedata.combining, accents)):
            return plain
        name = unicodedata.name(letter, "") if unicodedata.category(letter) == "So" else ""
        return f" {name.lower() or f'U+{ord(letter):04X}'} "


def _is_visible(letter: str) -> bool:
    """Not the joiners and selectors in an emoji."""
    return unicodedata.category(letter) != "Cf" and not "\ufe00" <= letter <= "\ufe0f"


def _fonts_for(wanted: set[str]) -> dict[str, set[str]]:
    """By its file, the letters that each font adds."""
    fonts: dict[str, set[str]] = {}
    for name in FONTS:
        with suppress(OSError):
            path = str(ImageFont.truetype(name).path)
            with TTFont(path, fontNumber=0, lazy=True) as font:
                letters = set(map(chr, font.getBestCmap()))
            if letters & wanted:
                fonts[path], wanted = letters, wanted - letters
        if not wanted:
            break
    return fonts
