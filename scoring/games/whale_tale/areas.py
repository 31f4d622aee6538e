"""How the cards in a scoring area fall into sets. Steal and Net go by this, whatever the variants."""

from collections.abc import Iterable, Sequence

from scoring.games.whale_tale.cards import NON_WHALES, SPECIES, Piece

Area = tuple[Piece, ...]
SET = 3


def by_species(area: Iterable[Piece]) -> dict[str, list[Piece]]:
    found: dict[str, list[Piece]] = {}
    for piece in area:
        found.setdefault(piece.name, []).append(piece)
    return {species: found[species] for species in SPECIES if species in found}


def pair_up(tails: Sequence[Piece]) -> tuple[list[tuple[Piece, Piece]], list[Piece]]:
    """One species' whales, highest left with highest right, and the tails left over."""
    ranked = sorted(tails, key=lambda tail: -(tail.digit or 0))
    lefts, rights = [t for t in ranked if t.side == "L"], [t for t in ranked if t.side == "R"]
    whales = list(zip(lefts, rights, strict=False))
    return whales, lefts[len(whales) :] + rights[len(whales) :]


def unsafe(area: Iterable[Piece]) -> list[Piece]:
    """The cards that are in no set."""
    cards = []
    for species, pieces in by_species(area).items():
        if species in NON_WHALES:
            cards += pieces if len(pieces) < SET else pieces[SET:]
        else:
            cards += pair_up(pieces)[1]
    return cards


def less(area: Iterable[Piece], gone: Iterable[Piece]) -> Area:
    """Two typed cards can be equal, so each of `gone` takes out one."""
    kept = list(area)
    for piece in gone:
        kept.remove(piece)
    return tuple(kept)
