"""Wheels vs Doors by keys and mouse: bets, the answer, settling, and recounts."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from companion.dashboard.drawing import Rows
from companion.dashboard.panels.base import Panel
from companion.dashboard.panels.wheels_vs_doors.board import Board
from companion.dashboard.panels.wheels_vs_doors.offers import asked_seat, offers
from companion.dashboard.screens.dialogs import confirm
from companion.dashboard.widgets.action_bar import Action
from companion.table.events import Snapshot
from companion.table.table import Table
from scoring.games.wheels_vs_doors.game import LIGHT
from scoring.games.wheels_vs_doors.moves import Back, Bet, Holds, Next, Start
from scoring.games.wheels_vs_doors.state import State
from scoring.moves import Move

_ANSWERING_KEYS = ("left", "right", *"0123456789")
_STEPS = {"up": -1, "down": 1}


class GamePanel(Panel):
    """During a recount a cursor marks one bar; otherwise the keys answer for one team."""

    _chosen: int | None = None  # a team picked out of turn
    _cursor: int | None = None

    @property
    def _state(self) -> State:
        state: State = self.snapshot.state
        return state

    @property
    def _light(self) -> bool:
        return LIGHT in self.snapshot.game.rules

    @property
    def _bar(self) -> int | None:
        """The light way is one long recount."""
        return (self._cursor or 0) if self._light and not self._state.to_open else self._cursor

    def show(self, snapshot: Snapshot) -> None:
        if (snapshot.state.closed, snapshot.state.answer) != (self._state.closed, self._state.answer):
            self._chosen = self._cursor = None
        super().show(snapshot)

    def draw(self, width: int, height: int) -> Rows:
        bar = self._bar
        asked = asked_seat(self._state, self._chosen) if bar is None else bar // 2
        return Board(self, self._state, not self._light, asked, bar).draw(width, height)

    def actions(self) -> Sequence[Action]:
        if self._bar is not None:
            return self._recount_actions()
        found = offers(self._state, self._chosen)
        actions = [Action(key, offer.label, partial(self._answer, key)) for key, offer in found.items()]
        seat = asked_seat(self._state, self._chosen)
        if seat is not None and self.snapshot.scene.waiting_for != {seat}:  # the prompt names someone else
            name = self.snapshot.seats[seat].name
            actions[0] = replace(actions[0], label=f"{actions[0].label} for {name[:10]}")
        if self._state.to_open or self._state.answer:
            return actions
        if "1" not in found:  # the chips leave no room for these
            actions += [
                Action("down", "Team", partial(self._step, 1)),
                Action("c", "Recount", self._begin_recount),
            ]
        return [*actions, Action("n", "Skip", self._skip)]

    def _recount_actions(self) -> Sequence[Action]:
        if not self._light:
            leave = Action("enter", "Done", partial(self._point, None))
        elif self._state.opening:
            leave = Action("enter", "Start", partial(self.play, Start()))
        else:
            leave = Action("enter", "Next question", partial(self.play, Next()))
        return [
            *(Action(str(count), "", partial(self._type_count, count)) for count in range(10)),
            Action("left", "−1", partial(self._recount, lambda count: count - 1)),
            Action("right", "+1", partial(self._recount, lambda count: count + 1)),
            leave,
        ]

    def take_key(self, key: str) -> bool:
        if key in _STEPS:
            self._step(_STEPS[key])
        elif key == "c":
            self._begin_recount()
        elif key in _ANSWERING_KEYS:
            self._answer(key)
        else:
            return False
        return True

    def picked(self, value: tuple[str, int, int | None]) -> None:
        match value:
            case "team", seat, _ if self._bar is None:
                self._choose(seat)
            case "team", seat, _:
                self._point(2 * seat)
            case "bar", index, place if self._bar is not None or place is None:
                self._point(index)
                if place is not None:
                    self._recount(lambda _: place)
            case "A" | "B" as side, seat, int(chips):
                self._chosen = None
                self.play(Bet(seat=seat, chips=chips, side=side))

    def _step(self, step: int) -> None:
        state = self._state
        if self._bar is not None:
            return self._point((self._bar + step) % (2 * len(state.teams)))
        stops: list[int | None] = [*sorted(state.to_open or state.to_settle or state.order)]
        if asked_seat(state, None) is None:
            stops.append(None)  # the answer
        return self._choose(stops[(stops.index(asked_seat(state, self._chosen)) + step) % len(stops)])

    def _choose(self, seat: int | None) -> None:
        self._chosen = None if seat == asked_seat(self._state, None) else seat
        self.redraw()

    def _point(self, bar: int | None) -> None:
        self._cursor = bar
        self.redraw()

    def _begin_recount(self) -> None:
        self._point(2 * (asked_seat(self._state, self._chosen) or 0))

    def _answer(self, key: str) -> None:
        chosen = self._chosen
        shown = offers(self._state, chosen).get(key)
        if not (shown and isinstance(shown.move, Back)):
            self._chosen = None
        self._decide(lambda state: offer.move if (offer := offers(state, chosen).get(key)) else None)

    def _type_count(self, count: int) -> None:
        self._recount(lambda _: count)
        self._step(1)

    def _recount(self, change: Callable[[int], int]) -> None:
        seat, kind = divmod(self._bar or 0, 2)

        def holds(state: State) -> Move | None:
            hand = state.hand(seat)
            counts = [hand.wheels, hand.doors]
            counts[kind] = max(0, change(counts[kind]))
            move = Holds(seat=seat, wheels=counts[0], doors=counts[1])
            return None if move.hand == hand and state.teams[seat].counted else move

        self._decide(holds)

    def _decide(self, move_for: Callable[[State], Move | None]) -> None:
        """Quick typing runs ahead of the screen, so a key finds its move in the table's own state."""

        def play(table: Table) -> None:
            if not table.stored.match.finished and (move := move_for(table.stored.match.state)):
                table.referee.play([move])

        self._runner.do(play)

    async def _skip(self) -> None:
        if await confirm(self, "Drop this question and its bets? The next team deals.", "Drop it"):
            self.play(Next())
