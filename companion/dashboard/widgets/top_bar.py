"""The game, its stage, and whether the buzzer is live."""

from rich.text import Text

from companion.dashboard.blocks.painter import BAD, CAUTION, GOOD
from companion.dashboard.drawing import Rows, cell
from companion.dashboard.widgets.table_part import TablePart
from companion.table.events import SeatView, Snapshot

_FLAG_WIDTH = 26  # kept free, so that the bar's height does not change with the buzzer


class TopBar(TablePart):
    def __init__(self, snapshot: Snapshot, remark: str) -> None:
        super().__init__(snapshot)
        self._remark, self._keys_on = remark, True

    def show_keys(self, on: bool) -> None:
        self._keys_on = on
        self.redraw()

    def _buzzer(self) -> Text:
        """It is called live only while every seat's press would count."""
        seats = self.snapshot.seats
        if any(seat.button and seat.button.state == "waiting" for seat in seats):
            return Text(" ○ buttons connecting ", CAUTION)
        if self._keys_on or all(map(_can_press_without_keys, seats)):
            return Text(" ◉ BUZZER LIVE ", GOOD)
        return Text(" ○ seat keys are off ", CAUTION)

    def draw(self, width: int, height: int) -> Rows:
        shown = self.snapshot
        flags = []
        if shown.unsaved:
            flags.append(Text(" NOT SAVED ", BAD))
        if shown.shared_reader:
            down = shown.shared_reader.state == "down"
            flags.append(Text(" shared reader down ", BAD) if down else Text("shared reader ✓"))
        if shown.armed and not shown.scene.race_aside:
            flags.append(self._buzzer())
        elif not shown.armed and (shown.scene.race or (shown.guarded and not shown.pad.finished)):
            flags.append(Text(" ○ buttons paused ", CAUTION))
        right = Text(" ").join(flags)
        details = "".join(f" · {part}" for part in (shown.scene.progress, self._remark) if part)
        left = Text.assemble((f" {shown.game.title}", "bold"), details)
        rules = f"rules: {', '.join(shown.game.rules)}" if shown.game.rules else ""
        fits = not rules or left.cell_len + len(rules) + _FLAG_WIDTH <= width
        if rules and fits:
            left.append(f" · {rules}")
        rows = [cell(left, width - right.cell_len) + right, *([] if fits else [Text(f" {rules}")])]
        self.set_rows(len(rows))
        return rows


def _can_press_without_keys(seat: SeatView) -> bool:
    return any(status and status.state == "up" for status in (seat.button, seat.phone))
