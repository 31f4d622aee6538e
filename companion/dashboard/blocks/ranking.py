"""Who stands where: the ranking at the finish, and the places under a pad."""

import math
from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from companion.dashboard import big_text
from companion.dashboard.blocks.pad import result_rows
from companion.dashboard.blocks.painter import Painter
from companion.dashboard.drawing import Rows, beside, cell, centred, shares, wrapped
from companion.table.events import Snapshot
from scoring.pad import Pad, rounded

_MOST_IN_A_COLUMN, _WIDEST_NAME = 8, 22


def ordinal(place: int) -> str:
    """No table has a 21st."""
    return str(place) + {1: "st", 2: "nd", 3: "rd"}.get(place, "th")


def standings(pad: Pad, highest_wins: bool) -> list[tuple[str, str]]:
    """By seat: its place, and how far it is from the lead."""
    totals = pad.totals
    best = max(totals) if highest_wins else min(totals)
    return [
        (ordinal(place), f"{rounded(abs(best - total))} behind" if total != best else "")
        for place, total in zip(pad.places(highest_wins), totals, strict=True)
    ]


def finish_rows(shown: Snapshot, painter: Painter, width: int, height: int) -> Rows:
    """The ranking, and under it each player's lines in the same order."""
    pad = shown.pad
    places = pad.places(painter.highest_wins)
    order = sorted(range(len(places)), key=places.__getitem__)
    rows = [Text(), *_ranking(shown, order, painter, width, height), Text()]
    if pad.tie_break:
        rows += [*wrapped(f" {pad.winners[0]} {pad.tie_break}.", width), Text()]
    if any(player.lines for player in pad.players):
        room = height - len(rows)
        rows += result_rows(pad, shown.progress, width, room, painter.dark, shown.game.round_word, order)
    return rows


def _ranking(shown: Snapshot, order: list[int], painter: Painter, width: int, height: int) -> Rows:
    widths = shares(width, math.ceil(len(order) / _MOST_IN_A_COLUMN), gap=2)
    tall = math.ceil(len(order) / len(widths))
    is_large = len(widths) == 1 and 2 * tall * big_text.height(1) <= height
    columns = [
        [row for seat in order[first : first + tall] for row in _rank(shown, seat, painter, each, is_large)]
        for first, each in zip(range(0, len(order), tall), widths, strict=True)
    ]
    return beside(columns, widths, "  ")


def _rank(shown: Snapshot, seat: int, painter: Painter, width: int, is_large: bool) -> Rows:
    pad, tall = shown.pad, big_text.height(1) if is_large else 1
    place, figures = _place(shown, seat), [str(total) if pad.has_scores else "" for total in pad.totals]

    def lettered(text: str, room: int, style: str) -> Rows:
        lines = (is_large and big_text.big(text, room, 1)) or centred([text], tall)
        return [cell(line, room, "right", style) for line in lines]

    scale = 4 if is_large else 1
    name_width = min(_WIDEST_NAME, width // 3, 4 + max(map(cell_len, painter.names)))
    widths = [1 + 4 * scale, name_width, scale * max(map(len, figures)) + 1]
    room = max(0, width - sum(widths) - len(widths) - 1)
    columns: list[Sequence[str | Text]] = [
        lettered(place, widths[0], "bold"),
        centred([painter.badge(seat, name_width, "left")], tall),
        lettered(figures[seat], widths[2], f"bold {painter.ink(seat)}"),
        centred([_bar(shown, seat, painter, room)], tall),
    ]
    return beside(columns, [*widths, room])


def _bar(shown: Snapshot, seat: int, painter: Painter, width: int) -> Text:
    """Where the lowest total wins, the longest bar would be the loser's, so there only the gap is given."""
    pad = shown.pad
    remarks = [player.team or shown.scene.notes.get(each, "") for each, player in enumerate(pad.players)]
    if not painter.highest_wins:
        gap = "" if pad.named else standings(pad, painter.highest_wins)[seat][1]
        return Text(" " + " · ".join(filter(None, [remarks[seat], gap])), "italic")
    floor, room = min(0, *pad.totals), width - min(width // 2, 1 + max(map(cell_len, remarks)))
    share = (pad.totals[seat] - floor) / (max(0, *pad.totals) - floor or 1)
    return Text.assemble(("▇" * round(share * room), painter.ink(seat)), (f" {remarks[seat]}", "italic"))


def _place(shown: Snapshot, seat: int) -> str:
    """Where all win or lose together, or nobody has points, there are no places to give."""
    pad = shown.pad
    if pad.is_cooperative or not pad.has_scores:
        return "won" if seat in pad.winning_seats else "lost"
    return ordinal(pad.places(shown.game.highest_wins)[seat])
