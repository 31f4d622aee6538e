"""The table at a glance: the betting order and the cap, then each team's bars and chips."""

from dataclasses import dataclass

from rich.text import Text

from companion.dashboard.drawing import Rows, beside, cell, clickable
from companion.dashboard.panels.wheels_vs_doors.bars import Bar, BarSize, fitting_size
from companion.dashboard.widgets.top_bar import BAD, GOOD
from companion.dashboard.widgets.view import View
from scoring.games.wheels_vs_doors.cards import SIDES, VS, Side
from scoring.games.wheels_vs_doors.rules import duty_of
from scoring.games.wheels_vs_doors.state import CAPS, State

_PLACES = ("bets 1st", "bets 2nd", "bets 3rd")


@dataclass(frozen=True)
class Board:
    view: View
    state: State
    with_bets: bool
    asked: int | None  # the team that the keys speak for
    marked_bar: int | None

    def draw(self, width: int, height: int) -> Rows:
        state, teams = self.state, len(self.state.teams)
        sides = [max(CAPS) * (3 if width < 160 else 5)] * len(SIDES) if self.with_bets else []
        name_width = max(13, width // 9)
        room = width - name_width - sum(sides) - len(sides) - 1
        size = fitting_size(state.target, room, (height - 1) // (2 * teams))
        widths = [name_width, size.width(state.target), *sides]
        heads = [[self._side_head(side, each)] for side, each in zip(SIDES, sides, strict=False)]
        rows = beside([[self._aim()], *heads], [widths[0] + 1 + widths[1], *sides])
        spare = height - 1 - 2 * teams * size.rows
        for seat in range(teams):
            rows += [Text()] * (spare >= teams or (seat > 0 and spare == teams - 1))
            chips = [self._chips(seat, side, each, size) for side, each in zip(SIDES, sides, strict=False)]
            rows += beside([self._name(seat, name_width, size), self._bars(seat, size), *chips], widths)
        margin = Text(" " * ((width - sum(widths) - len(widths) + 1) // 2))
        return [margin + row for row in rows]

    def _aim(self) -> Text:
        cap, target = (f"{self.state.cap} chips", "bold"), (str(self.state.target), "bold")
        return Text.assemble("Bet up to ", cap, " · ", target, " of a kind wins")

    def _side_head(self, side: Side, width: int) -> Text:
        card = self.state.vs_card(side)
        label = f"{side}: {card.face}" if card and card.face != VS else side
        if self.state.answer == side:
            return cell(f"✓ {label} ✓", width, "center", GOOD)
        return cell(label, width, "center", "bold reverse")

    def _name(self, seat: int, width: int, size: BarSize) -> Rows:
        dealing = seat == self.state.dealer
        role = Text("DEALER", "bold") if dealing else Text(_PLACES[self.state.order.index(seat)], "dim")
        pointer = Text("▶ " if seat == self.asked else "  ", "bold")
        badge = self.view.badge(seat, width, "left")
        return [
            clickable(row, ("team", seat, None))
            for row in (*[Text()] * (size.rows - 1), badge, pointer + role)
        ]

    def _bars(self, seat: int, size: BarSize) -> Rows:
        hand, rows = self.state.hand(seat), []
        for index, count in enumerate((hand.wheels, hand.doors), 2 * seat):
            bar = Bar(index, count, self.state.target, self.view.ink(seat), index == self.marked_bar)
            rows += bar.draw(size)
        return rows

    def _chips(self, seat: int, side: Side, width: int, size: BarSize) -> Rows:
        state, team = self.state, self.state.teams[seat]
        row, backed = Text(), team.side == side
        for chips in range(1, state.limit(seat) + 1):
            placed = backed and chips <= team.chips
            if placed or not state.answer:
                look = f"bold reverse {self.view.ink(seat)}" if placed else "dim"
                chip = cell("●" if placed else str(chips), width // max(CAPS), "center", look)
                row.append_text(clickable(chip, (side, seat, chips)))
        lines = [row, self._verdict(seat) if backed else Text()]
        return [*[Text()] * (size.rows - 1), *(cell(line, width, "center") for line in lines)]

    def _verdict(self, seat: int) -> Text:
        state, team = self.state, self.state.teams[seat]
        if not state.answer:
            return Text(f"{team.chips or '?'} on {team.side}", "bold")
        mark, style = ("✓", GOOD) if state.right(seat) else ("✗", BAD)
        if owed := state.owed(seat):
            return Text(f" {mark} {duty_of(state, seat)} {owed} ", style)
        return Text(f"{mark} done" if team.shown or team.done else f"{mark} no loss", "bold")
