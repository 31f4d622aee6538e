"""What each scoring area is worth under any mix of variants, and the same in words."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import Literal

from scoring.games.whale_tale.cards import (
    BOWHEAD,
    DIGITS,
    NON_WHALES,
    ORCA,
    PAIRED_WHALES,
    SET,
    SIDES,
    Area,
    Piece,
    by_species,
    less,
    pair_up,
    several,
    unsafe,
)
from scoring.games.whale_tale.state import State
from scoring.moves import STARTING_SCORE
from scoring.pad import TIE_BREAK, PadLine, best_seats
from scoring.players import Players
from scoring.text import listed

LOOSE_TAILS, KINGMAKER, WILD_BOWHEAD, MONOPOLY = "loose-tails", "kingmaker", "wild-bowhead", "monopoly"
_HERD_POINTS = (0, 5, 10, 25, 30)


@dataclass(frozen=True)
class Copied:
    """The tail that a Bowhead takes for one side."""

    digit: int
    seat: int


Mirror = Mapping[str, Copied]  # by side; a side with nothing to copy is absent
WildPairs = tuple[tuple[Piece, Piece], ...]  # each a Bowhead half, and the tail that it joins


@dataclass(frozen=True)
class Group:
    """Cards that score together. `points` is before any doubling."""

    species: str
    kind: Literal["herd", "whale", "bowhead", "wild", "loose"]
    cards: tuple[Piece, ...]
    points: int


@dataclass(frozen=True)
class _Choice:
    """One way to use the Bowhead: what it adds to the total, and the new points of each species."""

    gain: int
    changed: dict[str, int]
    wild: WildPairs


@dataclass(frozen=True)
class AreaScore:
    groups: tuple[Group, ...]
    doubled: frozenset[str]
    figures: float = 0

    @property
    def total(self) -> float:
        return self.figures + sum(
            group.points * (1 + (group.species in self.doubled)) for group in self.groups
        )

    def points_of(self, species: str) -> int:
        return sum(group.points for group in self.groups if group.species == species)

    @property
    def best_species(self) -> int:
        return max((self.points_of(group.species) for group in self.groups), default=0)

    @property
    def bowhead_points(self) -> int:
        return sum(group.points for group in self.groups if group.kind in ("bowhead", "wild"))


@dataclass(frozen=True)
class TableScore:
    areas: tuple[AreaScore, ...]
    mirror: Mirror

    @property
    def totals(self) -> tuple[float, ...]:
        return tuple(area.total for area in self.areas)


def score_table(areas: Sequence[Area], partners: Mapping[str, str], rules: Collection[str]) -> TableScore:
    mirror = mirror_of(areas, LOOSE_TAILS in rules)
    return TableScore(tuple(score_area(area, mirror, partners, rules) for area in areas), mirror)


def score_of(rules: Collection[str], state: State) -> TableScore:
    score = score_table(state.areas, state.colours.partners, rules)
    figures = (
        sum(each.points for each in (*state.starts, *state.figures) if each.seat == seat)
        for seat in range(len(state.areas))
    )
    return replace(
        score, areas=tuple(replace(area, figures=own) for area, own in zip(score.areas, figures, strict=True))
    )


def at_risk(rules: Collection[str], state: State) -> list[list[Piece]]:
    """Each seat's cards that a Steal or a Net can take: in no set, nor completed by a wild Bowhead."""
    risks = [unsafe(area) for area in state.areas]
    if WILD_BOWHEAD not in rules:
        return risks
    for seat, area in enumerate(score_of(rules, state).areas):
        loose = Counter(
            card for group in area.groups if group.kind in ("loose", "herd") for card in group.cards
        )
        risks[seat] = list((Counter(risks[seat]) & loose).elements())
    return risks


def mirror_of(areas: Sequence[Area], loose_only: bool) -> Mirror:
    mirror: dict[str, Copied] = {}
    for seat, area in enumerate(areas):
        tails = [piece for piece in area if piece.digit is not None]
        if loose_only:
            tails = [tail for own in by_species(tails).values() for tail in pair_up(own)[1]]
        for side, digit in ((tail.side, tail.digit) for tail in tails):
            if digit is not None and (side not in mirror or digit > mirror[side].digit):
                mirror[side] = Copied(digit, seat)
    return mirror


def score_area(area: Area, mirror: Mirror, partners: Mapping[str, str], rules: Collection[str]) -> AreaScore:
    held = by_species(area)
    full = [name for name in NON_WHALES if len(held.get(name, ())) == 4] if MONOPOLY in rules else []
    doubled = frozenset([*full, *(partners[name] for name in full if name in partners)])
    wild = _best_wild_pairs(held, mirror, doubled) if WILD_BOWHEAD in rules and BOWHEAD in held else ()
    groups = (group for species, own in held.items() for group in _groups(species, own, wild, mirror))
    return AreaScore(tuple(groups), doubled)


def _whale_points(left: Piece, right: Piece, mirror: Mirror) -> int:
    points = 0
    for tail, weight in ((left, 10), (right, 1)):
        if tail.digit is None and tail.side not in mirror:
            return 0
        points += weight * (mirror[tail.side].digit if tail.digit is None else tail.digit)
    return points


def _groups(species: str, pieces: Sequence[Piece], wild: WildPairs, mirror: Mirror) -> list[Group]:
    if species in NON_WHALES:
        return [Group(species, "herd", tuple(pieces), _HERD_POINTS[len(pieces)])]
    groups = []
    for half, tail in wild:
        if tail.name == species:
            whale = (half, tail) if half.side == "L" else (tail, half)
            groups.append(Group(species, "wild", whale, _whale_points(*whale, mirror)))
    whales, loose = pair_up(less(pieces, (card for pair in wild for card in pair if card.name == species)))
    kind: Literal["bowhead", "whale"] = "bowhead" if species == BOWHEAD else "whale"
    groups += [Group(species, kind, whale, _whale_points(*whale, mirror)) for whale in whales]
    return groups + [Group(species, "loose", (tail,), 0) for tail in loose]


