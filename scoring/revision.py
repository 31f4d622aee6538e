"""A past round, reopened where it was entered. Nothing changes in the match until it is kept."""

from collections.abc import Sequence
from functools import reduce
from itertools import chain

from scoring.log import Inserted
from scoring.match import Match
from scoring.moves import Move
from scoring.position import Position
from scoring.refusal import Refusal


def reopenable_rounds(match: Match) -> dict[int, int]:
    """For each round that is over, the index of the step before which moves would be added."""
    now, rounds = match.positions[-1], {}
    for index, (step, position) in enumerate(zip(match.steps, match.positions, strict=False)):
        over = position.round < now.round or now.finished
        if over and not step.follows and step.before is None and position.game.reopens(position.state):
            rounds[position.round] = index
    return rounds


class Revision:
    def __init__(self, match: Match, index: int) -> None:
        self._match, self._index = match, index
        self._entries: list[Sequence[Move]] = []
        self.position = match.positions[index]
        self.outcome = match.positions[-1]  # of the whole match, if the revision is kept

    @property
    def change(self) -> Inserted:
        return self._inserting(self._entries)

    def add(self, moves: Sequence[Move]) -> None:
        self._become([*self._entries, moves])

    def take_back(self) -> None:
        self._become(self._entries[:-1])

    def _inserting(self, entries: list[Sequence[Move]]) -> Inserted:
        return Inserted(self._match.steps[self._index].id, tuple(chain(*entries)))

    def _become(self, entries: list[Sequence[Move]]) -> None:
        change = self._inserting(entries)
        position = reduce(Position.after, change.moves, self._match.positions[self._index])
        if position.round != self.position.round or position.finished:
            raise Refusal("conflict", "That would close this round before the moves that closed it")
        self.outcome = self._match.preview(change)
        self.position, self._entries = position, entries
