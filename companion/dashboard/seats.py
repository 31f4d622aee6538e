"""Each seat's key, symbol and colours. The colours are Okabe and Ito's, for colour-blind players."""

from dataclasses import dataclass

from rich.text import Text

from companion.dashboard.drawing import Align, cell


@dataclass(frozen=True)
class SeatLook:
    key: str
    symbol: str
    colour: str
    on_dark: str
    on_light: str
    lettering: str = "#000000"

    @property
    def badge(self) -> str:
        return f"bold {self.lettering} on {self.colour}"

    def ink(self, dark: bool) -> str:
        return self.on_dark if dark else self.on_light


# The keys lie far apart, since several hands share the keyboard.
SEATS = (
    SeatLook("a", "●", "#E69F00", "#E69F00", "#9A6400"),
    SeatLook("l", "▲", "#56B4E9", "#56B4E9", "#14729F"),
    SeatLook("z", "■", "#009E73", "#1FC495", "#00704F"),
    SeatLook("m", "◆", "#F0E442", "#F0E442", "#706800"),
    SeatLook("q", "★", "#CC79A7", "#E08FBC", "#A23F76"),
    SeatLook("p", "♥", "#D55E00", "#FF7A1F", "#B04400"),
    SeatLook("v", "♣", "#0072B2", "#5C8DFF", "#004A8F", "#FFFFFF"),
    SeatLook("y", "▼", "#BBBBBB", "#BBBBBB", "#555555"),
)


def name_badge(seat: int, name: str, width: int, align: Align = "center") -> Text:
    return cell(f"{SEATS[seat].symbol} {name}", width, align, SEATS[seat].badge)
