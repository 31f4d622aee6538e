"""What the drawing of every block shares: phrases, the seats, and the keyboard's place."""

import re
from dataclasses import dataclass

from rich.text import Text

from companion.colours import SEATS, SHADES
from companion.dashboard.drawing import Align, cell, clickable, name_badge
from scoring.views import Link, Phrase

GOOD, BAD, CAUTION = "bold #000000 on #3DDC84", "bold #FFFFFF on #B3261E", "bold #000000 on #FFC107"
_TONES = {"plain": "", "strong": "bold", "dim": "dim"}
_BOXED_TONES = {"marked": "bold reverse", "good": GOOD, "bad": BAD, "caution": CAUTION}
# A link to take, a seat to mark, or a number to set.
Clicked = tuple[str, str, tuple[str, ...]] | tuple[str, int] | tuple[str, str, int]


def paint(colour: str, dark: bool) -> str:
    """A card whose colour nobody has told us stays the colour of the screen's own panels."""
    if shade := next(
        (SHADES[word] for word in reversed(re.findall(r"[a-z]+", colour)) if word in SHADES), None
    ):
        return f"#000000 on {shade}"
    return "#FFFFFF on #3A4149" if dark else "#000000 on #CDD1D6"


def linked(text: Text, link: Link | None, seat: int | None = None) -> Text:
    """With no link, a click marks the seat."""
    if link:
        return clickable(text, ("link", link.offer, link.answers))
    return text if seat is None else clickable(text, ("seat", seat))


@dataclass(frozen=True)
class Painter:
    names: tuple[str, ...]
    dark: bool
    scale: int
    cursor: Link | None = None
    typist: int | None = None
    draft: str = ""  # typed at the cursor, and not yet sent
    highest_wins: bool = True

    @property
    def is_roomy(self) -> bool:
        """Whether the screen is so large that it is read from afar."""
        return self.scale >= 3

    def is_at(self, link: Link | None) -> bool:
        return link is not None and link == self.cursor

    def ink(self, seat: int) -> str:
        return SEATS[seat].ink(self.dark)

    def badge(self, seat: int, width: int, align: Align = "center") -> Text:
        return name_badge(seat, self.names[seat], width, align)

    def style(self, phrase: Phrase) -> str:
        tone = (_TONES | _BOXED_TONES)[phrase.tone]
        if phrase.colour is not None:
            return f"{tone} {paint(phrase.colour, self.dark)}".strip()
        return tone if phrase.seat is None else f"{tone} {self.ink(phrase.seat)}".strip()

    def text(self, phrase: Phrase) -> Text:
        boxed = phrase.text and (phrase.tone in _BOXED_TONES or phrase.colour is not None)
        return linked(
            Text.assemble((f" {phrase.text} " if boxed else phrase.text, self.style(phrase))), phrase.link
        )

    def cell(self, phrase: Phrase, width: int) -> Text:
        """Its tone fills the width."""
        return linked(cell(phrase.text, width, "center", self.style(phrase)), phrase.link)
