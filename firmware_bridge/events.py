"""What a button board tells the rest of the program. Times are `time.perf_counter` seconds."""

from typing import NamedTuple


class Interval(NamedTuple):
    earliest: float
    best: float
    latest: float


class Greeted(NamedTuple):
    board_id: str
    buttons: int


class Timing(NamedTuple):
    """A press on the host's clock. Presses with one `epoch` have stamps of one unbroken clock."""

    interval: Interval
    epoch: float
    stamp: float


class ButtonDown(NamedTuple):
    """With no `timing`, only its arrival is known. `number` is unique on its link."""

    number: int
    button: int
    arrived: float
    timing: Timing | None = None
    not_before: float = float("inf")  # when the board last vouched that it had sent every press


class Retimed(NamedTuple):
    press: ButtonDown


class ButtonUp(NamedTuple):
    button: int
    at: float


class ButtonHeld(NamedTuple):
    """A button is down although we saw no press, as when it is held at boot."""

    button: int
    at: float


class Covered(NamedTuple):
    """Every press from `since` to `through` has been reported."""

    since: float
    through: float


BoardEvent = Greeted | ButtonDown | Retimed | ButtonUp | ButtonHeld | Covered
