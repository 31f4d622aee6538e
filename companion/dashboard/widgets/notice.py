"""What has just happened, or why something was refused."""

from collections.abc import Sequence

from companion.dashboard.blocks.painter import BAD
from companion.dashboard.drawing import Rows, cell, wrapped
from companion.dashboard.widgets.table_part import TablePart
from companion.table import events, phrases


class Notice(TablePart):
    text, alarming = "", False
    _about = ""  # the kind of device that the text speaks of

    def hear(self, batch: Sequence[events.Event]) -> None:
        """Bad news outranks the rest of its batch, and stands until something else is said or moved."""
        for event in batch:
            if isinstance(event, events.Shown):
                self.snapshot = event.snapshot
        news = [(*found, event) for event in batch if (found := self._news(event))]
        if news:
            self.text, self.alarming, event = max(reversed(news), key=lambda item: (item[1], bool(item[0])))
            self._about = event.kind if isinstance(event, events.DeviceChanged) else ""

    def _news(self, event: events.Event) -> tuple[str, bool] | None:
        match event:
            case events.Refused(refusal):
                return refusal.message[:1].upper() + refusal.message[1:], True
            case events.Noted(text, warning):
                return text, warning
            case events.Moved(said=said):
                return said, False
            case events.Ruled(_, unheard):
                return phrases.unheard(self.snapshot.seats, unheard), False
            case events.DeviceChanged(status=status) if status.state == "down":
                return phrases.device_change(self.snapshot.seats, event), True
            case events.DeviceChanged(kind=kind) if kind == self._about:
                return phrases.device_change(self.snapshot.seats, event), False
        return None

    def draw(self, width: int, height: int) -> Rows:
        rows = wrapped(self.text, width - 2)[:3] or [cell("", width)]
        self.set_rows(len(rows))
        return [cell(row.plain.strip(), width, "center", BAD if self.alarming else "") for row in rows]
