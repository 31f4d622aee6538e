"""A canvas that draws the table's latest snapshot."""

from rich.text import Text

from companion.dashboard.drawing import Align
from companion.dashboard.seats import SEATS, name_badge
from companion.dashboard.widgets.canvas import Canvas
from companion.table.events import Snapshot


class View(Canvas):
    def __init__(self, snapshot: Snapshot, id: str | None = None) -> None:
        super().__init__(id)
        self.snapshot = snapshot

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.redraw()

    @property
    def scale(self) -> int:
        """How large big text may be on this terminal: 1 at 24 rows, 2 at 36, 3 at 48."""
        return max(1, self.app.size.height // 12 - 1)

    def ink(self, seat: int) -> str:
        return SEATS[seat].ink(self.dark)

    def badge(self, seat: int, width: int, align: Align = "center") -> Text:
        """The player's symbol and name, on their colour."""
        return name_badge(seat, self.snapshot.seats[seat].name, width, align)
