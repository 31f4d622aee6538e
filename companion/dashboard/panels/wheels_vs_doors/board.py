"""The table at a glance: the cap and the two VS cards, then a block of rows for each team."""

from dataclasses import dataclass

from rich.text import Text

from companion.dashboard.drawing import Rows, beside, cell
from companion.dashboard.panels.wheels_vs_doors.bars import Bar, fitting_size
from companion.dashboard.panels.wheels_vs_doors.team_rows import Layout, TeamLook, team_rows
from companion.dashboard.widgets.top_bar import BAD, GOOD
from companion.dashboard.widgets.view import View
from scoring.games.wheels_vs_doors.cards import SIDES, VS, Side
from scoring.games.wheels_vs_doors.rules import duty_of
from scoring.games.wheels_vs_doors.state import CAPS, State

_PLACES = ("bets 1st", "bets 2nd", "bets 3rd")
_WIDE_CHIPS_FROM = 160


@dataclass(frozen=True)
class Board:
    view: View
    state: State
    with_bets: bool
    asked: int | None  # the team that the keys speak for
    marked_bar: int | None

    def draw(self, width: int, height: int) -> Rows:
        teams, layout = len(self.state.teams), self._layout(width, height)
        heads = [[self._side_head(side, layout.side_width)] for side in layout.sides]
        name, bars, *sides = layout.widths
        rows = [layout.indented(beside([[self._aim()], *heads], [name + 1 + bars, *sides])[0])]
        spare = height - 1 - 2 * teams * layout.size.rows
        for seat in range(teams):
            rows += [Text()] * (spare >= teams or (seat > 0 and spare == teams - 1))
            rows += team_rows(self._look(seat), layout)
        return rows

    def _layout(self, width: int, height: int) -> Layout:
        sides = SIDES if self.with_bets else ()
        side_width = max(CAPS) * (3 if width < _WIDE_CHIPS_FROM else 5)
        name_width, target = max(13, width // 9), self.state.target
        room = width - (name_width + 1) - len(sides) * (side_width + 1)
        size = fitting_size(target, room, (height - 1) // (2 * len(self.state.teams)))
        bar_width = size.width(target)
        return Layout(size, (room - bar_width) // 2, name_width, bar_width, sides, side_width)

    def _aim(self) -> Text:
        cap, target = (f"{self.state.cap} chips", "bold"), (str(self.state.target), "bold")
        return Text.assemble("Bet up to ", cap, " · ", target, " of a kind wins")

    def _side_head(self, side: Side, width: int) -> Text:
        card = self.state.vs_card(side)
        label = f"{side}: {card.face}" if card and card.face != VS else side
        if self.state.answer == side:
            return cell(f"✓ {label} ✓", width, "center", GOOD)
        return cell(label, width, "center", "bold reverse")

    def _look(self, seat: int) -> TeamLook:
        state, team, hand = self.state, self.state.teams[seat], self.state.hand(seat)
        ink = self.view.ink(seat)
        return TeamLook(
            seat,
            self.view.snapshot.seats[seat].name,
            ink,
            role=("DEALER", "bold") if seat == state.dealer else (_PLACES[state.order.index(seat)], "dim"),
            asked=seat == self.asked,
            bars=tuple(
                Bar(index, count, state.target, ink, index == self.marked_bar)
                for index, count in enumerate((hand.wheels, hand.doors), 2 * seat)
            ),
            side=team.side,
            chips=team.chips,
            on_offer=0 if state.answer else state.limit(seat),
            verdict=self._verdict(seat),
        )

    def _verdict(self, seat: int) -> tuple[str, str]:
        state, team = self.state, self.state.teams[seat]
        if not state.answer:
            return f"{team.chips or '?'} on {team.side}", "bold"
        mark, style = ("✓", GOOD) if state.right(seat) else ("✗", BAD)
        if owed := state.owed(seat):
            return f" {mark} {duty_of(state, seat)} {owed} ", style
        return f"{mark} done" if team.shown or team.done else f"{mark} no loss", "bold"
