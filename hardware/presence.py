"""From sightings to taps: a resting or flickering card is one tap."""

from collections.abc import Collection


class Presence:
    def __init__(self) -> None:
        self._missed_since: dict[str, float | None] = {}
        self._latest: str | None = None

    def reopened(self, seen: Collection[str], now: float, settle_seconds: float) -> None:
        """Whatever lies on a reader that has just come up was not tapped."""
        self._missed_since = dict.fromkeys([*self._missed_since, *seen])
        if settle_seconds and self._latest:
            self._missed_since[self._latest] = now + settle_seconds

    def taps(self, seen: Collection[str], now: float, lift_seconds: float) -> list[str]:
        """Only polls that missed a card count toward its lift, so a stalled host doubles nothing."""
        arrived = [uid for uid in dict.fromkeys(seen) if uid not in self._missed_since]
        for uid, missed in list(self._missed_since.items()):
            if missed is None:
                self._missed_since[uid] = now
            elif uid not in seen and now - missed >= lift_seconds:
                del self._missed_since[uid]
        for uid in seen:
            self._missed_since[uid], self._latest = None, uid
        return arrived
