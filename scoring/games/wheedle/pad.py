"""What a hand is worth, and what a round leaves unaccounted for."""

from scoring.games.wheedle.cards import COPIES, Counts
from scoring.games.wheedle.state import State
from scoring.pad import PadLine
from scoring.words import listed

STOP_POINTS = 5


def is_majority(good: str, count: int) -> bool:
    return 2 * count > COPIES[good]


def goods_lines(number: int, hand: Counts, centre: str | None) -> list[PadLine]:
    lines = []
    for good, count in hand.items():
        if good == centre:
            lines.append(PadLine(number, f"{count} {good}, the centre's good", -count))
        elif count == COPIES[good]:
            lines.append(PadLine(number, f"{count} {good}, full set", 2 * count))
        elif is_majority(good, count):
            lines.append(PadLine(number, f"{count} {good}, majority of {COPIES[good]}", count))
    return lines


def stop_line(number: int, hand: Counts, centre: str | None, strict: bool) -> PadLine:
    if not hand:
        return PadLine(number, "STOP with no cards", 0)
    short = [f"{count} {good}" for good, count in hand.items() if not is_majority(good, count)]
    if short:
        return PadLine(number, f"false STOP: no majority with {listed(short)}", -STOP_POINTS)
    if strict and centre in hand:
        return PadLine(number, f"false STOP: holds {centre}, the centre's good", -STOP_POINTS)
    return PadLine(number, "STOP, all majorities", STOP_POINTS)


def round_warnings(state: State) -> tuple[str, ...]:
    if state.figures:  # the cards behind a figure are not entered
        return ()
    missing = dict(state.missing())
    warnings = []
    if state.centre in missing:
        warnings.append(
            f"round {state.round}: {missing.pop(state.centre)} {state.centre} not accounted for, "
            "and each card of the centre's good costs its holder a point"
        )
    if missing:
        goods = listed(f"{count} {good}" for good, count in missing.items())
        warnings.append(f"round {state.round}: {goods} not accounted for")
    return tuple(warnings)
