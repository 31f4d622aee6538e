"""The pad on the screen: by round, as a match's result, and as bars where there is room to spare."""

import math
from collections.abc import Sequence
from itertools import groupby

from rich.text import Text

from companion.colours import SEATS
from companion.dashboard.blocks.painter import linked
from companion.dashboard.drawing import Rows, beside, cell, name_badge, shares, wrapped
from companion.plots import totals_in_text
from companion.table.events import Snapshot
from scoring.pad import Pad, PadLine, added, rounded
from scoring.views import MEND, Link

_MARGIN = 3
_ROUNDS_SHOWN = 50
_LABELLED_WIDTH = 14  # a narrower column has room for points only


def pad_rows(pad: Pad, width: int) -> Rows:
    """A column for each player: the lines of each round, and the total so far."""
    widths = _column_widths(pad, width)
    labels = widths[-1] >= _LABELLED_WIDTH
    heads = [[name_badge(seat, player.name, widths[seat + 1])] for seat, player in enumerate(pad.players)]
    rows = beside([[Text()], *heads], widths)
    running: list[float] = [0] * len(pad.players)
    rounds = pad.rounds()
    for index, (number, by_seat) in enumerate(rounds.items()):
        running = [rounded(total + added(own)) for total, own in zip(running, by_seat, strict=True)]
        if index < len(rounds) - _ROUNDS_SHOWN:
            continue
        if all(len(own) <= 1 and all(line.is_bare for line in own) for own in by_seat):
            bare = [
                [cell(str(own[0].points) if own else "·", each, "center")]
                for own, each in zip(by_seat, widths[1:], strict=True)
            ]
            rows += beside([[Text(str(number), "bold")], *_mendable(pad, number, bare)], widths)
            continue
        if labels:
            columns = [_explained(own, each) for own, each in zip(by_seat, widths[1:], strict=True)]
            rows += beside([[Text(str(number), "bold")], *_mendable(pad, number, columns)], widths)
        sums = [
            [_sum(own, total, each)] for own, total, each in zip(by_seat, running, widths[1:], strict=True)
        ]
        rows += beside([[Text("" if labels else str(number), "bold")], *_mendable(pad, number, sums)], widths)
    if not rounds:
        rows.append(cell("Nothing is scored yet.", width, "center", "dim"))
    return rows + warning_rows(pad.warnings[-2:], width)  # the full pad has them all


def _mendable(pad: Pad, number: int, columns: Sequence[Rows]) -> list[Rows]:
    """A click on a player's lines of a round opens them."""
    links = (Link(MEND, (str(number), player.name)) for player in pad.players)
    return [[linked(row, link) for row in rows] for link, rows in zip(links, columns, strict=True)]


def _column_widths(pad: Pad, width: int) -> list[int]:
    return [_MARGIN, *shares(width - _MARGIN - 1, len(pad.players))]


def total_badge(pad: Pad, seat: int, width: int) -> Text:
    player = pad.players[seat]
    return name_badge(
        seat, f"{player.name}: {player.total}" if pad.has_scores else player.name, width, "left"
    )


def warning_rows(warnings: Sequence[str], width: int) -> Rows:
    return [row for warning in warnings for row in wrapped(Text(f"! {warning}", "italic"), width)]


def _explained(lines: Sequence[PadLine], width: int) -> Rows:
    rows = []
    for line in lines:
        points = f" {line.points:+}"
        first, *rest = wrapped("" if line.is_bare else line.label, width - max(4, len(points))) or [Text()]
        rows += [cell(first, width - len(points)).append(points, "bold"), *rest]
    return rows


def _sum(lines: Sequence[PadLine], total: float, width: int) -> Text:
    text = f"{added(lines):+} → {total}"
    return cell(text if len(text) <= width else str(total), width, "right", "bold underline")


def explained_by_player(pad: Pad, round_word: str, width: int) -> Rows:
    """Every line in full, however narrow the screen. In the order of the standings."""
    rows, totals = [], pad.totals
    sign = 1 if any(totals[seat] < max(totals) for seat in pad.winning_seats) else -1
    for seat in sorted(
        range(len(totals)), key=lambda seat: (seat not in pad.winning_seats, sign * totals[seat])
    ):
        player = pad.players[seat]
        rows.append(total_badge(pad, seat, width))
        for line in player.lines[-10 * _ROUNDS_SHOWN :]:
            when, margin = (
                (f" {round_word} {line.round}", max(12, len(round_word) + 6)) if round_word else ("", 1)
            )
            rest = width - margin - 1
            rows += beside([[Text(when, "dim")], _explained([line], min(60, rest))], [margin, rest])
    return rows + warning_rows(pad.warnings, width)


_NARROWEST, _COMFORTABLE, _MOST_LINES = 18, 30, 200  # of a player's column
_PLOT_WIDTH, _PLOT_HEIGHT, _FLATTEST_PLOT = 30, 10, 4


