"""The scoring areas, as large as the room allows: cards, strips under the tiles, or a line a player."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rich.text import Text

from companion.dashboard.drawing import Rows, beside, cell, clickable, flow, shares
from companion.dashboard.panels.whale_tale.paint import paint
from companion.dashboard.seats import SEATS
from scoring.games.whale_tale.areas import SET, unsafe
from scoring.games.whale_tale.cards import BLOCK, BOWHEAD, NON_WHALES, ORCA, Piece
from scoring.games.whale_tale.scorer import Group, Mirror, TableScore
from scoring.games.whale_tale.state import State

SAFE = "✓"
_CARD_WIDTH, _STRIP_WIDTH, _WIDEST_STRIP, _NAME_WIDTH = 10, 14, 24, 9


class Look(NamedTuple):
    """One group of cards, in the pieces from which each layout builds it."""

    name: str
    number: str
    detail: str
    points: str  # none for a loose tail, or for a card in the hand
    style: str
    pick: tuple[str, int, str]

    @property
    def short_name(self) -> str:
        return " ".join(filter(None, [self.number, self.name, "" if self.points else self.detail]))


def looks_of(state: State, score: TableScore, seat: int, dark: bool) -> list[Look]:
    area, partners = score.areas[seat], state.colours.partners
    at_risk = Counter(unsafe(state.areas[seat]))

    def colour_order(group: Group) -> tuple[str, bool]:
        herd = group.species in NON_WHALES
        return partners.get(group.species, f"~{group.species}") if herd else group.species, herd

    looks = []
    for group in sorted(area.groups, key=colour_order):
        size, herd = len(group.cards), group.kind == "herd"
        safe = size >= SET if herd else group.kind != "wild" or not any(at_risk[card] for card in group.cards)
        points = f"{group.points}{'×2' * (group.species in area.doubled)}{SAFE * safe}"
        looks.append(
            Look(
                f"{group.species}{'*' * (group.kind == 'wild')}",
                (f"{SET}+1" if size > SET else str(size)) if herd else "",
                " ".join("▮" * size)
                if herd
                else " ".join(_tail(card, score.mirror, size) for card in group.cards),
                "" if group.kind == "loose" else points,
                paint(state.colours, group.species, dark),
                ("cards", seat, group.cards[0].face if size == 1 else group.species),
            )
        )
    held = ((card, state.holding(seat, card)) for card in (ORCA, BLOCK))
    return looks + [Look(card, str(n), "in hand", "", "reverse", ("area", seat, "")) for card, n in held if n]


def _tail(card: Piece, mirror: Mirror, size: int) -> str:
    """A Bowhead's tail wears the symbol of the seat that it copies."""
    if card.name != BOWHEAD or size == 1:
        return card.tail
    copied = mirror.get(card.side)
    return f"{SEATS[copied.seat].symbol}{card.side}{copied.digit}" if copied else f"{card.side}?"


def area_rows(
    areas: Sequence[Sequence[Look]], badge: Callable[[int, int], Text], width: int, height: int
) -> Rows:
    """Columns stand under their players' tiles, and so need no names."""
    widths = shares(width, len(areas))
    for least, column in ((_CARD_WIDTH, _cards), (_STRIP_WIDTH, _strips)):
        if widths[-1] >= least and _height(areas, widths[-1], least) <= height:
            return beside([column(own, each) for own, each in zip(areas, widths, strict=True)], widths)
    rows = []
    for seat, own in enumerate(areas):
        name = clickable(badge(seat, _NAME_WIDTH), ("area", seat, ""))
        room = width - _NAME_WIDTH - 1
        rows += beside([[name], flow(map(_chip, own), room)], [_NAME_WIDTH, room])
    return rows


def _across(width: int, least: int) -> int:
    return (width + 1) // (least + 1)


def _height(areas: Sequence[Sequence[Look]], width: int, least: int) -> int:
    lines = -(-max(map(len, areas)) // _across(width, least))
    return 4 * lines - 1 if least == _CARD_WIDTH else lines


def _cards(looks: Sequence[Look], width: int) -> Rows:
    rows: Rows = []
    across = _across(width, _CARD_WIDTH)
    for start in range(0, len(looks), across):
        cards = [
            [
                clickable(cell(text, _CARD_WIDTH, "center", f"{weight} {look.style}"), look.pick)
                for text, weight in ((look.name, "bold"), (look.detail, ""), (look.points, "bold"))
            ]
            for look in looks[start : start + across]
        ]
        rows += [
            *(cell(Text(" ").join(parts), width, "center") for parts in zip(*cards, strict=True)),
            Text(),
        ]
    return rows[:-1]


def _strips(looks: Sequence[Look], width: int) -> Rows:
    each = min(_WIDEST_STRIP, shares(width, _across(width, _STRIP_WIDTH))[-1])
    strips = []
    for look in looks:
        name = look.short_name
        if look.points and not look.number and len(f"{name} {look.detail} {look.points}") <= each:
            name = f"{name} {look.detail}"
        strip = cell(name, each - len(look.points) - bool(look.points)).append(
            f" {look.points}".rstrip(), "bold"
        )
        strips.append(clickable(Text.assemble(strip, style=look.style), look.pick))
    return flow(strips, width)


def _chip(look: Look) -> Text:
    points = f" {look.points}" if look.points else ""
    return clickable(Text.assemble(f"▏{look.short_name}", (points, "bold"), style=look.style), look.pick)
