"""Who won the race or the match, large."""

from companion.dashboard import big_text
from companion.dashboard.drawing import Rows, cell, centred
from companion.dashboard.seats import SEATS
from companion.dashboard.widgets.top_bar import CAUTION
from companion.dashboard.widgets.view import View
from companion.table import phrases
from companion.table.events import Snapshot


class Banner(View):
    def show(self, snapshot: Snapshot) -> None:
        wanted = snapshot.scene.call or snapshot.asking or snapshot.pad.winners
        call = snapshot.scene.call
        rows = (
            1
            if call and not call.fresh and self.scale == 1
            else big_text.height(self.scale) + 1 + (self.scale > 1)
        )
        self.set_rows(rows if wanted else 0)
        super().show(snapshot)

    def draw(self, width: int, height: int) -> Rows:
        headlines, detail, style = self._content()
        fitting = (big_text.big(headline, width - 2, self.scale) for headline in headlines)
        rows = [*(next(filter(None, fitting), None) or [headlines[0]]), detail]
        return [cell(row, width, "center", style) for row in centred(rows[-height:], height)]

    def _content(self) -> tuple[list[str], str, str]:
        """Headlines from the best to the shortest, the line under them, and the colours."""
        shown, verdict = self.snapshot, self.snapshot.verdict
        players, call, winners = shown.game.players, shown.scene.call, shown.pad.winning_seats
        if winners:
            names = " + ".join(shown.pad.winners)
            alone = len(winners) == 1
            headlines = [
                f"{names} {'wins' if alone else 'win'}!",
                names,
                "Winner!" if alone else "Shared win!",
            ]
            return headlines, shown.pad.result, SEATS[winners[0]].badge if alone else CAUTION
        if call is None:
            return ["Photo finish"], phrases.margin(players, verdict) if verdict else "", CAUTION
        name, look = players[call.seat], SEATS[call.seat]
        detail = name
        if verdict and verdict.first == call.seat:
            detail = " · ".join(
                filter(None, [phrases.margin(players, verdict), phrases.followers(players, verdict)])
            )
        elif verdict:
            detail = f"{name} takes the win from {players[verdict.first]}"
        return (
            [f"{call.word}! {name}", name, f"{call.word}!"],
            f"{look.symbol} {call.word}! {detail}",
            look.badge,
        )
