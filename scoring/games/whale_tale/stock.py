"""What is left in the box, and the check that the table never shows more than the rest."""

from collections import Counter
from dataclasses import replace

from scoring.games.whale_tale.cards import COPIES, FLUKE, SIDES, several
from scoring.games.whale_tale.moves import Boxed, Without
from scoring.games.whale_tale.state import State
from scoring.refusal import Refusal


def in_play(state: State, name: str) -> None:
    if not state.stock(name):
        raise Refusal("left-out", f"This match is played without {name} cards")


def checked(state: State) -> State:
    pieces = [piece for area in state.areas for piece in area]
    seen = Counter([*(piece.name for piece in pieces), *(kept.card for kept in state.kept)])
    for name, count in (seen + Counter({FLUKE: state.flukes})).items():
        in_play(state, name)
        if count > state.stock(name):
            raise Refusal(
                "too-many", f"That would make {several(count, name)}; this game has {state.stock(name)}"
            )
    for (name, side), count in Counter((piece.name, piece.side) for piece in pieces if piece.side).items():
        if count > COPIES[name] // 2:
            tails = f"{count} {SIDES[side]} {name} tails"
            raise Refusal("too-many", f"That would make {tails}; this game has {COPIES[name] // 2}")
    return state


def rebox(state: State, move: Boxed) -> State:
    boxed = Counter(dict(state.boxed))
    for name, count in move.cards:
        if isinstance(move, Without):
            boxed[name] = COPIES[name] if count is None else boxed[name] + count
        else:
            boxed[name] = 0 if count is None else max(0, boxed[name] - count)
        if boxed[name] > COPIES[name]:
            raise Refusal("too-many", f"The game has no more than {several(COPIES[name], name)} to leave out")
    if boxed[FLUKE] == COPIES[FLUKE]:
        raise Refusal("no-fluke", "At least one Fluke must stay in the deck")
    try:
        return checked(replace(state, boxed=tuple((name, boxed[name]) for name in COPIES if boxed[name])))
    except Refusal:
        raise Refusal("in-play", "Cards that have been played cannot be left in the box") from None
