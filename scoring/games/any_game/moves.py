"""The lines of notation of any game."""

from typing import Annotated

from scoring.arithmetic import evaluate
from scoring.items import Items, Several
from scoring.moves import Move, SeatMove
from scoring.refusal import Refusal


def _working(items: Items) -> str:
    if len(items) > 1:
        raise Refusal("bad-number", "a comma in points is ambiguous: write 1000, or add with +")
    evaluate(items[0])
    return items[0]


class Points(SeatMove):
    verb, usage = "points", "points Ana: 3+6-2"
    working: Annotated[str, Several(_working, lambda working: (working,))]


class Score(Move):
    verb = usage = "score"


class Buzz(SeatMove):
    verb, usage = "buzz", "buzz Ana"


MOVES = (Points, Score, Buzz)
