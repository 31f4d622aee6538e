"""The nine goods, and what a hand of them is worth."""

from collections.abc import Mapping

from scoring.pad import PadLine
from scoring.words import card_names, listed

COPIES = {
    "Bricks": 5,
    "Grain": 5,
    "Wood": 5,
    "Sheep": 7,
    "Fish": 7,
    "Piglets": 7,
    "Coffee": 7,
    "Herbs": 9,
    "Gold": 9,
}
GOODS = card_names(COPIES, also={"Fishes": "Fish"})
STOP_POINTS = 5

Hand = Mapping[str, int]


def is_majority(good: str, count: int) -> bool:
    return 2 * count > COPIES[good]


def goods_lines(number: int, hand: Hand, centre: str | None) -> list[PadLine]:
    lines = []
    for good, count in hand.items():
        if good == centre:
            lines.append(PadLine(number, f"{count} {good}, the centre's good", -count))
        elif count == COPIES[good]:
            lines.append(PadLine(number, f"{count} {good}, full set", 2 * count))
        elif is_majority(good, count):
            lines.append(PadLine(number, f"{count} {good}, majority of {COPIES[good]}", count))
    return lines


def stop_line(number: int, hand: Hand, centre: str, strict: bool) -> PadLine:
    if not hand:
        return PadLine(number, "STOP with no cards", 0)
    short = [f"{count} {good}" for good, count in hand.items() if not is_majority(good, count)]
    if short:
        return PadLine(number, f"false STOP: no majority with {listed(short)}", -STOP_POINTS)
    if strict and centre in hand:
        return PadLine(number, f"false STOP: holds {centre}, the centre's good", -STOP_POINTS)
    return PadLine(number, "STOP, all majorities", STOP_POINTS)
