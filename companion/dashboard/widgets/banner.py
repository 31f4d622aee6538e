"""Who won the race or the match, large."""

from companion.dashboard import big_text
from companion.dashboard.blocks.painter import CAUTION
from companion.dashboard.drawing import Rows, cell, centred
from companion.dashboard.widgets.table_part import TablePart
from companion.looks import SEATS
from companion.table import phrases
from companion.table.events import Snapshot


class Banner(TablePart):
    def show(self, snapshot: Snapshot) -> None:
        wanted = snapshot.scene.call or snapshot.asking or snapshot.pad.winners or snapshot.pad.named
        call = snapshot.scene.call
        rows = (
            1
            if call and not call.fresh and self.scale == 1
            else big_text.height(self.scale) + min(2, self.scale)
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
            return ["Photo finish"], phrases.margin(names, verdict) if verdict else "", CAUTION
        name, look = names[call.seat], SEATS[call.seat]
        detail = name
        if shown.passed_from is not None:
            detail = f"{name} takes the win from {names[shown.passed_from]}"
        elif verdict and verdict.first == call.seat:
            detail = " · ".join(
                filter(None, [phrases.margin(names, verdict), phrases.followers(names, verdict)])
            )
        return (
            [f"{call.word}! {name}", name, f"{call.word}!"],
            f"{look.symbol} {call.word}! {detail}",
            look.badge,
        )
