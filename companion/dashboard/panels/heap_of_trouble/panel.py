"""A Heap of Trouble by keys and mouse. The keys of a bid leave no trace on the screen."""

from asyncio import wrap_future
from collections.abc import Sequence
from functools import partial

from rich.cells import cell_len, set_cell_size

from companion.dashboard.drawing import Rows
from companion.dashboard.panels.base import Panel
from companion.dashboard.panels.heap_of_trouble.board import Board, card_slots
from companion.dashboard.panels.heap_of_trouble.questions import CARD_KEYS, Questions
from companion.dashboard.widgets.action_bar import Action
from companion.table.events import Snapshot
from companion.table.runner import Runner
from scoring.games.heap_of_trouble.cards import COINS, COUNTRY
from scoring.games.heap_of_trouble.moves import Bid, Cancel, Pass, Place
from scoring.games.heap_of_trouble.stakes import Stake, gathered
from scoring.games.heap_of_trouble.state import State

_LABEL_WIDTH = 12


def _short(name: str) -> str:
    return name if cell_len(name) <= _LABEL_WIDTH else f"{set_cell_size(name, _LABEL_WIDTH - 1)}…"


class GamePanel(Panel):
    def __init__(self, snapshot: Snapshot, runner: Runner) -> None:
        super().__init__(snapshot, runner)
        self._ask = Questions(self, self._deck_countries)
        self._draft: list[Stake] = []
        self._typist = self._next_bidder(self._state.leader)

    @property
    def _state(self) -> State:
        state: State = self.snapshot.state
        return state

    def show(self, snapshot: Snapshot) -> None:
        before, self.snapshot = self._state, snapshot
        old, new = before.turn, self._state.turn
        voided = set(old.ready) - set(new.ready)
        if new.number != old.number or voided or (before.leader != self._state.leader and not self._draft):
            self._hand_keys_to(self._next_bidder(self._state.leader))
        elif self._typist in new.ready and self._typist not in old.ready:
            self._hand_keys_to(self._next_bidder(self._typist))
        super().show(snapshot)

    def draw(self, width: int, height: int) -> Rows:
        return Board(self, self._state, self._typist).rows(width, height)

    def actions(self) -> Sequence[Action]:
        state = self._state
        step = {"ordering": self._ordering, "picking": self._picking}.get(state.phase, self._bidding)()
        if state.turn.mendable:
            step.append(Action("b", "Mend a bid", self._ask.mend))
        if not all(character.satisfied for character in state.characters):
            step.append(Action("f", "Satisfy", self._ask.satisfy))
        if state.offered:
            step.append(Action("k", "Nobody takes it", partial(self.play, Cancel())))
        return [*step, Action("g", "Ability", self._ask.ability)]

    def _bidding(self) -> list[Action]:
        state = self._state
        actions = [
            *(
                Action(
                    key,
                    face if face not in COINS else "coins" * (face == COINS[-1]),
                    partial(self._draft.append, Stake(face)),
                )
                for key, face in CARD_KEYS.items()
            ),
            Action("enter", f"{self._player(self._typist)} is ready", self._send_bid),
            Action("c", "Countries", self._ask.countries),
        ]
        if state.turn.number == 1 and not state.turn.ready:
            actions += [
                Action("h", "Who leads", self._ask.leader),
                Action("o", "Opening hands", self._ask.openings),
            ]
        return actions

    def _ordering(self) -> list[Action]:
        turn = self._state.turn
        seats = sorted(seat for group in turn.ties for seat in group)
        actions = [
            Action(str(s + 1), f"{self._player(s)} next", partial(self.play, Place(seat=s))) for s in seats
        ]
        return actions + [Action("c", "Whose event", self._ask.event)] * turn.event_undecided

    def _picking(self) -> list[Action]:
        turn, seat = self._state.turn, self._state.turn.chooser
        assert seat is not None
        if turn.choosers_left == 1:
            return [
                Action(
                    "enter",
                    f"{self._player(seat)} takes the rest",
                    partial(self._ask.pick, seat, turn.middle),
                )
            ]
        actions = [
            Action(str(index + 1), _short(card or "A country"), partial(self._ask.pick, seat, [card]))
            for index, card in enumerate(card_slots(turn))
            if card in turn.middle
        ]
        return actions + [Action("n", "Pass", partial(self.play, Pass(seat=seat)))] * turn.may_pass

    def take_key(self, key: str) -> bool:
        if self._state.turn.revealed or key not in ("left", "right", "backspace"):
            return False
        step = {"left": -1, "right": 1}.get(key, 0)
        self._hand_keys_to((self._typist + step) % len(self.snapshot.seats))
        self.redraw()
        return True

    def picked(self, value: tuple[str, int | str]) -> None:
        turn = self._state.turn
        match value:
            case "character", str(name):
                self.run_worker(self._ask.character(name))
            case "card", int(index) if turn.chooser is not None:
                self.run_worker(self._ask.pick(turn.chooser, [card_slots(turn)[index]]))
            case "card", _:
                self.run_worker(self._ask.countries())
            case "seat", int(seat) if not turn.revealed:
                self._hand_keys_to(seat)
                self.redraw()
            case "seat", int(seat) if turn.ties:
                self.play(Place(seat=seat))

    def _send_bid(self) -> None:
        self.play(Bid(seat=self._typist, cards=gathered(self._draft)))
        self._hand_keys_to(self._next_bidder(self._typist + 1))  # typing may run ahead of the table's answer
        self.redraw()

    def _hand_keys_to(self, seat: int) -> None:
        self._typist, self._draft = seat, []

    def _next_bidder(self, first: int) -> int:
        seats = self.snapshot.game.players.clockwise(first)
        return next((seat for seat in seats if seat not in self._state.turn.ready), seats[0])

    def _player(self, seat: int) -> str:
        return _short(self.snapshot.seats[seat].name)

    async def _deck_countries(self) -> list[str]:
        deck = await wrap_future(self._runner.ask(lambda table: table.stored.deck))
        box = self.snapshot.game.box
        return sorted({card.face for card in deck.cards if box.kind(card) == COUNTRY})
