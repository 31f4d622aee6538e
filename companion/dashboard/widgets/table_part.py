"""A canvas that draws the table's latest snapshot."""

from companion.dashboard.widgets.canvas import Canvas
from companion.table.events import Snapshot


class TablePart(Canvas):
    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self.snapshot = snapshot

    def show(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.redraw()

    @property
    def scale(self) -> int:
        """How large big text may be on this terminal: 1 at 24 rows, 2 at 36, 3 at 48."""
        return max(1, self.app.size.height // 12 - 1)
