"""The links' codes, and which phone holds which name. Both outlive a match and a restart."""

import base64
import hashlib
import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from pydantic import BaseModel, ConfigDict, Field

from companion.files import StoredFile, about, load_json, save_json
from companion.home import Home
from companion.web import limits
from scoring.refusal import Refusal
from scoring.words import fold

LAPSES_AFTER = 12 * 3600  # a name whose phone has been away this long is free at the next start
_CODE = r"^[a-z2-7]{16}$"


def _new_code() -> str:
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def phone_id(secret: str) -> str:
    """What a phone is known by. Only the phone itself keeps the secret."""
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


class Claim(BaseModel):
    model_config = ConfigDict(frozen=True)
    name: str
    phone: str
    seen: float


class SavedPhones(StoredFile):
    code: str = Field(default_factory=_new_code, pattern=_CODE)
    screen_code: str = Field(default_factory=_new_code, pattern=_CODE)
    port: int = Field(0, ge=0, le=65535)
    address: str = ""  # the one that the owner picked
    claims: tuple[Claim, ...] = Field((), max_length=limits.NAMES)
    host: str | None = None


class Roster:
    """If its file cannot be read or written, phones merely have to scan again."""

    def __init__(self, home: Home, clock: Callable[[], float] = time.time) -> None:
        self._path, self._clock = home.config / "phones.json", clock
        saved = SavedPhones()
        with suppress(Refusal):
            saved = load_json(self._path, SavedPhones)
        fresh = tuple(claim for claim in saved.claims if clock() - claim.seen < LAPSES_AFTER)
        host = saved.host if any(claim.phone == saved.host for claim in fresh) else None
        self.saved = saved.model_copy(update={"claims": fresh, "host": host})

    def holder(self, name: str) -> str | None:
        return next((claim.phone for claim in self.saved.claims if fold(claim.name) == fold(name)), None)

    def names_of(self, phone: str) -> list[str]:
        return [claim.name for claim in self.saved.claims if claim.phone == phone]

    def give(self, name: str, phone: str) -> None:
        others = self._without(name)
        if len(others) >= limits.NAMES:
            raise Refusal("limit", f"Phones can hold {limits.NAMES} names at most")
        self.change(claims=(*others, Claim(name=name, phone=phone, seen=self._clock())))

    def free(self, name: str) -> None:
        self.change(claims=self._without(name))

    def saw(self, phone: str) -> None:
        seen, claims = {"seen": self._clock()}, self.saved.claims
        self.change(claims=tuple(c.model_copy(update=seen) if c.phone == phone else c for c in claims))

    def start_afresh(self) -> None:
        self.change(code=_new_code(), screen_code=_new_code(), claims=())

    def change(self, **fields: object) -> None:
        saved = self.saved.model_copy(update=fields)
        if all(claim.phone != saved.host for claim in saved.claims):
            saved = saved.model_copy(update={"host": None})
        if saved != self.saved:
            self.saved = saved
            with suppress(Refusal), about(self._path):
                save_json(self._path, saved)
                self._path.chmod(0o600)

    def _without(self, name: str) -> tuple[Claim, ...]:
        return tuple(claim for claim in self.saved.claims if fold(claim.name) != fold(name))
