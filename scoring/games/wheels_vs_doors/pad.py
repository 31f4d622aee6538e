"""The pad's warnings and table. Its lines are booked as cards move."""

from collections.abc import Sequence
from typing import Any

from scoring.games.wheels_vs_doors.state import State, Team
from scoring.players import Players


def warnings(players: Players, teams: Sequence[Team]) -> tuple[str, ...]:
    found = []
    for name, team in zip(players, teams, strict=True):
        if not team.counted:
            found.append(f"{name}'s three opening cards are not entered, so the pad leaves them out")
        if team.doubt:
            found.append(f"{name} {team.doubt}")
    return tuple(found)


def table(players: Players, state: State) -> dict[str, Any]:
    seats = list(enumerate(players))
    teams = zip(players, state.teams, strict=True)
    return {
        "question": state.question,
        "dealer": players[state.dealer],
        "order": [players[seat] for seat in state.order],
        "cap": state.cap,
        "target": state.target,
        "holdings": {name: dict(vars(state.hand(seat))) for seat, name in seats},
        "bets": {name: {"chips": team.chips, "side": team.side} for name, team in teams if team.chips},
        "answer": state.answer,
        "due": {
            name: state.owed(seat) if state.right(seat) else -state.owed(seat)
            for seat, name in seats
            if state.owed(seat)
        },
    }
