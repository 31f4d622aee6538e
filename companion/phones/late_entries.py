"""What a phone sends for a match that has been left, and the news of it that the whole table gets."""

import asyncio
from dataclasses import dataclass

from companion.history.matches import StoredMatch
from companion.history.store import Store
from companion.home import Home
from companion.phones.roster import LateNews, Roster
from companion.phones.table_link import sender_at
from companion.table.closed import Served, serve_closed
from companion.table.requests import CountPhoto, Reply, Take
from scoring.pad import NO_CHANGE, Pad, difference
from scoring.text import Refusal


@dataclass
class _Changed:
    left_as: Pad  # an entry comes in parts, and the news is of them all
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
            stored = await asyncio.to_thread(self._load, match_id)
            names = stored.match.game.players.names
            phones = {at: holder for at, name in enumerate(names) if (holder := self._roster.holder(name))}
            is_host = phone == self._roster.saved.host
            if not (is_host if seat is None else phones.get(seat) == phone):
                raise Refusal("not-allowed", "That was for another match, and this phone has no seat in it")
            changed = self._matches.setdefault(match_id, _Changed(stored.pad()))
            sender = sender_at(names, seat, phone, is_host)
            served = await asyncio.to_thread(serve_closed, self._home, stored, phones, sender, entry)
            sentences = _what_became(changed.left_as, served)
            # A stale entry is old news, but any other that is refused casts doubt on the result.
            if isinstance(served.reply, Refusal) and served.reply.code != "stale" and entry.serial:
                sentences.append(f"An entry from {sender.name} is not counted: {served.reply.message}.")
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


def _what_became(left_as: Pad, served: Served) -> list[str]:
    changes = [line for line in difference(left_as, served.pad).splitlines() if line != NO_CHANGE]
    sentences = [f"A late entry has changed it. {', '.join(changes)}."] if changes else []
    return [*sentences, f"{served.waiting} waits for the host."] if served.waiting else sentences