def _best_wild_pairs(held: Mapping[str, list[Piece]], mirror: Mirror, doubled: frozenset[str]) -> WildPairs:
    """Tries every choice. Halves that join different species gain apart, so few choices need scoring."""
    plain = {name: sum(g.points for g in _groups(name, own, (), mirror)) for name, own in held.items()}
    whole_bowhead = plain.pop(BOWHEAD)
    ranked = sorted((tail for own in held.values() for tail in own if tail.digit is not None), key=_digit)
    tails = by_species(reversed(ranked))
    options = [[(half, tail) for tail in ranked if tail.side != half.side] for half in held[BOWHEAD]]

    def joining(*wild: tuple[Piece, Piece]) -> _Choice:
        """For pairs that are all of one species."""
        name, points = wild[0][1].name, 0
        rest = tails[name].copy()
        for half, tail in wild:
            rest.remove(tail)
            points += _whale_points(*((half, tail) if half.side == "L" else (tail, half)), mirror)
        lefts, rights = ([_digit(tail) for tail in rest if tail.side == side] for side in "LR")
        points += 10 * sum(lefts[: len(rights)]) + sum(rights[: len(lefts)])
        return _Choice((points - plain[name]) * (1 + (name in doubled)), {name: points}, wild)

    # No wild pair comes first, and then one, so that a half moves only if that gains something.
    singles = [[joining(pair) for pair in pairs] for pairs in options]
    choices = [_Choice(whole_bowhead, {BOWHEAD: whole_bowhead}, ()), *chain(*singles)]
    for one, other in product(*singles) if len(singles) == 2 else ():
        if one.changed.keys() == other.changed.keys():
            choices.append(joining(*one.wild, *other.wild))
        else:
            choices.append(_Choice(one.gain + other.gain, one.changed | other.changed, one.wild + other.wild))
    most = max(choice.gain for choice in choices)
    level = (choice for choice in choices if choice.gain == most)
    return max(level, key=lambda choice: max((plain | choice.changed).values())).wild


def _digit(tail: Piece) -> int:
    return tail.digit or 0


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
        original = mirror[tail.side]
        copied = f"{players[original.seat]}'s {tail.side}{original.digit}"
        return f"Bowhead (as {copied})" if group.kind == "wild" else copied

    return f"{group.species} {group.points}: {' + '.join(map(source, group.cards))}"


def other_total(rules: Collection[str], state: State, score: TableScore, seat: int) -> float | None:
    """By the rulebook's other reading of the Bowhead, if that differs for this seat."""
    if all(piece.name != BOWHEAD for piece in state.areas[seat]):
        return None
    mirror = mirror_of(state.areas, loose_only=LOOSE_TAILS not in rules)
    total = (
        score_area(state.areas[seat], mirror, state.colours.partners, rules).total + score.areas[seat].figures
    )
    return None if total == score.areas[seat].total else total


def lines(
    players: Players, rules: Collection[str], state: State, score: TableScore, seat: int
) -> list[PadLine]:
    area, found = score.areas[seat], []
    other, switch = other_total(rules, state, score, seat), "without" if LOOSE_TAILS in rules else "with"
    remark = "" if other is None else f"the total would be {other} {switch} {LOOSE_TAILS}"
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
    found += [PadLine(_ROUND, STARTING_SCORE, start.points) for start in state.starts if start.seat == seat]
    found += [figure.line(_ROUND, bool(state.areas[seat])) for figure in state.figures if figure.seat == seat]
    eaten = (meal for meal in state.meals if meal.victim == seat)
    return found + [PadLine(_ROUND, f"{m.species} eaten by {players[m.eater]}'s Orca", 0) for m in eaten]


def tie_break(reason: str) -> PadLine:
    return PadLine(_ROUND, f"{TIE_BREAK}: {reason}", 0)


def open_pairs(rules: Collection[str], state: State, score: TableScore) -> Iterator[str]:
    """Each non-whale whose unknown colour could change a total."""
    colours = state.colours
    for area, scored in zip(state.areas, score.areas, strict=True):
        laid = {piece.name for piece in area}
        for herd in sorted(scored.doubled.intersection(NON_WHALES) - colours.partners.keys()):
            whales = [whale for whale in PAIRED_WHALES if whale in laid and not colours.differ(whale, herd)]
            # Only a wild Bowhead can give points to a whale that has none yet.
            if any(map(scored.points_of, whales)) or any(
                score_area(area, score.mirror, colours.partners | {herd: whale}, rules).total
                > scored.total - scored.figures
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
    clashes = [
        f"{players[seat]} laid {whale} with {other}, against an earlier lay"
        for seat, whale, other in filter(None, [state.clash])
    ]
    return (*high, *unknown, *clashes, *state.doubts)


def winners(players: Players, state: State, score: TableScore) -> tuple[tuple[int, ...], str]:
    """The winning seats, and what broke the tie if there was one."""
    level = best_seats(score.totals, players.present)
    holders = best_seats([state.holding(seat, ORCA) > 0 for seat in range(len(state.areas))], level)
    best = best_seats([area.best_species for area in score.areas], holders)
    reasons = ["holds an Orca"] if holders != level else []
    if best != holders:
        reasons.append(f"has the highest single species, at {score.areas[best[0]].best_species}")
    return best, " and ".join(reasons)
