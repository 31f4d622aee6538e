"""The PDF of stickers, at true size. Lengths are in millimetres."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, product
from pathlib import Path

import numpy as np
from fpdf import FPDF
from fpdf.enums import MethodReturnValue, PathPaintRule
from fpdf.prefs import ViewerPreferences

from companion.camera.lettering import Lettering
from companion.camera.vision.markers import CELLS, cells_of
from companion.decks.stickers import PAPERS, Label
from scoring.text import Refusal

MARKER = 14.0
QUIET = 2.0  # the white that a marker needs on every side
STICKER_WIDTH, STICKER_HEIGHT = MARKER + 2 * QUIET, MARKER + 2 * QUIET + 2.5  # with its caption
CELL_WIDTH, CELL_HEIGHT = 37.0, 24.5  # a sticker, and its face beside it
MARGIN = 13.0  # that any printer leaves
RULER = 100
_FIRST_TOP, _LATER_TOP = 68.0, 32.0  # the first page has the instructions


@dataclass(frozen=True)
class Spot:
    """A sticker's top left corner."""

    page: int
    x: float
    y: float


def spots(paper: str) -> Iterator[Spot]:
    width, height = PAPERS[paper]
    for page in count():
        top = _LATER_TOP if page else _FIRST_TOP
        rows, columns = int((height - MARGIN - top) / CELL_HEIGHT), round((width - 2 * MARGIN) / CELL_WIDTH)
        for row, column in product(range(rows), range(columns)):
            yield Spot(page, MARGIN + column * CELL_WIDTH, top + row * CELL_HEIGHT)


CREATOR = "Table Companion stickers"
_LARGEST = 5_000_000  # bytes; far above any sheet
_WORD = re.compile("[^ \u3000-\u9fff]+")  # Chinese and Japanese may be broken anywhere
_INSTRUCTIONS = (
    "1. Print at 100% (actual size) on matt full-sheet label paper, and check the ruler.\n"
    "2. Cut along the corner marks. Keep the white around each black square.\n"
    "3. Stick each on the FACE of its card, in the top left corner, where it shows in a fan. "
    "On the back it would give the card away."
)
_ANY_CARD = (
    "\nUse those for 'any card' last, on the cards that are left. You name each at its first photograph."
)
_TAGGED = "\nTagged cards that look alike: tap each in 'companion deck enrol' to learn its sticker's number."


def check_replaceable(path: Path) -> None:
    """Printing again may replace an earlier sheet, but no other file."""
    if not path.exists():
        return
    if not (path.is_file() and path.stat().st_size < _LARGEST and CREATOR.encode() in path.read_bytes()):
        raise Refusal("file", "that exists already, and is no sheet of stickers; choose another name")


def stickers_pdf(
    title: str, labels: Sequence[Label], paper: str, on_no_font: Callable[[Label], object] = lambda _: None
) -> bytes:
    pages = _Pages(title, labels, paper)
    for label, spot in zip(labels, spots(paper), strict=False):
        if spot.page == pages.pdf.page:
            pages.begin_page()
        pages.draw_sticker(label, spot)
        if not pages.lettering.can_print(label.face):
            on_no_font(label)
    return bytes(pages.pdf.output())


