"""What the table shows in any game: a ledger of rounds by players."""

from collections.abc import Iterator

from scoring.arithmetic import SUM_KEYS
from scoring.games.any_game.state import NO_BUZZER, State
from scoring.inputs import Situation
from scoring.scorekeeping.figures import figure_cell
from scoring.scorekeeping.teams import Side
from scoring.views.blocks import Block, Ledger, LedgerColumn, LedgerRow, Link
from scoring.views.scene import Call, RacePolicy, Scene

_ROUNDS_SHOWN = 50


def scene(now: Situation[State]) -> Scene:
    state = now.state
    racing = NO_BUZZER not in now.rules
    return Scene(
        "Press to buzz in" if racing and state.buzzer_used else "Write down the points",
        f"Round {state.round}",
        notes={seat: team for seat in now.players.present if (team := state.teams.name_of(seat))},
        race=RacePolicy() if racing else None,
        race_aside=not state.buzzer_used,
        call=None if state.caller is None else Call(state.caller, "FIRST"),
    )


def blocks(now: Situation[State]) -> Iterator[Block]:
    state = now.state
    sides = [side for side in state.teams.sides(now.players) if now.viewer in (None, *side)]
    columns = tuple(LedgerColumn(side[0], state.teams.name_of(side[0])) for side in sides)
    numbers = range(max(1, state.round - _ROUNDS_SHOWN + 1), state.round + 1)
    empty = [side for side in sides if state.open.keys().isdisjoint(side)]
    last = min(state.teams.side_of(state.last_written))
    coming = next((side for side in empty if side[0] > last or now.viewer is not None), None)
    rows = tuple(_row(state, number, sides) for number in numbers)
    yield Ledger(
        columns,
        rows,
        _link(state, state.round, coming) if coming else None,
        Link("score") if state.open else None,
    )


def _row(state: State, number: int, sides: list[Side]) -> LedgerRow:
    figures = state.figures(number)
    cells = tuple(figure_cell(figures, side, _link(state, number, side)) for side in sides)
    return LedgerRow(str(number), cells, SUM_KEYS)


def _link(state: State, number: int, side: Side) -> Link:
    return Link(f"points:{side[0]}") if number == state.round else Link(f"amend:{side[0]}", (str(number),))
