"""Where a match of any game stands."""

from collections.abc import Mapping
from dataclasses import field

from scoring.scorekeeping.figures import Figures
from scoring.scorekeeping.teams import Teams
from scoring.series import Series
from scoring.struct import Struct

LOWEST_WINS, NO_BUZZER = "lowest-wins", "no-buzzer"


class State(Struct):
    open: Figures = field(default_factory=dict)
    closed: Series[Figures] = field(default_factory=Series)
    earned: Mapping[int, float] = field(default_factory=dict)  # in the closed rounds, by seat
    last_written: int = -1  # the seat, in this round
    teams: Teams = field(default_factory=Teams)
    caller: int | None = None
    buzzer_used: bool = False
    finished: bool = False
    named: tuple[int, ...] | None = None  # the winners, if the table has named them

    @property
    def round(self) -> int:
        return len(self.closed) + 1

    def figures(self, number: int) -> Figures:
        """Of the round with this number."""
        return self.open if number == self.round else self.closed[number - 1]
