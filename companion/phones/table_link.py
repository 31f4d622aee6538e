"""The phones' side of one match: a feed for each seat that has a phone, and one for whoever only watches."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.phones.messages import Parts, code_rows, encode, news, table_parts
from companion.phones.photos import PhonePhotos
from companion.table import events
from companion.table.events import Status
from companion.table.live import LiveTable
from companion.table.requests import Accepted, Export, PhoneChanged, Reply, Sender, What
from scoring.pad import Pad
from scoring.text import Refusal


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


def sender_at(names: Sequence[str], seat: int | None, phone: str, is_host: bool) -> Sender:
    whose = "the host" if seat is None else names[seat]
    return Sender(f"{whose}'s phone", "host" if is_host else "player", seat, phone)


_ASLEEP = Status("down", "it is asleep, or off the Wi-Fi")


@dataclass(frozen=True)
class Sitter:
    phone: str
    awake: bool
    host: bool


class TableLink:
    """`id` goes with every request, so that none meant for this match reaches the next."""

    def __init__(self, table: LiveTable, changed: Callable[[Feed, str | None], None]) -> None:
        self.id = table.match_id
        self._table, self._changed = table, changed
        self.photos = PhonePhotos(table.camera)
        self.public = Feed(table, Sender("the big screen", "spectator"), self._public_changed)
        self.feeds: dict[int, Feed] = {}
        self._chair: tuple[str, Feed] | None = None  # the host's phone
        self.share: Parts = {}  # the link and the code for BG Stats, once the match is finished
        self._sitters: Mapping[int, Sitter] = {}
        self._shared_pad: Pad | None = None
        self._sharing: asyncio.Task[None] | None = None
        self._follow_result()
        self._looking = asyncio.create_task(self.photos.look_at_faces())
        self._looking.add_done_callback(lambda _: changed(self.public, None))

    @property
    def names(self) -> list[str]:
        return self.public.snapshot.names

    def seats_of(self, phone: str | None) -> list[int]:
        return [seat for seat, sitter in self._sitters.items() if sitter.phone == phone]

    def chair_of(self, phone: str | None) -> Feed | None:
        return self._chair[1] if self._chair and self._chair[0] == phone else None

    def give_chair(self, phone: str | None) -> None:
        """The host also gets the whole table's view, and its offers."""
        if self._chair and self._chair[0] != phone:
            self._chair[1].close()
            self._chair = None
        if phone and not self._chair:
            self._chair = (phone, Feed(self._table, sender_at(self.names, None, phone, True), self._changed))

    def feed_for(self, phone: str | None, table: str, seat: int | None) -> Feed:
        if table != self.id:
            raise Refusal("stale", "That was for another match")
        if seat is None and (chair := self.chair_of(phone)):
            return chair
        if seat is None or seat not in self.seats_of(phone):
            raise Refusal("not-allowed", "That is not this phone's seat")
        return self.feeds[seat]

    def seat(self, sitters: Mapping[int, Sitter]) -> None:
        before, self._sitters = self._sitters, sitters
        for seat, old in before.items():
            new = sitters.get(seat)
            if new is None or new.phone != old.phone:
                self.feeds[seat].tell(PhoneChanged(seat, old.phone, None))
            if new is None or (new.phone, new.host) != (old.phone, old.host):
                self.feeds.pop(seat).close()
        for seat, new in sitters.items():
            if seat not in self.feeds:
                sender = sender_at(self.names, seat, new.phone, new.host)
                self.feeds[seat] = Feed(self._table, sender, self._changed)
            if new != before.get(seat):
                status = Status("up", f"phone {new.phone[:4]}") if new.awake else _ASLEEP
                self.feeds[seat].tell(PhoneChanged(seat, new.phone, status))

    def close(self) -> None:
        self.seat({})
        self.give_chair(None)
        self.public.close()

    def _public_changed(self, feed: Feed, news: str | None) -> None:
        self._follow_result()
        self._changed(feed, news)

    def _follow_result(self) -> None:
        pad = self.public.snapshot.pad
        if pad != self._shared_pad:
            self._shared_pad, self.share = pad, {}
            if pad.finished:
                self._sharing = asyncio.create_task(self._share(pad))

    async def _share(self, pad: Pad) -> None:
        if not isinstance(reply := await self.public.ask(Export("bgstats")), Accepted):
            return
        link, rows = reply.text.strip(), []
        with suppress(Refusal):  # too long for a code
            rows = await asyncio.to_thread(code_rows, link)
        if pad == self._shared_pad:
            self.share = {"link": encode(link), "code": encode(rows)}
            self._changed(self.public, None)
