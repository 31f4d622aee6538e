"""Keys that were not meant: slaps beside a seat's key, second strokes, and those that the table overtook."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.table.events import Snapshot
from scoring.views import Link, Offer

SLAP_SECONDS = 1.0  # a slower hand may land beside its key this long after another's press
_CONFIRM_WITHIN = 5.0
_DOUBLE_PRESS = 0.7
_SETTLES = 0.4
_ENDS_A_NUMBER = ("enter", "tab")


@dataclass(frozen=True)
class _Stroke:
    key: str
    link: Link
    at: float


class KeyGuard:
    def __init__(self, waits: float) -> None:
        self._waits = waits
        self._meanings: Mapping[str, object] = {}
        self._settles_at: dict[str, float] = {}
        self._last_key: tuple[str, object, float] = ("", None, float("-inf"))
        self._asked: _Stroke | None = None
        self._taken: _Stroke | None = None
        self._pressed_at = float("-inf")

    def keys_mean(self, meanings: Mapping[str, object], by_others: bool, now: float) -> None:
        if by_others:
            changed = (key for key, meaning in meanings.items() if meaning != self._meanings.get(key))
            self._settles_at |= dict.fromkeys(changed, now + _SETTLES * self._waits)
        self._meanings = meanings

    def is_settling(self, now: float) -> bool:
        return any(now < end for end in self._settles_at.values())

    def is_unsettled(self, key: str, at: float) -> bool:
        """Digits, arrows and Enter come in runs, so only a letter's second stroke is taken for a bounce."""
        (last, meant, last_at), means = self._last_key, self._meanings.get(key)
        bounces = _is_letter(key) and key == last and means != meant and at - last_at < _DOUBLE_PRESS
        if means is not None and (bounces or at < self._settles_at.get(key, at)):
            return True
        self._last_key = (key, means, at)
        return False

    def seat_key(self, at: float) -> None:
        self._pressed_at, self._asked = at, None

    def confirmed(self, key: str, at: float) -> Link | None:
        """What was asked about, if this key says yes. Any other key calls it off."""
        asked, self._asked = self._asked, None
        if asked is None or key not in (asked.key, "enter") or at - asked.at > _CONFIRM_WITHIN:
            return None
        self._taken = replace(asked, at=at)
        return asked.link

    def is_double(self, key: str, at: float, offer: Offer) -> bool:
        """Undo is meant to be pressed again and again, and digits are typed in runs."""
        taken = self._taken
        again = (
            taken is not None
            and (taken.key, taken.link.offer) == (key, offer.id)
            and at - taken.at < _DOUBLE_PRESS
        )
        return again and offer.at_once and offer.place == "bar" and not key.isdigit()

    def lets_through(self, key: str, at: float, offer: Offer, link: Link, shown: Snapshot) -> bool:
        changes = key not in _ENDS_A_NUMBER if link.answers else offer.at_once
        slapping = shown.verdict is not None and at - self._pressed_at < SLAP_SECONDS and _is_letter(key)
        if changes and ((shown.armed and not shown.scene.race_aside) or slapping):
            self._asked = _Stroke(key, link, at)
            return False
        self._taken = _Stroke(key, link, at)
        return True


def _is_letter(key: str) -> bool:
    return (len(key) == 1 and key.isalpha()) or key == "space"
