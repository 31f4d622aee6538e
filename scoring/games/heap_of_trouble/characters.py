"""The rules of characters: satisfying them, what abilities do to them, and the win."""

from dataclasses import replace

from scoring.games.heap_of_trouble.moves import Satisfy
from scoring.games.heap_of_trouble.picking import leave_middle
from scoring.games.heap_of_trouble.state import SATISFIED_TO_WIN, Character, State
from scoring.players import Players
from scoring.refusal import Refusal, quoted
from scoring.words import card_names


def satisfy(players: Players, state: State, move: Satisfy) -> State:
    character = find(players, state, move.country, move.seat)
    if character.satisfied:
        raise Refusal("satisfied", f"{character.name} is satisfied already")
    if user := next((each for each in state.characters if move.tag and each.item_tag == move.tag), None):
        raise Refusal("item-used", f"That item satisfies {user.name} already")
    happy = Character(character.name, move.seat, state.turn.number, True, move.unliked, move.tag)
    return _changed(state, character, happy)


def unsatisfy(players: Players, state: State, seat: int, name: str) -> State:
    character = find(players, state, name, seat)
    if not character.satisfied:
        raise Refusal("not-satisfied", f"{character.name} is not satisfied")
    return _changed(state, character, Character(character.name, seat, state.turn.number))


def give(players: Players, state: State, seat: int, name: str) -> State:
    if character := state.character(name):
        if character.seat == seat:
            raise Refusal("in-play", f"{character.name} belongs to {players[seat]} already")
        return _changed(state, character, replace(character, seat=seat, since=state.turn.number))
    waiting = _in_the_middle(state, name)
    new = Character(waiting or name, seat, state.turn.number)
    state = replace(state, characters=(*state.characters, new))
    return leave_middle(state, waiting) if waiting else state


def discard(players: Players, state: State, seat: int | None, name: str) -> State:
    if waiting := _in_the_middle(state, name):
        return leave_middle(state, waiting)
    character = find(players, state, name, seat)
    return replace(state, characters=tuple(each for each in state.characters if each != character))


def find(players: Players, state: State, name: str, seat: int | None = None) -> Character:
    """The character in play with this name, which must be the seat's if one is given."""
    if not state.characters:
        raise Refusal("unknown-card", f"Nobody has {quoted(name)}: no character is in play")
    character = state.character(name) or state.character(card_names(x.name for x in state.characters)[name])
    assert character is not None
    if seat is not None and seat != character.seat:
        raise Refusal(
            "not-yours", f"{character.name} belongs to {players[character.seat]}, not {players[seat]}"
        )
    return character


def _in_the_middle(state: State, name: str) -> str | None:
    country = state.turn.country(name)
    return country if country in state.turn.middle else None


def _changed(state: State, old: Character, new: Character) -> State:
    state = replace(state, characters=tuple(new if each == old else each for each in state.characters))
    satisfied = sum(character.satisfied for character in state.held_by(new.seat))
    return replace(state, finished=satisfied >= SATISFIED_TO_WIN)
