"""Cutting a run of rows into plays that agree with themselves, where nothing marks a play's beginning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

_LARGEST_TABLE = 12


@dataclass(frozen=True, slots=True)
class Result:
    """What one row says of its player."""

    name: str
    won: bool
    team: str
    total: float | None
    rank: int  # 0 if it is not given
    table_size: int  # the same


@dataclass(frozen=True)
class Cut:
    start: int
    end: int
    is_only_way: bool


def cut_by_winners(rows: Sequence[Result]) -> list[Cut]:
    """With the fewest rows in plays that contradict themselves. Where two ways do, neither is trusted."""
    ways = (_Ways(rows, best) for best in (max, min))
    return min(ways, key=lambda way: way.misfits).cuts()


def contradiction(play: Sequence[Result], best: Callable[..., float] | None = None) -> str:
    """Why these rows cannot be one play. With no word on the `best` score, either end may win."""
    winners = [row for row in play if row.won]
    totals = [row.total for row in play if row.total is not None]
    ends = {end(totals) for end in ((best,) if best else (max, min))} if totals else set()
    ranks = sorted(row.rank for row in play)
    if len(play) == 1:
        return "it has only one player"
    if not winners:
        return "nobody wins it"
    if len({row.team or row.total for row in winners}) > 1:
        return "its winners have different scores"
    if totals and not winners[0].team and winners[0].total not in {None, *ends}:
        return "its winner has not the best score"
    if any(row.table_size not in (0, len(play)) for row in play):
        return "its places are of another number of players"
    if ranks[-1] and any(not 0 < rank <= place for place, rank in enumerate(ranks, 1)):
        return "a place is missing"
    return ""


class _Ways:
    """All the ways with the fewest misfit rows. `_after[n]` is the fewest from row n on."""

    def __init__(self, rows: Sequence[Result], best: Callable[..., float]) -> None:
        self._rows, self._best = rows, best
        self._after = [0] * (len(rows) + 1)
        self._ends: list[list[int]] = [[] for _ in rows]  # by a play's first row, where it may end
        for start in reversed(range(len(rows))):
            costs = {end: self._cost(start, end) + self._after[end] for end in self._possible_ends(start)}
            self._after[start] = min(costs.values())
            self._ends[start] = [end for end, cost in costs.items() if cost == self._after[start]]
        self.misfits = self._after[0]

    def cuts(self) -> list[Cut]:
        """Of several ways, the one in which each play goes on longest."""
        shared, cuts, start = self._plays_over_each_row(), [], 0
        while start < len(self._rows):
            end = self._ends[start][-1]
            cuts.append(Cut(start, end, max(shared[start:end]) == 1))
            start = end
        return cuts

    def _possible_ends(self, start: int) -> range:
        names: set[str] = set()
        for row in self._rows[start : start + _LARGEST_TABLE]:
            if row.name in names:
                break
            names.add(row.name)
        return range(start + 1, start + len(names) + 1)

    def _cost(self, start: int, end: int) -> int:
        play = self._rows[start:end]
        if contradiction(play, self._best):
            return 2 * len(play)
        # With no scores to show a tie, two winners have won a play each.
        return len({row.team or row.name for row in play if row.won and row.total is None} or {""}) - 1

    def _plays_over_each_row(self) -> list[int]:
        reached, steps = {0}, [0] * (len(self._rows) + 1)
        for start, ends in enumerate(self._ends):
            for end in ends if start in reached else ():
                reached.add(end)
                steps[start] += 1
                steps[end] -= 1
        return list(accumulate(steps))
