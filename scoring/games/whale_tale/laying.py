"""Flukes, and the cards that are laid for them."""

from collections.abc import Sequence
from dataclasses import replace

from scoring.games.whale_tale import stock
from scoring.games.whale_tale.areas import less
from scoring.games.whale_tale.cards import Piece
from scoring.games.whale_tale.state import State
from scoring.players import Players
from scoring.refusal import Refusal


def play_fluke(state: State, again: bool, tag: str) -> State:
    """A tag that has been played before is a scavenged Fluke, whatever the line says."""
    again = again or tag in state.fluke_tags
    if again and not state.flukes:
        raise Refusal("no-fluke", "No Fluke has been played yet, so none can be scavenged")
    return replace(
        state,
        flukes=state.flukes + (not again),
        fluke_tags=state.fluke_tags | ({tag} - {""}),
        windows=state.windows + 1,
        scoring=True,
        fresh=(),
        done=frozenset(),
        breacher=None,
        # A drawn Fluke means that all earlier actions are over; a scavenged one may come between them.
        actions=tuple(action for action in state.actions if again and action.needs_target),
    )


def lay(players: Players, state: State, seat: int, pieces: Sequence[Piece]) -> State:
    for piece in pieces:
        if old := state.find(piece.tag):
            state = state.with_area(old[0], less(state.areas[old[0]], [old[1]]))
            state = replace(state, fresh=tuple(laid for laid in state.fresh if laid != old))
        if state.windows and not state.stopped:
            _check_colour(players, state, seat, piece)
            state = replace(state, fresh=(*state.fresh, (seat, piece)))
        state = stock.checked(state.with_area(seat, (*state.areas[seat], piece)))
    return state


def _check_colour(players: Players, state: State, seat: int, piece: Piece) -> None:
    for owner, earlier in state.fresh:
        if owner == seat and state.colours.differ(earlier.name, piece.name):
            raise Refusal(
                "one-colour",
                f"One colour for each Fluke: {piece.name} does not match {players[seat]}'s {earlier.name}",
            )


def finish_laying(state: State, seat: int) -> State:
    """The window closes when the last player is done."""
    if not state.windows:
        raise Refusal("out-of-phase", "No Fluke has been played yet")
    done = state.done | {seat}
    return replace(state, done=done, scoring=state.scoring and len(done) < len(state.areas))
