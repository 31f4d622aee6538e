"""What each scoring area is worth, under any mix of variants."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, product
from typing import Literal, NamedTuple

from scoring.games.whale_tale.areas import Area, by_species, less, pair_up
from scoring.games.whale_tale.cards import BOWHEAD, NON_WHALES, Piece

LOOSE_TAILS, KINGMAKER, WILD_BOWHEAD, MONOPOLY = "loose-tails", "kingmaker", "wild-bowhead", "monopoly"
_HERD_POINTS = (0, 5, 10, 25, 30)


class Copied(NamedTuple):
    """The tail that a Bowhead takes for one side."""

    digit: int
    seat: int


Mirror = Mapping[str, Copied]  # by side; a side with nothing to copy is absent
WildPairs = tuple[tuple[Piece, Piece], ...]  # each a Bowhead half, and the tail that it joins


class Group(NamedTuple):
    """Cards that score together. `points` is before any doubling."""

    species: str
    kind: Literal["herd", "whale", "bowhead", "wild", "loose"]
    cards: tuple[Piece, ...]
    points: int


class _Choice(NamedTuple):
    """One way to use the Bowhead: what it adds to the total, and the new points of each species."""

    gain: int
    changed: dict[str, int]
    wild: WildPairs


@dataclass(frozen=True)
class AreaScore:
    groups: tuple[Group, ...]
    doubled: frozenset[str]

    @property
    def total(self) -> int:
        return sum(group.points * (1 + (group.species in self.doubled)) for group in self.groups)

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
    def totals(self) -> tuple[int, ...]:
        return tuple(area.total for area in self.areas)


def score_table(areas: Sequence[Area], partners: Mapping[str, str], rules: Collection[str]) -> TableScore:
    mirror = mirror_of(areas, LOOSE_TAILS in rules)
    return TableScore(tuple(score_area(area, mirror, partners, rules) for area in areas), mirror)


def mirror_of(areas: Sequence[Area], loose_only: bool) -> Mirror:
    mirror: dict[str, Copied] = {}
    for seat, area in enumerate(areas):
        tails = [piece for piece in area if piece.digit is not None]
        if loose_only:
            tails = [tail for own in by_species(tails).values() for tail in pair_up(own)[1]]
        for _, side, digit, _ in tails:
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
