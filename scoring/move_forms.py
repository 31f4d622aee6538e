"""Changing one field of a move by answering a question, as the move's declaration allows."""

from collections.abc import Callable
from functools import partial

from scoring.actions import Answers
from scoring.items import ByName, Flag, Items, Misuse, One
from scoring.moves import Move
from scoring.notation import parse_items, write_items
from scoring.players import Players


def ways_to_change(move: Move, players: Players) -> dict[str, Callable[[Answers], Move]]:
    ways: dict[str, Callable[[Answers], Move]] = {}
    for name, spelling in move.spellings().items():
        if name != "tag":
            now = ", ".join(spelling.write(getattr(move, name), players)) or "no"
            ways[f"Change the {name.replace('_', ' ')}: {now}"] = partial(_change_field, move, name, players)
    if move.seat is not None and len(players) > 1:
        ways[f"Change the player: {players[move.seat]}"] = partial(_change_player, move, players)
    return ways


def _change_player(move: Move, players: Players, ask: Answers) -> Move:
    others = (seat for seat in players.seats if seat != move.seat)
    return move.replaced(seat=ask.seat("Who was it?", players, others))


def _change_field(move: Move, name: str, players: Players, ask: Answers) -> Move:
    spelling, value, text = move.spellings()[name], getattr(move, name), "What should it have been?"
    match spelling:
        case Flag(word):
            items: Items = () if value else (word,)
        case ByName(several=False):
            items = (players[ask.seat(text, players, players.seats)],)
        case One(_, choices) if choices:
            items = (ask.word(text, choices),)
        case _:
            items = parse_items(ask.words(text, write_items(spelling.write(value, players))), comments=False)
    try:
        if spelling.span(items) == len(items):
            return move.replaced(**{name: spelling.read(items, players)})
    except Misuse:
        pass
    raise move.misused()
