"""A seat's name in its symbol and colours."""

from rich.text import Text

from companion.dashboard.drawing import Align, cell
from companion.looks import SEATS


def name_badge(seat: int, name: str, width: int, align: Align = "center") -> Text:
    return cell(f"{SEATS[seat].symbol} {name}", width, align, SEATS[seat].badge)
