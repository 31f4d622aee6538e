"""The score in words: the pad's lines, its warnings, and the questions that it depends on."""

from collections.abc import Collection, Iterator

from scoring.games.whale_tale.areas import SET
from scoring.games.whale_tale.cards import BOWHEAD, DIGITS, NON_WHALES, PAIRED_WHALES, SIDES, Piece, several
from scoring.games.whale_tale.scorer import (
    LOOSE_TAILS,
    Group,
    Mirror,
    TableScore,
    mirror_of,
    score_area,
)
from scoring.games.whale_tale.state import State
from scoring.pad import PadLine
from scoring.players import Players
from scoring.words import listed

_ROUND = 1  # every card is scored anew as the table changes, so the pad has one round


def label(players: Players, group: Group, mirror: Mirror) -> str:
    count = len(group.cards)
    if group.kind == "herd":
        return several(count, group.species) + {SET: ", a set", SET + 1: ", a set and one more"}.get(
            count, ""
        )
    if group.kind == "loose":
        return f"{group.cards[0].face}, a loose tail"
    if lacking := [SIDES[t.side] for t in group.cards if t.name == BOWHEAD and t.side not in mirror]:
        return f"{group.species} 0: no {listed(lacking, 'or')} tail to copy"

    def source(tail: Piece) -> str:
        if tail.name != BOWHEAD:
            return tail.tail
        digit, seat = mirror[tail.side]
        copied = f"{players[seat]}'s {tail.side}{digit}"
        return f"Bowhead (as {copied})" if group.kind == "wild" else copied

    return f"{group.species} {group.points}: {' + '.join(map(source, group.cards))}"


def other_reading(rules: Collection[str], state: State, score: TableScore, seat: int) -> str:
    """What the rulebook's other reading of the Bowhead would change for this seat, if anything."""
    if all(piece.name != BOWHEAD for piece in state.areas[seat]):
        return ""
    mirror = mirror_of(state.areas, loose_only=LOOSE_TAILS not in rules)
    total = score_area(state.areas[seat], mirror, state.colours.partners, rules).total
    if total == score.areas[seat].total:
        return ""
    return f"the total would be {total} {'without' if LOOSE_TAILS in rules else 'with'} {LOOSE_TAILS}"


def lines(
    players: Players, rules: Collection[str], state: State, score: TableScore, seat: int
) -> list[PadLine]:
    area, found = score.areas[seat], []
    remark = other_reading(rules, state, score, seat)
    for group in area.groups:
        text = label(players, group, score.mirror)
        if remark and any(piece.name == BOWHEAD for piece in group.cards):
            text, remark = f"{text}; {remark}", ""
        found.append(PadLine(_ROUND, text, group.points))
    for herd in (name for name in NON_WHALES if name in area.doubled):
        whale = state.colours.partners.get(herd, "")
        both = f"double themselves and {whale}" if area.points_of(whale) else "count double"
        bonus = area.points_of(herd) + area.points_of(whale)
        found.append(PadLine(_ROUND, f"Monopoly: all {several(4, herd)} {both}", bonus))
    eaten = (meal for meal in state.meals if meal.victim == seat)
    return found + [PadLine(_ROUND, f"{m.species} eaten by {players[m.eater]}'s Orca", 0) for m in eaten]


def tie_break(reason: str) -> PadLine:
    return PadLine(_ROUND, f"tie-break: {reason}", 0)


def open_pairs(rules: Collection[str], state: State, score: TableScore) -> Iterator[str]:
    """Each non-whale whose unknown colour could change a total."""
    colours = state.colours
    for area, scored in zip(state.areas, score.areas, strict=True):
        laid = {piece.name for piece in area}
        for herd in sorted(scored.doubled.intersection(NON_WHALES) - colours.partners.keys()):
            whales = [whale for whale in PAIRED_WHALES if whale in laid and not colours.differ(whale, herd)]
            # Only a wild Bowhead can give points to a whale that has none yet.
            if any(map(scored.points_of, whales)) or any(
                score_area(area, score.mirror, colours.partners | {herd: whale}, rules).total > scored.total
                for whale in whales
            ):
                yield herd


def warnings(players: Players, rules: Collection[str], state: State, score: TableScore) -> tuple[str, ...]:
    high = (
        f"{name}'s {piece.face} has a digit above {DIGITS[piece.side][-1]}: look at the card again"
        for name, area in zip(players, state.areas, strict=True)
        for piece in area
        if piece.digit is not None and piece.digit not in DIGITS[piece.side]
    )
    unknown = (
        f"no whale is doubled with {herd}, as its colour pair is not known"
        for herd in open_pairs(rules, state, score)
    )
    return (*high, *unknown)
