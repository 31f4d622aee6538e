"""The pad that a match finished with."""

import json
from dataclasses import replace
from typing import NamedTuple, Self

from companion.store.summary import Summary
from scoring.pad import Pad, PadLine, PlayerScore


class Result(NamedTuple):
    """A finished match as it was scored, whatever the rules have become since."""

    pad: Pad
    progress: list[tuple[float, ...]]
    entries: int = 0  # it holds while the log is this long

    def to_json(self) -> str:
        return json.dumps({"pad": self.pad.as_json(), "progress": self.progress})

    @classmethod
    def from_json(cls, text: str) -> Self | None:
        """None unless it is whole enough to be drawn."""
        try:
            data = json.loads(text)
            pad, progress = Pad.from_json(data["pad"]), [tuple(totals) for totals in data["progress"]]
            lines = [line for player in pad.players for line in player.lines]
            numbers = [*(line.points for line in lines), *(total for totals in progress for total in totals)]
            words = [pad.game, *pad.warnings, *(line.label for line in lines)]
            whole = (
                all(isinstance(number, int | float) and abs(number) < 1e18 for number in numbers)
                and all(isinstance(word, str) for word in words)
                and all(isinstance(line.round, int) for line in lines)
                and isinstance(pad.table, dict)
            )
        except (KeyError, RecursionError, TypeError, ValueError):
            return None
        return cls(pad, progress) if whole else None

    @classmethod
    def of(cls, summary: Summary, text: str | None) -> Self:
        """The stored result under the summary's names and winners, or else one line for each total."""
        kept = cls.from_json(text) if text else None
        if kept is None or len(kept.pad.players) != len(summary.seats):
            kept = cls(_bare_pad(summary), [])
        players = tuple(
            replace(player, name=seat.name)
            for player, seat in zip(kept.pad.players, summary.seats, strict=True)
        )
        winning = tuple(index for index, seat in enumerate(summary.seats) if seat.won)
        return cls(replace(kept.pad, players=players, winning_seats=winning), kept.progress, summary.entries)


def _bare_pad(summary: Summary) -> Pad:
    players = []
    for seat in summary.seats:
        lines = () if seat.total is None else (PadLine(1, seat.written or "total", seat.total),)
        players.append(PlayerScore(seat.name, lines))
    return Pad(summary.game, tuple(players), summary.finished)
