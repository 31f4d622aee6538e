"""The game, its stage, and whether the buzzer is live."""

from rich.text import Text

from companion.dashboard.blocks.painter import BAD, CAUTION, GOOD
from companion.dashboard.drawing import Rows, cell
from companion.dashboard.widgets.table_part import TablePart
from companion.table.events import Snapshot


class TopBar(TablePart):
    def __init__(self, snapshot: Snapshot, remark: str) -> None:
        super().__init__(snapshot)
        self._remark = remark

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
        elif shown.scene.race or (shown.guarded and not shown.pad.finished):
            flags.append(Text(" ○ buttons paused ", CAUTION))
        right = Text(" ").join(flags)
        details = "".join(f" · {part}" for part in (shown.scene.progress, self._remark) if part)
        left = Text.assemble((f" {shown.game.title}", "bold"), details)
        return [cell(left, width - right.cell_len) + right]
