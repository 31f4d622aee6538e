"""The scoring areas, as large as the room allows: cards, strips under the tiles, or a line a player."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.text import Text

from companion.dashboard import big_text
from companion.dashboard.drawing import Rows, beside, cell, clickable, flow, shares
from companion.dashboard.panels.whale_tale.paint import paint
from companion.dashboard.seats import SEATS
from scoring.games.whale_tale.areas import SET, unsafe
from scoring.games.whale_tale.cards import BLOCK, BOWHEAD, NON_WHALES, ORCA, Piece
from scoring.games.whale_tale.scorer import Group, Mirror, TableScore
from scoring.games.whale_tale.state import State

SAFE = "✓"
_LARGE_WIDTH, _CARD_WIDTH, _STRIP_WIDTH, _WIDEST_STRIP, _NAME_WIDTH = 12, 10, 14, 24, 9


class Look(NamedTuple):
    """One group of cards, in the parts from which each layout builds it."""

    name: str
    number: str
    detail: str
    value: str  # none for a loose tail, or for a card in the hand
    marks: str
    style: str
    pick: tuple[str, int, str]

    @property
    def points(self) -> str:
        return self.value + self.marks

    @property
    def short_name(self) -> str:
        return " ".join(filter(None, [self.number, self.name, "" if self.value else self.detail]))


def looks_of(state: State, score: TableScore, seat: int, dark: bool) -> list[Look]:
    area, partners = score.areas[seat], state.colours.partners
    at_risk = set(unsafe(state.areas[seat]))

    def colour_order(group: Group) -> tuple[str, bool]:
        herd = group.species in NON_WHALES
        return partners.get(group.species, f"~{group.species}") if herd else group.species, herd

    def look(group: Group) -> Look:
        name, size, style = group.species, len(group.cards), paint(state.colours, group.species, dark)
        if group.kind == "loose":
            return Look(name, "", group.cards[0].tail, "", "", style, ("cards", seat, group.cards[0].face))
        if group.kind == "herd":
            safe = size >= SET
            number, detail = (f"{SET}+1", "▮ ▮ ▮ +▮") if size > SET else (str(size), " ".join("▮" * size))
        else:
            safe = group.kind != "wild" or at_risk.isdisjoint(group.cards)
            number, detail = "", " ".join(_tail(card, score.mirror) for card in group.cards)
        marks = "×2" * (name in area.doubled) + SAFE * safe
        title = name + "*" * (group.kind == "wild")
        return Look(title, number, detail, str(group.points), marks, style, ("cards", seat, name))

    held = [(card, state.holding(seat, card)) for card in (ORCA, BLOCK)]
    in_hand = [Look(card, str(n), "held", "", "", "reverse", ("area", seat, "")) for card, n in held if n]
    return [*map(look, sorted(area.groups, key=colour_order)), *in_hand]


def _tail(card: Piece, mirror: Mirror) -> str:
    """A Bowhead's tail wears the symbol of the seat that it copies."""
    if card.name != BOWHEAD:
        return card.tail
    copied = mirror.get(card.side)
    return f"{SEATS[copied.seat].symbol}{card.side}{copied.digit}" if copied else f"{card.side}?"


def area_rows(
    areas: Sequence[Sequence[Look]], badge: Callable[[int, int], Text], width: int, height: int
) -> Rows:
    """Columns stand under their players' tiles, and so need no names."""
    widths = shares(width, len(areas))
    # Each layout's least width, the rows of one line of it, and the rows between two lines.
    for least, tall, gap, column in (
        (_LARGE_WIDTH, 5, 1, partial(_cards, large=True)),
        (_CARD_WIDTH, 3, 1, partial(_cards, large=False)),
        (_STRIP_WIDTH, 1, 0, _strips),
    ):
        across = _across(widths[-1], least)
        if across and math.ceil(max(map(len, areas)) / across) * (tall + gap) - gap <= height:
            return beside([column(own, each) for own, each in zip(areas, widths, strict=True)], widths, "│")
    rows = []
    for seat, own in enumerate(areas):
        name = clickable(badge(seat, _NAME_WIDTH), ("area", seat, ""))
        room = width - _NAME_WIDTH - 1
        rows += beside([[name], flow(map(_chip, own), room)], [_NAME_WIDTH, room])
    return rows


def _across(width: int, least: int) -> int:
    return (width + 1) // (least + 1)


def _card(look: Look, large: bool) -> Rows:
    name = f"{look.number} {look.name}" if look.number and not look.value else look.name
    lines = [name, look.detail, look.points]
    if large:
        digits = big_text.big(look.value, _LARGE_WIDTH, 1) if look.value else None
        lines = [
            name,
            *(digits or ["", look.detail, ""]),
            f"{look.detail} {look.marks}".rstrip() if digits else "",
        ]
    width = _LARGE_WIDTH if large else _CARD_WIDTH
    return [clickable(cell(line, width, "center", f"bold {look.style}"), look.pick) for line in lines]


def _cards(looks: Sequence[Look], width: int, large: bool) -> Rows:
    rows: Rows = []
    across = _across(width, _LARGE_WIDTH if large else _CARD_WIDTH)
    for start in range(0, len(looks), across):
        cards = [_card(look, large) for look in looks[start : start + across]]
        rows += [cell(Text(" ").join(parts), width, "center") for parts in zip(*cards, strict=True)]
        rows.append(Text())
    return rows[:-1]


def _strips(looks: Sequence[Look], width: int) -> Rows:
    each = min(_WIDEST_STRIP, shares(width, _across(width, _STRIP_WIDTH))[-1])
    strips = []
    for look in looks:
        detailed = f"{look.name} {look.detail}" if not look.number else look.short_name
        names = (detailed, look.short_name, look.short_name.replace(f"{SET}+1", str(SET + 1)))
        name = next((name for name in names if len(f"{name} {look.points}".rstrip()) <= each), look.name)
        strip = cell(name, each - len(look.points) - bool(look.points)).append(
            f" {look.points}".rstrip(), "bold"
        )
        strips.append(clickable(Text.assemble(strip, style=look.style), look.pick))
    return flow(strips, width)


def _chip(look: Look) -> Text:
    points = f" {look.points}" if look.points else ""
    return clickable(Text.assemble(f"▏{look.short_name}", (points, "bold"), style=look.style), look.pick)
