"""How long each seat's button has been down: a short press, a long one, or a stuck button."""

from dataclasses import dataclass

LONG, STUCK = 1.0, 3.0


@dataclass(frozen=True)
class Hold:
    since: float
    spent: bool  # it has had its meaning already, in a race, or must have none


class Holds:
    def __init__(self) -> None:
        self._holds: dict[int, Hold] = {}

    def begin(self, seat: int, at: float, spent: bool) -> None:
        self._holds[seat] = Hold(at, spent)

    def end(self, seat: int) -> Hold | None:
        return self._holds.pop(seat, None)

    def stuck(self, now: float) -> frozenset[int]:
        return frozenset(seat for seat, hold in self._holds.items() if now >= hold.since + STUCK)

    def deadline(self, now: float) -> float | None:
        return min(
            (hold.since + STUCK for hold in self._holds.values() if now < hold.since + STUCK), default=None
        )
