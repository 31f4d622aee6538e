"""The one line that says who should do what."""

import math
from time import perf_counter

from companion.dashboard.drawing import Rows, cell, wrapped
from companion.dashboard.widgets.table_part import TablePart


class Prompt(TablePart):
    def on_mount(self) -> None:
        self.set_interval(0.25, self._count_down)

    def _count_down(self) -> None:
        if self.snapshot.countdown_ends:
            self.redraw()

    def draw(self, width: int, height: int) -> Rows:
        text = self.snapshot.scene.prompt
        if self.snapshot.pad.winners:  # the banner names them
            text = "Play again? Press n for a rematch"
        if ends := self.snapshot.countdown_ends:
            text += f"  ({max(0, math.ceil(ends - perf_counter()))} s)"
        margin = [""] if self.scale > 1 else []
        lines = [*margin, *(row.plain.strip() for row in wrapped(text, width - 2)[:3]), *margin]
        self.set_rows(len(lines))
        return [cell(line, width, "center", "bold") for line in lines]
