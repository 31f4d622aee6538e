"""The end of a match: how the points were made, and the totals by round."""

from companion.dashboard.drawing import Rows
from companion.dashboard.pad_drawing import result_rows
from companion.dashboard.widgets.view import View


class Ending(View):
    def draw(self, width: int, height: int) -> Rows:
        return result_rows(self.snapshot.pad, self.snapshot.progress, width, height, self.dark)
