"""What has just happened, or why something was refused."""

from collections.abc import Sequence

from companion.dashboard.blocks.painter import BAD
from companion.dashboard.drawing import Rows, cell, wrapped
from companion.dashboard.widgets.table_part import TablePart
from companion.table import events, phrases


class Notice(TablePart):
    text, alarming = "", False

    def hear(self, batch: Sequence[events.Event]) -> None:
        """Bad news outranks the rest of its batch, and stands until something else is said or moved."""
        news = [found for event in batch if (found := self._news(event))]
        if news:
            self.text, self.alarming = max(reversed(news), key=lambda item: (item[1], bool(item[0])))

    def _news(self, event: events.Event) -> tuple[str, bool] | None:
        names = self.snapshot.names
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
                return phrases.device_change(names, event), True
            case events.DeviceChanged() if self.text.startswith(phrases.device_name(names, event)):
                return phrases.device_change(names, event), False
        return None

    def draw(self, width: int, height: int) -> Rows:
        rows = wrapped(self.text, width - 2)[:3] or [cell("", width)]
        self.set_rows(len(rows))
        return [cell(row.plain.strip(), width, "center", BAD if self.alarming else "") for row in rows]
