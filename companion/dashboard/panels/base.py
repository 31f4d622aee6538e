"""The middle of the match screen. By itself it shows the pad; a game's panel shows its table."""

from asyncio import wrap_future
from collections.abc import Sequence
from typing import Any

from companion.dashboard.drawing import Rows, cell
from companion.dashboard.pad_drawing import pad_rows
from companion.dashboard.screens.dialogs import choose
from companion.dashboard.widgets.action_bar import Action
from companion.dashboard.widgets.view import View
from companion.table.events import Snapshot
from companion.table.runner import Runner
from scoring.cards import Card
from scoring.moves import Move


class Panel(View):
    """A panel offers moves; the game alone judges them, and a refusal shows up by itself.

    Its keys are the digits, the arrows, Enter, Space, Backspace, and b c d f g h i j k n o.
    """

    def __init__(self, snapshot: Snapshot, runner: Runner) -> None:
        super().__init__(snapshot, id="panel")
        self._runner = runner

    def draw(self, width: int, height: int) -> Rows:
        return pad_rows(self.snapshot.pad, width)

    def actions(self) -> Sequence[Action]:
        """Shown under the panel, each for a key and the mouse."""
        return ()

    def take_key(self, key: str) -> bool:
        """A key that no action has. Returns whether it was used."""
        return False

    def play(self, *moves: Move) -> None:
        """As one entry, which one undo takes back."""
        self._runner.do(lambda table: table.referee.play(moves))

    def enter(self, line: str) -> None:
        self._runner.enter(line)

    def tap(self, seat: int | None, card: Card) -> None:
        """As if the card had been tapped at that seat."""
        self._runner.do(lambda table: table.referee.tap(seat, card))

    async def latest_state(self) -> Any:
        """With every move that has been sent, even those that are not shown yet."""
        return await wrap_future(self._runner.ask(lambda table: table.snapshot().state))

    def short_name(self, seat: int) -> str:
        """For an action's label, when every seat has one."""
        room = max(8, (self.app.size.width - 40) // len(self.snapshot.seats) - 5)
        return cell(self.snapshot.seats[seat].name, room).plain.rstrip()

    async def choose_seat(self, title: str, seats: Sequence[int] | None = None) -> int | None:
        players = self.snapshot.game.players
        return await choose(
            self, title, [(players[s], s) for s in (players.seats if seats is None else seats)]
        )
