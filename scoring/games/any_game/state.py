"""Where a match of any game stands."""

from dataclasses import dataclass

from scoring.pad import PadLine

Row = tuple[PadLine | None, ...]


@dataclass(frozen=True)
class State:
    open: Row
    closed: tuple[Row, ...] = ()
    caller: int | None = None
    finished: bool = False

    @property
    def round(self) -> int:
        return len(self.closed) + 1
