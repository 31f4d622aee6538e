"""What each scoring area is worth, under any mix of variants."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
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


class Group(NamedTuple):
    """Cards that score together. `points` is before any doubling."""

    species: str
    kind: Literal["herd", "whale", "bowhead", "wild", "loose"]
    cards: tuple[Piece, ...]
    points: int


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
    if WILD_BOWHEAD in rules and BOWHEAD in held:
        held = _with_best_wild_pairs(held, mirror, doubled)
    return AreaScore(tuple(g for name, own in held.items() for g in _groups(name, own, mirror)), doubled)


def _whale_points(left: Piece, right: Piece, mirror: Mirror) -> int:
    points = 0
    for tail, weight in ((left, 10), (right, 1)):
        if tail.digit is None and tail.side not in mirror:
            return 0
        points += weight * (mirror[tail.side].digit if tail.digit is None else tail.digit)
    return points


def _groups(species: str, pieces: Sequence[Piece], mirror: Mirror) -> list[Group]:
    """Among another species' cards, a Bowhead half stands right before the tail that it joins."""
    if species in NON_WHALES:
        return [Group(species, "herd", tuple(pieces), _HERD_POINTS[len(pieces)])]
    groups = []
    while pieces and pieces[0].name != species:
        left, right = sorted(pieces[:2], key=lambda tail: tail.side)
        groups.append(Group(species, "wild", (left, right), _whale_points(left, right, mirror)))
        pieces = pieces[2:]
    whales, loose = pair_up(pieces)
    kind: Literal["bowhead", "whale"] = "bowhead" if species == BOWHEAD else "whale"
    groups += [Group(species, kind, whale, _whale_points(*whale, mirror)) for whale in whales]
    return groups + [Group(species, "loose", (tail,), 0) for tail in loose]


def _with_best_wild_pairs(
    held: dict[str, list[Piece]], mirror: Mirror, doubled: frozenset[str]
) -> dict[str, list[Piece]]:
    """Tries each half with every opposite tail, and rescores only the species that a choice touches."""
    halves = held[BOWHEAD]
    tails = [piece for own in held.values() for piece in own if piece.digit is not None]
    plain = {name: sum(g.points for g in _groups(name, own, mirror)) for name, own in held.items()}
    redone: dict[tuple[tuple[Piece, Piece], ...], int] = {}

    def joined(species: str, pairs: Sequence[tuple[Piece, Piece]]) -> list[Piece]:
        return [*(card for pair in pairs for card in pair), *less(held[species], (tail for _, tail in pairs))]

    def split(choice: Sequence[Piece | None]) -> dict[str, tuple[tuple[Piece, Piece], ...]]:
        pairs: dict[str, tuple[tuple[Piece, Piece], ...]] = {}
        for half, tail in zip(halves, choice, strict=True):
            if tail:
                pairs[tail.name] = (*pairs.get(tail.name, ()), (half, tail))
        return pairs

    def worth(choice: Sequence[Piece | None]) -> tuple[int, int]:
        points = plain.copy()
        for species, pairs in split(choice).items():
            if pairs not in redone:
                redone[pairs] = sum(g.points for g in _groups(species, joined(species, pairs), mirror))
            points[species], points[BOWHEAD] = redone[pairs], 0
        return sum(points.values()) + sum(points.get(name, 0) for name in doubled), max(points.values())

    # None comes first, so that a half stays where it is unless moving it gains something.
    best = max(product(*([None, *(t for t in tails if t.side != half.side)] for half in halves)), key=worth)
    unused = [half for half, tail in zip(halves, best, strict=True) if tail is None]
    return (
        held | {species: joined(species, pairs) for species, pairs in split(best).items()} | {BOWHEAD: unused}
    )
