"""The pad's lines, warnings and table."""

from typing import Any

from scoring.games.heap_of_trouble.cards import write_stakes
from scoring.games.heap_of_trouble.state import OPENING_HAND, State
from scoring.pad import PadLine
from scoring.players import Players


def lines(state: State, seat: int) -> list[PadLine]:
    return [
        PadLine(
            each.since,
            f"{each.name}, {'satisfied' if each.satisfied else 'not satisfied'}",
            int(each.satisfied),
        )
        for each in sorted(state.held_by(seat), key=lambda each: each.since)
    ]


def warnings(players: Players, state: State) -> tuple[str, ...]:
    found = []
    for name, hand in zip(players, state.openings, strict=True):
        if any(state.openings) and len(hand or ()) < OPENING_HAND:
            found.append(f"{name}'s opening hand has {len(hand or ())} of its {OPENING_HAND} cards entered")
    unliked = (each for each in state.characters if each.unliked)
    return (
        *found,
        *(f"{each.name} has an item that the deck does not list among its likes" for each in unliked),
    )


def table(players: Players, state: State, named: bool) -> dict[str, Any]:
    turn, playing = state.turn, not state.finished
    order = turn.order if playing else None
    bids = {players[s]: list(write_stakes(turn.bid(s), named)) for s in turn.ready if turn.revealed}
    return {
        "turn": turn.number,
        "phase": state.phase,
        "leader": players[state.leader],
        "ready": [players[seat] for seat in turn.ready if playing],
        "bids": bids or None,
        "order": order and [players[seat] for seat in order],
        "to_pick": players[order[turn.chosen]] if order else None,
        "may_pass": playing and turn.may_pass,
        "middle": turn.middle,
        "characters": {
            name: {each.name: each.satisfied for each in state.held_by(seat)}
            for seat, name in enumerate(players)
        },
    }