def result_rows(
    pad: Pad,
    progress: Sequence[Sequence[float]],
    width: int,
    height: int,
    dark: bool,
    round_word: str,
    order: Sequence[int] = (),
) -> Rows:
    """The players stand in `order`, or else by seat. The plot is beside them if there is room, or below."""
    seats = order or range(len(pad.players))
    plot_width = min(width // 3, width - _COMFORTABLE * min(4, len(pad.players)))
    if plot_width >= _PLOT_WIDTH:
        lines = _everyone(pad, seats, round_word, width - plot_width - 2, height)
        return beside(
            [lines, totals_in_text(progress, plot_width, height - 1, dark)],
            [width - plot_width - 2, plot_width],
            "  ",
        )
    lines = _everyone(pad, seats, round_word, width, height)
    spare = height - len(lines)
    return lines + totals_in_text(progress, width, spare if spare >= _FLATTEST_PLOT else _PLOT_HEIGHT, dark)


def _everyone(pad: Pad, seats: Sequence[int], round_word: str, width: int, height: int) -> Rows:
    """Where players stand in several tiers, each tier gets its share of the height."""
    tiers = math.ceil(len(seats) / max(1, (width + 1) // (_NARROWEST + 1)))
    across = math.ceil(len(seats) / tiers)
    widths, room = shares(width, across), _MOST_LINES if tiers == 1 else max(3, (height - 1) // tiers)
    several_rounds = len({line.round for player in pad.players for line in player.lines}) > 1
    rows = []
    for first in range(0, len(seats), across):
        tier = seats[first : first + across]
        rows += beside(
            [
                _player(pad, seat, each, room, round_word if several_rounds else "")
                for seat, each in zip(tier, widths, strict=False)
            ],
            widths[: len(tier)],
        )
    return rows + warning_rows(pad.warnings[-2:], width)


def _player(pad: Pad, seat: int, width: int, room: int, round_word: str) -> Rows:
    player = pad.players[seat]
    margin = max((len(f"{line.points:+}") for line in player.lines), default=0)
    rows = [total_badge(pad, seat, width)]
    for number, lines in groupby(player.lines[-_MOST_LINES:], lambda line: line.round):
        own = [
            Text.assemble(
                (f"{line.points:+}".rjust(margin), "bold"), "" if line.is_bare else f" {line.label}"
            )
            for line in lines
        ]
        when = Text(f"{round_word} {number}", "dim")
        if round_word and len(own) == 1 and own[0].cell_len + when.cell_len + 2 <= width:
            own = [Text("  ").join([own[0], when])]
        elif round_word:
            own.insert(0, when)
        rows += (linked(cell(row, width), Link(MEND, (str(number), player.name))) for row in own)
    if len(rows) <= room:
        return rows
    return [*rows[: room - 1], Text(f"and {len(rows) - room + 1} more (x)", "dim")]


_LEAST_ROWS, _RULES_WIDTH, _MOST_BARS = 6, 80, 8
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def spare_rows(shown: Snapshot, width: int, height: int, dark: bool) -> Rows:
    if height < _LEAST_ROWS:
        return []
    totals = shown.pad.totals
    if any(totals) and len(totals) <= _MOST_BARS:
        return [Text(), *_bars(totals, width, height - 1, dark)]
    return _rules(shown.game.rule_sheet, width, height)


def _bars(totals: Sequence[float], width: int, height: int, dark: bool) -> Rows:
    """Each stands under its player's tile, on a floor that is zero or the lowest total below it."""
    floor = min(0, *totals)
    span = max(0, *totals) - floor
    widths, columns = shares(width, len(totals)), []
    for seat, (total, each) in enumerate(zip(totals, widths, strict=True)):
        eighths = max(1, round((total - floor) / span * 8 * (height - 1)))
        whole, part = divmod(eighths, 8)
        marks = "█" * whole if not part else _EIGHTHS[part] + "█" * whole
        bar = [cell(mark * (2 * each // 3), each, "center", SEATS[seat].ink(dark)) for mark in marks]
        label = cell(f"{SEATS[seat].symbol} {total}", each, "center", "bold")
        columns.append([*[Text()] * (height - 1 - len(bar)), label, *bar])
    return beside(columns, widths)


def _rules(text: str, width: int, height: int) -> Rows:
    """In one column or two, and whole or not at all."""
    title = cell(" The rules ".center(width - 2, "─"), width, "center", "dim")
    lines = [row for line in text.splitlines() for row in wrapped(line, _RULES_WIDTH)]
    for count in range(1, min(2, width // _RULES_WIDTH) + 1):
        if 0 < (tall := math.ceil(len(lines) / count)) <= height - 2:
            columns = [lines[start : start + tall] for start in range(0, len(lines), tall)]
            rows = beside(columns, [_RULES_WIDTH] * len(columns), "   ")
            above = (height - 2 - tall) // 2
            return [Text(), title, *[Text()] * above, *(cell(row, width, "center") for row in rows)]
    return []
