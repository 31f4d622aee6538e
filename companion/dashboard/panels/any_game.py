"""Any game: the pad, and keys to add to it."""

from collections.abc import Sequence
from functools import partial

from companion.dashboard.panels.base import Panel
from companion.dashboard.screens.dialogs import ask, confirm
from companion.dashboard.widgets.action_bar import Action
from scoring.games.any_game.game import Score
from scoring.moves import End
from scoring.notation import Line


class GamePanel(Panel):
    starts_at_end = True

    def actions(self) -> Sequence[Action]:
        actions = [
            Action(
                str(seat + 1), "Points for " * (seat == 0) + self.short_name(seat), partial(self._add, seat)
            )
            for seat in self.snapshot.game.players.seats
        ]
        if call := self.snapshot.scene.call:
            actions.append(
                Action("space", f"+1 {self.short_name(call.seat)}", partial(self._points, call.seat, "1"))
            )
        return [
            *actions,
            Action("n", "Next round", partial(self.play, Score())),
            Action("f", "Finish", self._finish),
        ]

    async def _add(self, seat: int) -> None:
        title = f"Points for {self.snapshot.seats[seat].name}, or a sum such as 3+6-2"
        if working := await ask(self, title, keypad="1234567890+-*"):
            self._points(seat, working)

    def _points(self, seat: int, working: str) -> None:
        self.enter(str(Line("points", self.snapshot.seats[seat].name, (working,))))

    async def _finish(self) -> None:
        if await confirm(self, "Finish the match as it stands?", "Finish"):
            self.play(End())
