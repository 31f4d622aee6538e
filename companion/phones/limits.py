"""Bounds on what the network may ask of us, far above real use. docs/contributing/phones.md lists them."""

from dataclasses import dataclass

CONNECTIONS = 200
PAGES = 48
NAMES = 32  # that phones hold, in the match or waiting for one
NAMES_A_PHONE = 8
MESSAGE_BYTES = 16_384
PHOTO_BYTES = 8_000_000  # the page scales a photograph down to far less
PHOTO_SECONDS = 30.0
PHOTOS_KEPT = 24  # in memory, while their cards are asked about
OUTBOX = 200  # messages that wait for one page
SILENCE = 4.0  # seconds after which a page, or a connection that has not shown the code, is dropped


@dataclass(frozen=True)
class Rate:
    burst: int
    per_second: float


MESSAGES = Rate(100, 20)  # from one page, beside the pongs that we asked for
OPENINGS = Rate(100, 10)  # of the line to the table, from one address
GUESSES = Rate(10, 1)  # wrong codes from one address
GUESS_DELAY = 1.0  # past those, each of its requests waits this long
WAITING_GUESSES = 32  # and only so many may wait


class Allowance:
    """A token bucket."""

    def __init__(self, rate: Rate, now: float) -> None:
        self._rate, self._left, self._at = rate, float(rate.burst), now

    def left(self, now: float) -> float:
        return min(self._rate.burst, self._left + (now - self._at) * self._rate.per_second)

    def spend(self, now: float) -> bool:
        if (left := self.left(now)) < 1:
            return False
        self._left, self._at = left - 1, now
        return True


class Allowances:
    """One for each address. Those that are full again are forgotten."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._used: dict[str, Allowance] = {}

    def spend(self, address: str, now: float) -> bool:
        if address not in self._used:
            self._used = {key: each for key, each in self._used.items() if each.left(now) < self._rate.burst}
            self._used[address] = Allowance(self._rate, now)
        return self._used[address].spend(now)

    def spent(self, address: str, now: float) -> bool:
        return address in self._used and self._used[address].left(now) < 1
