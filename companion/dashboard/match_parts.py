"""The lines of the match screen that speak: the top bar, the banner, the prompt and the notice."""

import math
from collections.abc import Sequence
from time import perf_counter

from rich.text import Text

from companion.colours import SEATS
from companion.dashboard import big_text
from companion.dashboard.blocks.painter import BAD, CAUTION, GOOD
from companion.dashboard.drawing import Rows, cell, centred, wrapped
from companion.table import events
from companion.table.events import SeatView, Snapshot
from scoring.text import capitalised, rule_in_words

_FLAG_WIDTH = 26  # kept free, so that the bar's height does not change with the buzzer


def top_bar_rows(shown: Snapshot, remark: str, keys_on: bool, width: int, style: str) -> Rows:
    flags = []
    if shown.unsaved:
        flags.append(Text(" NOT SAVED ", BAD))
    if shown.shared_reader:
        down = shown.shared_reader.state == "down"
        flags.append(Text(" shared reader down ", BAD) if down else Text("shared reader ✓"))
    if shown.armed and not shown.scene.race_aside:
        flags.append(_buzzer(shown.seats, keys_on))
    elif not shown.armed and (shown.scene.race or (shown.guarded and not shown.pad.finished)):
        flags.append(Text(" ○ buttons paused ", CAUTION))
    right = Text(" ").join(flags)
    details = "".join(f" · {part}" for part in (shown.scene.progress, remark) if part)
    left = Text.assemble((f" {shown.game.title}", "bold"), details)
    rules = f"rules: {', '.join(map(rule_in_words, shown.game.rules))}" if shown.game.rules else ""
    fits = not rules or left.cell_len + len(rules) + _FLAG_WIDTH <= width
    if rules and fits:
        left.append(f" · {rules}")
    rows = [cell(left, width - right.cell_len) + right, *([] if fits else [Text(f" {rules}")])]
    return [cell(row, width, style=style) for row in rows]


def _buzzer(seats: Sequence[SeatView], keys_on: bool) -> Text:
    """It is called live only while every seat's press would count."""
    if any(seat.button and seat.button.state == "waiting" for seat in seats):
        return Text(" ○ buttons connecting ", CAUTION)
    if keys_on or all(map(_can_press_without_keys, seats)):
        return Text(" ◉ BUZZER LIVE ", GOOD)
    return Text(" ○ seat keys are off ", CAUTION)


def _can_press_without_keys(seat: SeatView) -> bool:
    return any(status and status.state == "up" for status in (seat.button, seat.phone))


def banner_rows(shown: Snapshot, width: int, scale: int) -> Rows:
    call = shown.scene.call
    if not (call or shown.asking or shown.pad.winners or shown.pad.named):
        return []
    height = 1 if call and not call.fresh and scale == 1 else big_text.height(scale) + min(2, scale)
    headlines, detail, style = _banner(shown)
    fitting = (big_text.big(headline, width - 2, scale) for headline in headlines)
    rows = [*(next(filter(None, fitting), None) or [headlines[0]]), detail]
    return [cell(row, width, "center", style) for row in centred(rows[-height:], height)]


def _banner(shown: Snapshot) -> tuple[list[str], str, str]:
    """Headlines from the best to the shortest, the line under them, and the colours."""
    verdict = shown.verdict
    names, call, winners = shown.names, shown.scene.call, shown.pad.winning_seats
    if winners:
        alone = len(winners) == 1
        who = "" if alone else "You all" if shown.pad.is_cooperative else shown.pad.winning_team
        who = who or " + ".join(shown.pad.winners)
        headlines = [
            f"{who} {'wins' if alone else 'win'}!",
            who,
            "Winner!" if alone else "Shared win!",
        ]
        return headlines, shown.pad.result, SEATS[winners[0]].badge if alone else CAUTION
    if shown.pad.named:
        return [shown.pad.result], "", CAUTION
    if call is None:
        return ["Photo finish"], events.margin(names, verdict) if verdict else "", CAUTION
    name, look = names[call.seat], SEATS[call.seat]
    detail = name
    if shown.passed_from is not None:
        detail = f"{name} takes the win from {names[shown.passed_from]}"
    elif verdict and verdict.first == call.seat:
        detail = " · ".join(filter(None, [events.margin(names, verdict), events.followers(names, verdict)]))
    return (
        [f"{call.word}! {name}", name, f"{call.word}!"],
        f"{look.symbol} {call.word}! {detail}",
        look.badge,
    )


def prompt_rows(shown: Snapshot, width: int, scale: int) -> Rows:
    text = shown.scene.prompt
    if shown.pad.winners or shown.pad.named:  # the banner has the result
        if not shown.changes_asked:
            return []
        text = "This result may still change: a player asks for a correction. Press F4 to see it"
    if ends := shown.countdown_ends:
        text += f"  ({max(0, math.ceil(ends - perf_counter()))} s)"
    margin = [""] if scale > 1 else []
    lines = [*margin, *(row.plain.strip() for row in wrapped(text, width - 2)[:3]), *margin]
    return [cell(line, width, "center", "bold reverse") for line in lines]


class Notice:
    """The last thing that happened."""

    text, alarming = "", False
    _about = ""  # the kind of device that the text speaks of

    def hear(self, batch: Sequence[events.Event], seats: Sequence[SeatView]) -> None:
        """Bad news outranks the rest of its batch, and stands until something else is said or moved."""
        news = [(*found, event) for event in batch if (found := self._news(event, seats))]
        if news:
            self.text, self.alarming, event = max(reversed(news), key=lambda item: (item[1], bool(item[0])))
            self._about = event.kind if isinstance(event, events.DeviceChanged) else ""

    def _news(self, event: events.Event, seats: Sequence[SeatView]) -> tuple[str, bool] | None:
        match event:
            case events.Refused(refusal):
                return capitalised(refusal.message), True
            case events.Noted(text, warning):
                return text, warning
            case events.Moved(said=said):
                return said, False
            case events.Ruled(_, unheard):
                return events.unheard(seats, unheard), False
            case events.DeviceChanged(status=status) if status.state == "down":
                return events.device_change(seats, event), True
            case events.DeviceChanged(kind=kind) if kind == self._about:
                return events.device_change(seats, event), False
        return None

    def rows(self, width: int) -> Rows:
        rows = wrapped(self.text, width - 2)[:3] or [cell("", width)]
        return [cell(row.plain.strip(), width, "center", BAD if self.alarming else "") for row in rows]
