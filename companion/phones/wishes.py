"""What the host's phone asks of the shelf and the history. Files are read away from the server's loop."""

import asyncio
from collections.abc import Sequence

from companion import library
from companion.history.matches import StoredMatch
from companion.history.store import Store
from companion.history.summary import Summary
from companion.home import Home
from companion.library import Page
from companion.new_matches import rematch, reopen
from companion.phones import messages
from companion.phones.roster import Starter
from scoring import limits
from scoring.text import Refusal

_UNFINISHED_LISTED = 8


class Wishes:
    """One at a time. `shown` is the page that the host shows to everyone."""

    def __init__(self, home: Home) -> None:
        self.starter: Starter | None = None
        self.shown: Page | None = None
        self._home, self._turn = home, asyncio.Lock()

    async def grant(self, wish: messages.Wish) -> dict[str, object]:
        """The reply's fields."""
        async with self._turn:
            if isinstance(wish, messages.Start):
                await self._start(wish)
                return {}
            answer = await asyncio.to_thread(self._with_history, wish)
            if isinstance(wish, messages.Browse):
                page = answer.get("page")
                self.shown = page if wish.for_all and isinstance(page, Page) else None
            return answer

    async def _start(self, wish: messages.Start) -> None:
        def opener(current: StoredMatch | None) -> StoredMatch:
            if wish.table != (current.id if current else "") or wish.resume == wish.table:
                raise Refusal("stale", "Another match has begun already")
            if wish.resume is not None:
                with Store(self._home, lambda _: None) as store:
                    return reopen(self._home, store, wish.resume)
            if wish.game is None and current:
                return rematch(self._home, current)
            rules = wish.rules
            if wish.highest_wins is not None:
                rules = library.rules_where(rules, wish.highest_wins)
            return library.new_match(
                self._home, wish.game or "", wish.title, wish.players, rules, wish.play_to
            )

        if self.starter is None:
            raise Refusal("not-allowed", "No phone starts a match here")
        await asyncio.wrap_future(self.starter(opener))
        self.shown = None

    def _with_history(self, wish: messages.Wish) -> dict[str, object]:
        with Store(self._home, lambda _: None) as store:
            match wish:
                case messages.LogResult():
                    library.log_result(self._home, store, wish.outcome)
                case messages.Browse(what="play"):
                    return {"page": library.play_page(store.view(wish.words))}
                case messages.Browse(what="plays"):
                    return {"page": library.plays_page(store.history(), wish.words)}
                case messages.Browse(what="statistics"):
                    return {"page": library.statistics_page(store.history(), wish.words)}
                case messages.Catalogue():
                    return {"catalogue": self._catalogue(store.history())}
        return {}

    def _catalogue(self, plays: Sequence[Summary]) -> dict[str, object]:
        unfinished = [play for play in plays if not play.finished and not play.source]
        recent = dict.fromkeys(seat.name for play in plays[:50] for seat in play.seats if not seat.anonymous)
        return {
            "games": library.playables(self._home, plays),
            "unfinished": list(map(library.listed_play, unfinished[:_UNFINISHED_LISTED])),
            "players": list(recent)[: limits.PLAYERS],
        }
