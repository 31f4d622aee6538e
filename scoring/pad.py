"""The score pad: every total is the sum of lines that explain themselves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from scoring import limits
from scoring.text import listed

NO_CHANGE = "No total changes."
TIE_BREAK = "wins the tie"  # begins the label of the line that says why


def rounded(points: float) -> float:
    """An int if it is whole, so that it is shown and stored as one."""
    points = round(points, limits.DECIMALS)
    return int(points) if points == int(points) else points


@dataclass(frozen=True)
class PadLine:
    round: int
    label: str
    points: int | float

    @property
    def is_bare(self) -> bool:
        """Whether the label only repeats the points."""
        return self.label.removeprefix("+") == str(self.points)


def added(lines: Iterable[PadLine]) -> float:
    return rounded(sum(line.points for line in lines))


@dataclass(frozen=True)
class PlayerScore:
    name: str
    lines: tuple[PadLine, ...] = ()
    team: str = ""

    @property
    def total(self) -> float:
        return added(self.lines)


@dataclass(frozen=True)
class Pad:
    game: str
    players: tuple[PlayerScore, ...]
    finished: bool = False
    winning_seats: tuple[int, ...] = ()
    warnings: tuple[str, ...] = ()
    table: Mapping[str, Any] = field(default_factory=dict)
    named: bool = False  # the table said who won, whatever the totals

    @property
    def has_scores(self) -> bool:
        """A result can be named with no points at all."""
        return not self.named or any(player.lines for player in self.players)

    @property
    def is_cooperative(self) -> bool:
        return self.named and len(self.winning_seats) in (0, len(self.players))

    @property
    def winning_team(self) -> str:
        """Its name, if the winners are one team."""
        teams = {self.players[seat].team for seat in self.winning_seats}
        return teams.pop() if len(teams) == 1 else ""

    @property
    def totals(self) -> tuple[float, ...]:
        return tuple(player.total for player in self.players)

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self.players[seat].name for seat in self.winning_seats)

    @property
    def result(self) -> str:
        """'Ana and Ben share the win'."""
        if not self.winners:
            return "Nobody wins" if self.finished else "Not finished"
        if self.is_cooperative and len(self.winners) > 1:
            return "Everyone wins"
        if self.winning_team and len(self.winners) > 1:
            return f"{listed(self.winners)} win as a team"
        return f"{listed(self.winners)} {'wins' if len(self.winners) == 1 else 'share the win'}"

    @property
    def tie_break(self) -> str:
        """Why the winner is ahead of someone with the same total, if that needs saying."""
        last = [line for seat in self.winning_seats[:1] for line in self.players[seat].lines[-1:]]
        return next((line.label for line in last if line.label.startswith(TIE_BREAK)), "")

    def places(self, highest_wins: bool) -> list[int]:
        """By seat, from 1. Winners come first, equal totals share a place, and a team takes one."""
        keys = [
            (seat not in self.winning_seats, -total if highest_wins else total)
            for seat, total in enumerate(self.totals)
        ]
        sides = {player.team or seat: keys[seat] for seat, player in enumerate(self.players)}
        return [
            1 if seat in self.winning_seats else 1 + sum(other < key for other in sides.values())
            for seat, key in enumerate(keys)
        ]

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
                | ({"team": player.team} if player.team else {})
                for player in self.players
            ],
            "warnings": list(self.warnings),
            "table": dict(self.table),
        } | ({"named": True} if self.named else {})


def best_seats(values: Sequence[float], among: Iterable[int] | None = None) -> tuple[int, ...]:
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
    return "\n".join([*(changes or [NO_CHANGE]), *result])
