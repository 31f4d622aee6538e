"""The match as one canvas. With a widget for each part, a verdict would wait for a new layout."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from textual.message import Message

from companion.dashboard.blocks import draw_blocks
from companion.dashboard.blocks.pad import spare_rows
from companion.dashboard.blocks.painter import Clicked, Painter
from companion.dashboard.blocks.ranking import finish_rows
from companion.dashboard.canvas import Canvas
from companion.dashboard.controls import Controls
from companion.dashboard.drawing import Rows
from companion.dashboard.match_parts import Notice, banner_rows, prompt_rows, top_bar_rows
from companion.dashboard.tiles import tile_rows
from companion.table import events
from companion.table.events import Snapshot
from scoring.views import ScorePad

_FLASH_SECONDS = 0.35


class MatchCanvas(Canvas):
    """From the top: the bar, the tiles, the banner, the prompt, the game's panel and the notice."""

    class Pressed(Message):
        def __init__(self, seat: int) -> None:
            super().__init__()
            self.seat = seat

    def __init__(self, snapshot: Snapshot, controls: Controls, remark: str) -> None:
        super().__init__()
        self._shown, self._controls, self._remark = snapshot, controls, remark
        self._notice, self._keys_on = Notice(), True
        self._flashes = Counter[int]()
        self._panel: tuple[object, Rows] = (None, [])

    def on_mount(self) -> None:
        self.set_interval(0.25, self._count_down)

    def _count_down(self) -> None:
        if self._shown.countdown_ends:
            self.redraw()

    def hear(self, batch: Sequence[events.Event]) -> None:
        """It shows at the next `redraw`."""
        for event in batch:
            match event:
                case events.Touched(int(seat), "press" | "tap"):
                    self._flashes[seat] += 1
                    self.set_timer(_FLASH_SECONDS, partial(self._end_flash, seat))
                case events.Shown(snapshot):
                    self._shown = snapshot
        self._notice.hear(batch, self._shown.seats)

    def _end_flash(self, seat: int) -> None:
        self._flashes[seat] -= 1
        self.redraw()

    def show_keys(self, on: bool) -> None:
        self._keys_on = on
        self.redraw()

    def picked(self, value: int | Clicked) -> None:
        if isinstance(value, int):
            self.post_message(self.Pressed(value))
        else:
            self._controls.clicked(value)

    @property
    def _scale(self) -> int:
        """How large big text may be on this terminal: 1 at 24 rows, 2 at 36, 3 at 48."""
        return max(1, self.app.size.height // 12 - 1)

    @property
    def starts_at_end(self) -> bool:
        return self._shown.view.blocks == (ScorePad(),) and not self._shown.pad.finished

    def above(self, width: int) -> Rows:
        """At the finish the ranking stands for the tiles."""
        shown, scale, keys_on = self._shown, self._scale, self._keys_on
        bar_style = f"on {self.app.theme_variables['panel']}"
        return [
            *top_bar_rows(shown, self._remark, keys_on, width, bar_style),
            *(
                []
                if shown.pad.finished
                else tile_rows(shown, width, scale, self.dark, keys_on, +self._flashes)
            ),
            *banner_rows(shown, width, scale),
            *prompt_rows(shown, width, scale),
        ]

    def below(self, width: int) -> Rows:
        return self._notice.rows(width)

    def draw(self, width: int, height: int) -> Rows:
        """Most snapshots are of a touch or a verdict, and change nothing here."""
        shown, controls = self._shown, self._controls
        painter = Painter(
            tuple(shown.names),
            self.dark,
            self._scale,
            controls.cursor,
            controls.typist,
            controls.draft,
            shown.game.highest_wins,
        )
        inputs = (shown.view.blocks, shown.pad, painter, width, height)
        if inputs != self._panel[0] and shown.pad.finished:
            self._panel = (inputs, finish_rows(shown, painter, width, height))
        elif inputs != self._panel[0]:
            rows = draw_blocks(*inputs)
            if painter.is_roomy:
                rows += spare_rows(shown, width, height - len(rows), self.dark)
            self._panel = (inputs, rows)
        return self._panel[1]
