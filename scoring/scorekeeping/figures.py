"""Points that people work out themselves and write down: one figure for each seat and round."""

from collections.abc import Iterable, Mapping

from scoring.arithmetic import as_points, evaluate
from scoring.moves import Move
from scoring.pad import PadLine, added, rounded
from scoring.scorekeeping.moves import NOTHING, Points, Rewrite
from scoring.views.blocks import LedgerCell, Link

Figures = Mapping[int, PadLine]  # of one round, by seat

_LABEL_LENGTH = 60


def written(figures: Figures, number: int, move: Points | Rewrite) -> Figures:
    others = {seat: line for seat, line in figures.items() if seat != move.seat}
    if move.working == NOTHING:
        return others
    line = figures.get(move.seat) if isinstance(move, Points) else None
    return {**others, move.seat: _add(line, number, move.working)}


def _add(line: PadLine | None, number: int, working: str) -> PadLine:
    """When the working grows too long, its earlier part becomes a sum."""
    if line is None:
        return PadLine(number, working, evaluate(working))
    earlier = line.label if len(line.label) <= _LABEL_LENGTH else str(line.points)
    sign = "" if working[0] in "+-−" else "+"
    return PadLine(number, f"{earlier} {sign}{working}", as_points(line.points + evaluate(working)))


def summed(earned: Mapping[int, float], figures: Figures, sign: int = 1) -> dict[int, float]:
    changed = {seat: rounded(earned.get(seat, 0) + sign * line.points) for seat, line in figures.items()}
    return {**earned, **changed}


def figure_cell(figures: Figures, seats: Iterable[int], link: Link | None) -> LedgerCell:
    """The seats' figures as one number, with its working if that says more."""
    lines = [figures[seat] for seat in seats if seat in figures]
    if not lines:
        return LedgerCell("", link=link)
    return LedgerCell(
        str(added(lines)), "" if len(lines) == 1 and lines[0].is_bare else working_of(lines), link
    )


def working_of(lines: Iterable[PadLine]) -> str:
    return " + ".join(line.label for line in lines)


def rewriting(figures: Figures, side: tuple[int, ...], text: str, past: int | None = None) -> list[Move]:
    """The moves that put `text` into the cell of these seats. With a + before it, it is added."""
    if not any(seat in figures for seat in side):
        if not text:
            return []
        if past is None:
            return [Points(seat=side[0], working=text)]
    elif text.startswith("+"):
        if past is None:
            return [Points(seat=side[0], working=text)]
        text = f"{added(figures[seat] for seat in side if seat in figures)} {text}"
    cleared = [Rewrite(seat=seat, round=past, working=NOTHING) for seat in side[1:] if seat in figures]
    return [Rewrite(seat=side[0], round=past, working=text or NOTHING), *cleared]
