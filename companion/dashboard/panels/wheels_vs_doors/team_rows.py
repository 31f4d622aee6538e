"""One team's rows: its name and role, its two bars, and its chips."""

from dataclasses import dataclass
from functools import lru_cache

from rich.text import Text

from companion.dashboard.drawing import Rows, beside, cell, clickable
from companion.dashboard.panels.wheels_vs_doors.bars import Bar, BarSize
from companion.dashboard.seats import name_badge
from scoring.games.wheels_vs_doors.cards import Side
from scoring.games.wheels_vs_doors.state import CAPS


@dataclass(frozen=True)
class Layout:
    size: BarSize
    margin: int
    name_width: int
    bar_width: int
    sides: tuple[Side, ...]
    side_width: int

    @property
    def widths(self) -> list[int]:
        return [self.name_width, self.bar_width, *(self.side_width for _ in self.sides)]

    def indented(self, row: Text) -> Text:
        return Text(" " * self.margin).append_text(row)


@dataclass(frozen=True)
class TeamLook:
    """`role` and `verdict` are words and their style."""

    seat: int
    name: str
    ink: str
    role: tuple[str, str]
    asked: bool
    bars: tuple[Bar, ...]
    side: Side | None
    chips: int
    on_offer: int  # how many chips a click may bet
    verdict: tuple[str, str]


@lru_cache(maxsize=32)  # a tap or a press changes one team, and the others need not be drawn again
def team_rows(look: TeamLook, layout: Layout) -> tuple[Text, ...]:
    above = [Text()] * (layout.size.rows - 1)
    bars = [row for bar in look.bars for row in bar.draw(layout.size)]
    chips = [above + _chips(look, side, layout.side_width) for side in layout.sides]
    rows = beside([above + _name(look, layout.name_width), bars, *chips], layout.widths)
    return tuple(map(layout.indented, rows))


def _name(look: TeamLook, width: int) -> Rows:
    role = Text.assemble(("▶ " if look.asked else "  ", "bold"), look.role)
    badge = name_badge(look.seat, look.name, width, "left")
    return [clickable(row, ("team", look.seat, None)) for row in (badge, role)]


def _chips(look: TeamLook, side: Side, width: int) -> Rows:
    row, placed = Text(), look.chips if look.side == side else 0
    for chips in range(1, max(placed, look.on_offer) + 1):
        face, style = ("●", f"bold reverse {look.ink}") if chips <= placed else (str(chips), "dim")
        row.append_text(clickable(cell(face, width // max(CAPS), "center", style), (side, look.seat, chips)))
    verdict = Text(*look.verdict) if look.side == side else Text()
    return [cell(row, width, "center"), cell(verdict, width, "center")]
