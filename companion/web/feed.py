"""One subscription to the table, a seat's or the public one, carried over to the server's loop."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from companion.table import events
from companion.table.live import LiveTable
from companion.table.requests import Reply, Sender, What
from companion.web.encoding import Parts, news, table_parts
from scoring.refusal import Refusal


class Feed:
    """`changed` is called on the loop, with the news if there is any."""

    def __init__(
        self, table: LiveTable, sender: Sender, changed: Callable[["Feed", str | None], None]
    ) -> None:
        self.sender, self._changed = sender, changed
        self._loop = asyncio.get_running_loop()
        self._subscription = table.subscribe(sender)
        self.snapshot = self._subscription.snapshot
        self.parts: Parts = table_parts(self.snapshot)
        self._subscription.listen(self._listen)

    def tell(self, what: What, refused: Callable[[Refusal], None] | None = None) -> None:
        def answered(reply: asyncio.Future[Reply]) -> None:
            if refused and isinstance(refusal := reply.result(), Refusal):
                refused(refusal)

        reply = self._subscription.submit(what)
        if refused:
            asyncio.wrap_future(reply).add_done_callback(answered)

    async def ask(self, what: What) -> Reply:
        return await asyncio.wrap_future(self._subscription.submit(what))

    def close(self) -> None:
        self._subscription.close()

    def _listen(self, batch: list[events.Event]) -> None:
        """Runs on the subscription's thread. While a race is judged nothing is drawn, to keep pings quick."""
        snapshot = self._subscription.snapshot
        parts = None if snapshot.judging else table_parts(snapshot)
        with suppress(RuntimeError):  # the server has stopped
            self._loop.call_soon_threadsafe(self._arrive, snapshot, parts, news(batch))

    def _arrive(self, snapshot: events.Snapshot, parts: Parts | None, said: str | None) -> None:
        if not self._subscription.closed:
            self.snapshot, self.parts = snapshot, parts or self.parts
            self._changed(self, said)
