"""How long the table has been quiet, which is all that a game knows of time."""

from scoring.match import Match
from scoring.moves import RefereeMove


class Quiet:
    """A game's seconds are real ones divided by `waits`."""

    def __init__(self, match: Match, waits: float, now: float) -> None:
        self._match, self._waits, self._moved_at = match, waits, now
        # By the move that began it, the longest wait that has run out: an undo does not bring it back.
        self._lapsed: dict[int, float] = {}

    def moved(self, now: float) -> None:
        self._moved_at = now

    def ran_out(self, wait: float) -> None:
        self._lapsed[self._last_game_move()] = wait

    def seconds(self, now: float) -> float:
        return max((now - self._moved_at) / self._waits, self._longest_lapsed())

    def ends(self, wait: float | None) -> float | None:
        """When a wait of the game's is over; None if it has run out already."""
        if wait is None or wait <= self._longest_lapsed():
            return None
        return self._moved_at + wait * self._waits

    def _longest_lapsed(self) -> float:
        return self._lapsed.get(self._last_game_move(), float("-inf"))

    def _last_game_move(self) -> int:
        steps = reversed(self._match.steps)
        return next((step.id for step in steps if not isinstance(step.move, RefereeMove)), -1)
