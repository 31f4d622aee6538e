"""The game, its stage, and whether the buzzer is live."""

from rich.text import Text

from companion.dashboard.drawing import Rows, cell
from companion.dashboard.widgets.view import View

GOOD, BAD, CAUTION = "bold #000000 on #3DDC84", "bold #FFFFFF on #B3261E", "bold #000000 on #FFC107"


class TopBar(View):
    remark = ""

    def draw(self, width: int, height: int) -> Rows:
        shown = self.snapshot
        flags = []
        if shown.unsaved:
            flags.append(Text(" NOT SAVED ", BAD))
        if shown.shared_reader:
            down = shown.shared_reader.state == "down"
            flags.append(Text(" shared reader down ", BAD) if down else Text("shared reader ✓"))
        if shown.armed:
            flags.append(Text(" ◉ BUZZER LIVE ", GOOD))
        elif shown.scene.racing or (shown.guarded and not shown.pad.finished):
            flags.append(Text(" ○ buttons paused ", CAUTION))
        right = Text(" ").join(flags)
        details = "".join(f" · {part}" for part in (shown.scene.stage, self.remark) if part)
        left = Text.assemble((f" {shown.game.title}", "bold"), details)
        return [cell(left, width - right.cell_len) + right]
