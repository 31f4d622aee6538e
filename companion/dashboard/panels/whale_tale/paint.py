"""The style in which a species' cards are drawn."""

import re

from scoring.games.whale_tale.colours import Colours

# Light enough for black lettering. A deck's word for a colour is matched by its last known part.
_SHADES = {
    "red": "#FF7B72",
    "orange": "#FFA94D",
    "yellow": "#FFE066",
    "gold": "#E6C229",
    "lime": "#C0EB75",
    "green": "#69DB7C",
    "teal": "#38D9A9",
    "turquoise": "#5EE6D8",
    "cyan": "#66D9E8",
    "blue": "#74C0FC",
    "navy": "#7C9CF5",
    "indigo": "#91A7FF",
    "purple": "#B197FC",
    "violet": "#D0A8FF",
    "magenta": "#F085F0",
    "pink": "#FAA2C1",
    "brown": "#C9A27E",
    "tan": "#E3C9A0",
    "grey": "#ADB5BD",
    "gray": "#ADB5BD",
    "white": "#F8F9FA",
}


def paint(colours: Colours, species: str, dark: bool) -> str:
    """A card whose colour nobody has told us stays the colour of the screen's own panels."""
    words = re.findall(r"[a-z]+", colours.name(species) or "")
    if shade := next((_SHADES[word] for word in reversed(words) if word in _SHADES), None):
        return f"#000000 on {shade}"
    return "#FFFFFF on #3A4149" if dark else "#000000 on #CDD1D6"