class _Pages:
    def __init__(self, title: str, labels: Sequence[Label], paper: str) -> None:
        self.pdf = pdf = FPDF(unit="mm", format=PAPERS[paper])
        self._title, self._labels = title, labels
        pdf.set_creator(CREATOR)
        pdf.set_title(title)
        pdf.set_auto_page_break(False)
        pdf.viewer_preferences = ViewerPreferences(print_scaling="None")
        pdf.c_margin = 0
        self.lettering = Lettering(pdf, [title, *(label.face for label in labels)])

    def begin_page(self) -> None:
        pdf = self.pdf
        pdf.add_page()
        self._line(MARGIN, MARGIN + 3, f"Page {pdf.page}. {self._title}", 13, pdf.w - 2 * MARGIN)
        self._draw_ruler(MARGIN, MARGIN + 7)
        if pdf.page > 1:
            return
        text = _INSTRUCTIONS
        if any(not label.face for label in self._labels):
            text += _ANY_CARD
        if any(label.uid for label in self._labels):
            text += _TAGGED
        pdf.set_font_size(9)
        pdf.set_xy(MARGIN, MARGIN + 17)
        pdf.multi_cell(148, 4.6, text, align="L")
        self._draw_card(pdf.w - MARGIN - 27, MARGIN + 8)

    def draw_sticker(self, label: Label, spot: Spot) -> None:
        self._draw_marker(label.marker, spot.x + QUIET, spot.y + QUIET)
        self._draw_cutting_marks(spot)
        caption = f"{label.marker}  {label.face}"
        self._line(spot.x + QUIET, spot.y + STICKER_HEIGHT - 0.8, caption, 5.5, MARKER + 1)
        left, width = spot.x + STICKER_WIDTH + 1.5, CELL_WIDTH - STICKER_WIDTH - 3
        self._draw_face(left, spot.y + QUIET, self.lettering.printable(label.face or "any card"), width)
        self._line(left, spot.y + 16, f"no. {label.marker}", 6.5, width)
        if label.uid:
            self._line(left, spot.y + 18.8, f"tag ..{label.uid[-6:]}", 6.5, width)

    def _draw_marker(self, marker: int, x: float, y: float) -> None:
        """As one path, or a printer might leave hairlines between the cells."""
        side = MARKER / CELLS
        with self.pdf.new_path() as path:
            path.style.paint_rule = PathPaintRule.FILL_NONZERO
            path.style.fill_color = "#000000"
            for row, column in np.argwhere(cells_of(marker) == 0).tolist():
                path.rectangle(x + column * side, y + row * side, side, side)

    def _draw_cutting_marks(self, spot: Spot) -> None:
        """Outside the sticker, since a frame on it would look like a second marker."""
        self.pdf.set_line_width(0.15)
        across = ((spot.x, -1), (spot.x + STICKER_WIDTH, 1))
        down = ((spot.y, -1), (spot.y + STICKER_HEIGHT, 1))
        for (x, sideways), (y, upright) in product(across, down):
            self.pdf.line(x + 0.3 * sideways, y, x + 1.6 * sideways, y)
            self.pdf.line(x, y + 0.3 * upright, x, y + 1.6 * upright)

    def _draw_face(self, x: float, y: float, face: str, width: float) -> None:
        """In the largest type at which no word is broken, and the whole stays above the number."""
        pdf = self.pdf
        for size in (10, 9, 8, 7, 6, 5, 4):
            pdf.set_font_size(size)
            height = pdf.multi_cell(width, None, face, dry_run=True, output=MethodReturnValue.HEIGHT)
            words_fit = all(pdf.get_string_width(word) <= width for word in _WORD.findall(face))
            if words_fit and isinstance(height, float) and height <= 11:
                break
        pdf.set_xy(x, y)
        pdf.multi_cell(width, None, face, align="L")

    def _draw_ruler(self, x: float, y: float) -> None:
        self.pdf.set_line_width(0.15)
        self.pdf.line(x, y, x + RULER, y)
        for mm in range(RULER + 1):
            self.pdf.line(x + mm, y, x + mm, y + (3 if mm % 10 == 0 else 2 if mm % 5 == 0 else 1.2))
            if mm % 10 == 0:
                self._line(x + mm - 0.6, y + 5.5, str(mm // 10), 6, 5)
        self._line(x + RULER + 4, y + 3, "This ruler must be 10 cm long.", 8, 45)

    def _draw_card(self, x: float, y: float) -> None:
        """A card at two fifths of its size."""
        self.pdf.set_line_width(0.3)
        self.pdf.rect(x, y, 25, 35, round_corners=True, corner_radius=1.5)
        self.pdf.set_fill_color(170)
        self.pdf.rect(x + 1, y + 1, 0.4 * STICKER_WIDTH, 0.4 * STICKER_HEIGHT, style="F")
        self._line(x + 9, y + 6, "< sticker", 8, 15)
        self._line(x + 2, y + 22, "the card's face", 8, 22)

    def _line(self, x: float, baseline: float, text: str, size: float, width: float) -> None:
        self.pdf.set_font_size(size)
        text = self.lettering.printable(text)
        while self.pdf.get_string_width(text) > width:
            text = text[:-1]
        # Only a cell takes letters from several fonts. Its baseline is this far below its top.
        self.pdf.set_xy(x, baseline - 0.8 * self.pdf.font_size)
        self.pdf.cell(text=text)
