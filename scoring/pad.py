"""The score pad: every total is the sum of lines that explain themselves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from scoring.words import listed


@dataclass(frozen=True)
class PadLine:
    round: int
    label: str
    points: int


@dataclass(frozen=True)
class PlayerScore:
    name: str
    lines: tuple[PadLine, ...] = ()

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


@dataclass(frozen=True)
class Pad:
    game: str
    players: tuple[PlayerScore, ...]
    finished: bool = False
    winning_seats: tuple[int, ...] = ()
    warnings: tuple[str, ...] = ()
    table: Mapping[str, Any] = field(default_factory=dict)

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(player.total for player in self.players)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self.players[seat].name for seat in self.winning_seats)

    @property
    def result(self) -> str:
        """'Ana and Ben share the win'."""
        if not self.winners:
            return "Nobody wins" if self.finished else "Not finished"
        return f"{listed(self.winners)} {'wins' if len(self.winners) == 1 else 'share the win'}"

    def rounds(self) -> dict[int, list[list[PadLine]]]:
        """For each round that has lines, in order, every seat's."""
        rounds: dict[int, list[list[PadLine]]] = {}
        for seat, player in enumerate(self.players):
            for line in player.lines:
                rounds.setdefault(line.round, [[] for _ in self.players])[seat].append(line)
        return dict(sorted(rounds.items()))

    def as_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "finished": self.finished,
            "winners": list(self.winners),
            "players": [
                {"name": player.name, "total": player.total, "lines": [dict(vars(x)) for x in player.lines]}
                for player in self.players
            ],
            "warnings": list(self.warnings),
            "table": dict(self.table),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Pad":
        players = tuple(
            PlayerScore(player["name"], tuple(PadLine(**line) for line in player["lines"]))
            for player in data["players"]
        )
        winning = tuple(seat for seat, player in enumerate(players) if player.name in data["winners"])
        return cls(data["game"], players, data["finished"], winning, tuple(data["warnings"]), data["table"])


def best_seats(values: Sequence[int], among: Iterable[int] | None = None) -> tuple[int, ...]:
    """The seats, of all or of `among`, that share the highest value."""
    seats = range(len(values)) if among is None else tuple(among)
    highest = max((values[seat] for seat in seats), default=0)
    return tuple(seat for seat in seats if values[seat] == highest)


def difference(before: Pad, after: Pad) -> str:
    """What a change does to the totals and the result, a line each."""
    totals = {player.name: player.total for player in before.players}
    changed = (player for player in after.players if player.total != totals.get(player.name, 0))
    changes = [f"{player.name}: {totals.get(player.name, 0)} → {player.total}" for player in changed]
    result = [after.result] if after.result != before.result else []
    return "\n".join([*(changes or ["No total changes."]), *result])
