"""What a Steal or a Net could take, for showing before it is chosen."""

from collections.abc import Collection
from typing import NamedTuple

from scoring.games.whale_tale.areas import by_species, less, unsafe
from scoring.games.whale_tale.cards import Piece
from scoring.games.whale_tale.scorer import score_table
from scoring.games.whale_tale.state import State


class Loss(NamedTuple):
    seat: int
    cards: tuple[Piece, ...]  # none, if only the player's Bowhead feels it
    change: int


def net_losses(rules: Collection[str], state: State) -> dict[str, list[Loss]]:
    """For each species of which a Net would take a laid card, everyone who would notice."""
    exposed = [by_species(unsafe(area)) for area in state.areas]
    before = score_table(state.areas, state.colours.partners, rules).totals
    losses = {}
    for species in by_species(cards[0] for own in exposed for cards in own.values()):
        taken = [tuple(own.get(species, ())) for own in exposed]
        after = score_table(list(map(less, state.areas, taken)), state.colours.partners, rules).totals
        everyone = (Loss(seat, cards, after[seat] - before[seat]) for seat, cards in enumerate(taken))
        losses[species] = [loss for loss in everyone if loss.cards or loss.change]
    return losses


def stealable(state: State) -> list[tuple[int, str]]:
    """The seats and faces that the waiting Steal may take."""
    taker = state.waiting.seat if state.waiting else None
    found = ((seat, piece.face) for seat, area in enumerate(state.areas) for piece in unsafe(area))
    return [(seat, face) for seat, face in dict.fromkeys(found) if seat != taker]
