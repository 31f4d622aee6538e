"""Which phone holds which name, as it is kept through a restart and as the dashboard is told."""

import base64
import hashlib
import re
import secrets
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from companion.history.matches import StoredMatch
from companion.home import Home
from companion.home.files import about
from companion.home.settings import StoredFile, load_json, save_json
from companion.phones import limits
from scoring.text import Refusal, fold

LAPSES_AFTER = 12 * 3600  # a name whose phone has been away this long is free at the next start
_CODE = re.compile(r"[a-z2-7]{16}")


def _new_code() -> str:
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def phone_id(secret: str) -> str:
    """What a phone is known by. Only the phone itself keeps the secret."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Claim:
    name: str
    phone: str
    seen: float


@dataclass(frozen=True)
class SavedPhones(StoredFile):
    code: str = field(default_factory=_new_code)
    screen_code: str = field(default_factory=_new_code)
    port: int = 0
    address: str = ""  # the one that the owner picked
    claims: tuple[Claim, ...] = ()
    host: str | None = None
    computer_hosts: bool = False  # otherwise the first phone to take a name does
    match: str = ""  # the id of the one that the phones last followed

    def __post_init__(self) -> None:
        if not (_CODE.fullmatch(self.code) and _CODE.fullmatch(self.screen_code)):
            raise ValueError("a code is 16 letters and digits")
        if not 0 <= self.port <= 65535 or len(self.claims) > limits.NAMES:
            raise ValueError("the port or the number of names is out of range")


class Roster:
    """If its file cannot be read or written, phones merely have to scan again."""

    def __init__(self, home: Home, clock: Callable[[], float] = time.time) -> None:
        self._path, self._clock = home.config / "phones.json", clock
        saved = SavedPhones()
        with suppress(Refusal):
            saved = load_json(self._path, SavedPhones)
        fresh = tuple(claim for claim in saved.claims if clock() - claim.seen < LAPSES_AFTER)
        host = saved.host if any(claim.phone == saved.host for claim in fresh) else None
        self.saved = replace(
            saved, claims=fresh, host=host, computer_hosts=saved.computer_hosts and bool(fresh)
        )

    def holder(self, name: str) -> str | None:
        return next((claim.phone for claim in self.saved.claims if fold(claim.name) == fold(name)), None)

    def names_of(self, phone: str) -> list[str]:
        return [claim.name for claim in self.saved.claims if claim.phone == phone]

    def give(self, name: str, phone: str) -> None:
        others = self._without(name)
        if len(others) >= limits.NAMES:
            raise Refusal("limit", f"Phones can hold {limits.NAMES} names at most")
        if sum(claim.phone == phone for claim in others) >= limits.NAMES_A_PHONE:
            raise Refusal("limit", f"One device can hold {limits.NAMES_A_PHONE} names at most")
        host = self.saved.host
        # The role goes with the host's last name to a new phone.
        if host is None or (host == self.holder(name) and all(claim.phone != host for claim in others)):
            host = None if self.saved.computer_hosts else phone
        self.change(claims=(*others, Claim(name=name, phone=phone, seen=self._clock())), host=host)

    def make_host(self, phone: str | None) -> None:
        self.change(host=phone, computer_hosts=phone is None)

    def away_for(self, phone: str) -> float:
        """Seconds since it was last seen coming or going."""
        return self._clock() - max(
            (claim.seen for claim in self.saved.claims if claim.phone == phone), default=0
        )

    def free(self, name: str) -> None:
        self.change(claims=self._without(name))

    def saw(self, phone: str) -> None:
        now, claims = self._clock(), self.saved.claims
        self.change(claims=tuple(replace(c, seen=now) if c.phone == phone else c for c in claims))

    def start_afresh(self) -> None:
        self.change(code=_new_code(), screen_code=_new_code(), claims=(), host=None)

    def change(self, **fields: Any) -> None:
        saved = replace(self.saved, **fields)
        if saved != self.saved:
            self.saved = saved
            with suppress(Refusal), about(self._path):
                save_json(self._path, saved)
                self._path.chmod(0o600)

    def _without(self, name: str) -> tuple[Claim, ...]:
        return tuple(claim for claim in self.saved.claims if fold(claim.name) != fold(name))


@dataclass(frozen=True)
class Place:
    """A player of the match, or someone who waits for the next."""

    name: str
    seat: int | None
    held: bool
    awake: bool
    host: bool


@dataclass(frozen=True)
class SeatRequest:
    """A phone asks for a name that another holds."""

    name: str
    phone: str
    address: str


@dataclass(frozen=True)
class LateNews:
    """What has become of a match since the table left it."""

    table: str
    text: str
    offer: str  # by which the host keeps or drops a change; empty if none waits


@dataclass(frozen=True)
class RoomStatus:
    places: tuple[Place, ...] = ()
    requests: tuple[SeatRequest, ...] = ()
    visited: bool = False  # whether any page has got through
    late: tuple[LateNews, ...] = ()


Opener = Callable[[StoredMatch | None], StoredMatch]  # from the match that is open, the next
# The front end runs the opener on its own thread, and opens the match. The future may hold a Refusal.
Starter = Callable[[Opener], Future[None]]
