"""What a phone sends for a match that has been left, and the news of it that the whole table gets."""

import asyncio
from dataclasses import dataclass, field

from companion.history.matches import StoredMatch
from companion.history.store import Store
from companion.home import Home
from companion.phones.roster import LateNews, Roster
from companion.phones.table_link import sender_at
from companion.table.closed import Served, serve_closed
from companion.table.requests import Accepted, CountPhoto, Reply, Take
from scoring.pad import NO_CHANGE, Pad, difference
from scoring.text import Refusal


@dataclass
class _Changed:
    left_as: Pad  # an entry comes in parts, and the news is of them all
    refused: set[tuple[str, str]] = field(default_factory=set)  # senders and offers
    has_entries: bool = False
    news: LateNews | None = None


class LateEntries:
    """One at a time, and away from the server's loop."""

    def __init__(self, home: Home, roster: Roster) -> None:
        self._home, self._roster, self._turn = home, roster, asyncio.Lock()
        self._matches: dict[str, _Changed] = {}

    @property
    def news(self) -> tuple[LateNews, ...]:
        return tuple(each.news for each in self._matches.values() if each.news)

    def forget(self, match_id: str) -> None:
        """Once it is open again, its own pad says it all."""
        self._matches.pop(match_id, None)

    async def enter(self, phone: str, match_id: str, seat: int | None, entry: Take | CountPhoto) -> Reply:
        async with self._turn:
            try:
                return await self._enter(phone, match_id, seat, entry)
            except Refusal as refusal:
                if refusal.code not in ("in-use", "store"):
                    raise
                # On this code, the phone keeps its entry and tries again.
                raise Refusal("closed", "That match cannot be reached just now") from None

    async def _enter(self, phone: str, match_id: str, seat: int | None, entry: Take | CountPhoto) -> Reply:
        stored = await asyncio.to_thread(self._load, match_id)
        names = stored.match.game.players.names
        phones = {at: holder for at, name in enumerate(names) if (holder := self._roster.holder(name))}
        is_host = phone == self._roster.saved.host
        if not (is_host if seat is None else phones.get(seat) == phone):
            raise Refusal("not-allowed", "That was for another match, and this phone has no seat in it")
        changed = self._matches.setdefault(match_id, _Changed(stored.pad()))
        length = len(stored.match.log.entries)
        sender = sender_at(names, seat, phone, is_host)
        served = await asyncio.to_thread(serve_closed, self._home, stored, phones, sender, entry)
        if isinstance(served.reply, Refusal) and entry.serial:
            changed.refused.add((sender.name, entry.offer))
        elif isinstance(served.reply, Accepted):
            changed.refused.discard((sender.name, entry.offer))
            changed.has_entries |= len(stored.match.log.entries) > length
        sentences = _what_became(changed, served)
        text = " ".join([f"The earlier match of {stored.game_title}:", *sentences])
        changed.news = LateNews(match_id, text, served.offer) if sentences else None
        return served.reply

    def _load(self, match_id: str) -> StoredMatch:
        with Store(self._home, lambda _: None) as store:
            try:
                stored = store.load(match_id)
            except Refusal as refusal:
                if refusal.code != "no-match":
                    raise
                stored = None
        if stored is None or stored.id != match_id:
            raise Refusal("stale", "That was for another match, which is not in the history")
        return stored


def _what_became(changed: _Changed, served: Served) -> list[str]:
    """Why an entry was refused may be a secret, so only its author is told that."""
    changes = [line for line in difference(changed.left_as, served.pad).splitlines() if line != NO_CHANGE]
    effect = f"has changed it. {', '.join(changes)}" if changes else "has come, and changes no total"
    return [
        *([f"A late entry {effect}."] if changed.has_entries else []),
        *([f"The host is asked to keep {served.waiting}."] if served.waiting else []),
        *sorted(
            {f"An entry from {sender} is not counted; that phone says why." for sender, _ in changed.refused}
        ),
    ]
