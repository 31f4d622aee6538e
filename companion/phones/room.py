"""Everyone who has the page open: who holds which name, what each may see, and what each may do."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

from companion.home import Home
from companion.home.seating import SavedTable
from companion.phones import limits, messages
from companion.phones.late_entries import LateEntries
from companion.phones.messages import Parts
from companion.phones.roster import Place, RoomStatus, Roster, SeatRequest, Starter, phone_id
from companion.phones.seating import Doorkeeper
from companion.phones.table_link import Feed, Sitter, TableLink
from companion.phones.visitor import Visitor
from companion.phones.wishes import Wishes
from companion.table.live import LiveTable
from companion.table.requests import Accepted, CountPhoto, NameSticker, PhoneCovered, Reply, Take
from scoring.cards import Card
from scoring.text import Refusal, fold

_REPLIES_KEPT = 2_000


class Room:
    """For the server's loop only."""

    def __init__(
        self, home: Home, roster: Roster, tell: Callable[[RoomStatus], None], url: Callable[[], str]
    ) -> None:
        self._home, self._roster, self._tell, self._url = home, roster, tell, url
        self.link: TableLink | None = None
        self._wishes = Wishes(home)
        self._late = LateEntries(home, roster)
        self._door = Doorkeeper(roster, lambda: {visitor.phone for visitor in self._visitors})
        self._invitation: list[str] = []  # the joining code, while the host shows it
        self._visitors: list[Visitor] = []
        self._names: list[str] = []  # the match's players, or with no match last time's
        self._replies: dict[tuple[str, str], asyncio.Task[str]] = {}
        self._lobbies: dict[Visitor, Parts] = {}
        self._visited = self._judging = self._is_host_gone = False

    # What the application and the dashboard ask for.

    def follow(self, table: LiveTable | None) -> None:
        if self.link:
            self.link.close()
        self.link = TableLink(table, self._table_changed) if table else None
        if self.link:
            self._roster.change(match=self.link.id)
            self._late.forget(self.link.id)
        self._names, self._judging = self.link.names if self.link else self._last_players(), False
        self._reseat()

    def start_matches_with(self, starter: Starter) -> None:
        self._wishes.starter = starter
        self._reseat()

    def decide(self, request: SeatRequest, granted: bool) -> None:
        with suppress(Refusal):
            self._door.decide(request, granted)
        self._reseat()

    def unseat(self, name: str) -> None:
        self._roster.free(name)
        self._reseat()

    def make_host(self, name: str | None) -> None:
        self._roster.make_host(name and self._roster.holder(name))
        self._reseat()

    def start_afresh(self) -> None:
        self._roster.start_afresh()
        self.dismiss_all("new-link")

    def dismiss_all(self, reason: str) -> None:
        for visitor in list(self._visitors):
            visitor.close(reason)
            self.leave(visitor)
        self._reseat()

    # What pages do.

    def enter(self, screen: bool, address: str) -> Visitor:
        if len(self._visitors) >= limits.PAGES:
            raise Refusal("limit", f"{limits.PAGES} pages are open already")
        self._visitors.append(visitor := Visitor(screen, address))
        return visitor

    def leave(self, visitor: Visitor) -> None:
        visitor.close("gone")
        if visitor in self._visitors:
            self._visitors.remove(visitor)
            if visitor.phone:
                if visitor.phone == self._door.host:
                    self._invitation = []
                self._roster.saw(visitor.phone)
                self._reseat()

    def drop_the_silent(self) -> None:
        for visitor in [each for each in self._visitors if each.silent or each.closed]:
            self.leave(visitor)
        if self._is_host_gone != (
            is_gone := any(self._door.may_take_over(each.phone or "") for each in self._visitors)
        ):
            self._is_host_gone = is_gone
            self._reseat()

    def hear(self, visitor: Visitor, data: str | bytes) -> None:
        now = perf_counter()
        try:
            heard = messages.read_messages(data)
        except ValueError:
            heard = []
        if not heard:
            visitor.close("garbled")
        for message in heard:
            visitor.heard(isinstance(message, messages.Pong) and visitor.timing.expects(message.number))
            if visitor.closed:
                break
            self._act(visitor, message, now)
        if visitor.closed:
            self.leave(visitor)

    def _act(self, visitor: Visitor, message: messages.Message, now: float) -> None:
        match message:
            case messages.Hello() if visitor.phone is None:
                self._greet(visitor, message)
            case messages.Pong(number=number, stamp=stamp):
                if visitor.timing.expects(number):
                    self._pong(visitor, number, stamp / 1000, now)
            case messages.Press() if visitor.phone:
                self._press(visitor, message, now)
            case messages.Question() if visitor.phone:
                self._answer_once(visitor, visitor.phone, message)
            case _:
                visitor.close("garbled")

    def _greet(self, visitor: Visitor, hello: messages.Hello) -> None:
        # A screen is nobody's phone, whatever secret it shows.
        phone = f"screen {id(visitor)}" if visitor.screen else phone_id(hello.secret)
        for older in [each for each in self._visitors if each.phone == phone]:
            older.close("replaced")
            self._visitors.remove(older)
        visitor.greet(phone, hello.lost_touch)
        visitor.send(messages.welcome())
        self._visited = True
        self._roster.saw(phone)
        self._reseat()

    def _pong(self, visitor: Visitor, number: int, stamp: float, now: float) -> None:
        heard = visitor.timing.pong(number, stamp, now)
        if self.link and heard.covered and (seats := self.link.seats_of(visitor.phone)):
            for press in heard.retimed:
                if press.seat in seats:
                    self.link.feeds[press.seat].tell(press)
            self.link.feeds[seats[0]].tell(PhoneCovered(seats[0], heard.covered))

    def _press(self, visitor: Visitor, press: messages.Press, now: float) -> None:
        with suppress(Refusal):  # the match or the seat has changed under the finger
            feed = self._open_link().feed_for(visitor.phone, press.table, press.seat)
            pressed = visitor.timing.press(
                press.seat, None if press.stamp is None else press.stamp / 1000, now
            )
            feed.tell(pressed, refused=lambda refusal: visitor.send(messages.refusal_news(refusal)))

    def _answer_once(self, visitor: Visitor, phone: str, question: messages.Question) -> None:
        key = (phone, question.id)
        if key not in self._replies:
            self._replies[key] = asyncio.create_task(self._answer(visitor, phone, question))
            if len(self._replies) > _REPLIES_KEPT:
                del self._replies[next(iter(self._replies))]

        def send(reply: asyncio.Task[str]) -> None:
            if not reply.cancelled():
                visitor.send(reply.result())

        self._replies[key].add_done_callback(send)

    async def _answer(self, visitor: Visitor, phone: str, question: messages.Question) -> str:
        reply: Reply = Accepted()
        try:
            match question:
                case _ if visitor.screen:
                    raise Refusal("not-allowed", "The big screen only watches")
                case messages.TakeOffer(table=table, seat=seat, offer=offer, answers=answers):
                    take = Take(offer, answers, question.occasion, question.serial)
                    reply = await self._enter(phone, table, seat, take)
                case messages.CountCards(table=table, seat=seat, offer=offer, answers=answers):
                    added = tuple(Card(card.face, details=card.details) for card in question.added)
                    count = CountPhoto(
                        question.holder,
                        question.markers,
                        added,
                        offer,
                        answers,
                        question.occasion,
                        question.serial,
                    )
                    reply = await self._enter(phone, table, seat, count)
                case messages.NameCard(table=table, seat=seat, marker=marker, answers=answers):
                    reply = (
                        await self._open_link().feed_for(phone, table, seat).ask(NameSticker(marker, answers))
                    )
                    if isinstance(reply, Accepted):
                        return messages.reply_with(question.id, card={"face": reply.text, "details": {}})
                case messages.AboutFaces(table=table, seat=seat):
                    (link := self._open_link()).feed_for(phone, table, seat)
                    answered = await link.photos.answer(phone, question)
                    self._table_changed(link.public, None)
                    return answered
                case messages.Wish() | messages.Invite() if phone != self._door.host:
                    raise Refusal("not-allowed", "Only the host can do that")
                case messages.Wish():
                    answer = await self._wishes.grant(question)
                    self._reseat()
                    return messages.reply_with(question.id, **answer)
                case messages.Invite(on=on):
                    self._invitation = messages.code_rows(self._url()) if on else []
                    self._reseat()
                case (
                    messages.Sit()
                    | messages.Stand()
                    | messages.Decide()
                    | messages.Unseat()
                    | messages.MakeHost()
                ):
                    self._door.hear(phone, visitor.address, question)
                    self._reseat()
        except Refusal as refusal:
            reply = refusal
        return messages.reply_to(question.id, reply)

    async def _enter(self, phone: str, table: str, seat: int | None, entry: Take | CountPhoto) -> Reply:
        if self.link and self.link.id == table:
            return await self.link.feed_for(phone, table, seat).ask(entry)
        reply = await self._late.enter(phone, table, seat, entry)
        self._reseat()
        return reply

    def _open_link(self) -> TableLink:
        if self.link is None:
            raise Refusal("closed", "No match is open")
        return self.link

    # What pages and the dashboard are shown.

    def _table_changed(self, feed: Feed, news: str | None) -> None:
        if (link := self.link) is None:
            return
        if feed is link.public:
            self._follow_race(feed.snapshot.judging)
            if link.names != self._names:
                self._names = link.names
                self._reseat()
        for visitor in self._visitors:
            seats = link.seats_of(visitor.phone)
            first = link.feeds[seats[0]] if seats else link.chair_of(visitor.phone) or link.public
            if feed in (link.public, first, link.chair_of(visitor.phone)) or feed.sender.seat in seats:
                self._show(visitor)
            if news and feed is first:
                visitor.send(news)

    def _follow_race(self, judging: bool) -> None:
        self._judging, now = judging, perf_counter()
        for visitor in self._visitors:
            if judging and self.link and self.link.seats_of(visitor.phone):
                visitor.timing.race(now)
                visitor.stir()
            else:
                visitor.timing.race_over()

    def _reseat(self) -> None:
        awake, host = {visitor.phone for visitor in self._visitors}, self._roster.saved.host
        holders = {name: self._roster.holder(name) for name in self._names}
        self._door.playing = self._names if self.link else ()
        if self.link:
            held = ((seat, holders[name]) for seat, name in enumerate(self._names))
            self.link.seat({seat: Sitter(each, each in awake, each == host) for seat, each in held if each})
            self.link.give_chair(host)
            self._follow_race(self._judging)
        known = set(map(fold, self._names))
        holders |= {c.name: c.phone for c in self._roster.saved.claims if fold(c.name) not in known}
        places = tuple(
            Place(
                name,
                index if self.link and index < len(self._names) else None,
                held=phone is not None,
                awake=phone is not None and phone in awake,
                host=phone is not None and phone == host,
            )
            for index, (name, phone) in enumerate(holders.items())
        )
        self._lobbies = {each: self._lobby(each, places) for each in self._visitors if each.phone}
        for visitor in self._visitors:
            self._show(visitor)
        self._tell(RoomStatus(places, tuple(self._door.requests.values()), self._visited, self._late.news))

    def _lobby(self, visitor: Visitor, places: tuple[Place, ...]) -> Parts:
        phone = visitor.phone or ""
        own, request = set(map(fold, self._roster.names_of(phone))), self._door.requests.get(phone)
        is_host = phone == self._door.host
        parts = {
            "screen": visitor.screen,
            "table": self.link.id if self.link else "",
            "title": self.link.public.snapshot.game.title if self.link else "",
            "places": [{**vars(place), "mine": fold(place.name) in own} for place in places],
            "asked_for": request and request.name,
            "turned_down": self._door.turned_down.get(phone),
            "requests": [
                each.name for each in self._door.requests.values() if phone in self._door.deciders(each)
            ],
            "is_host": is_host,
            "starts": is_host and self._wishes.starter is not None,
            "may_take_over": self._door.may_take_over(phone),
            "invitation": self._invitation if is_host or visitor.screen else [],
            "late": self._late.news,
            "shown": None if is_host else self._wishes.shown,
        }
        return {name: messages.encode(part) for name, part in parts.items()}

    def _show(self, visitor: Visitor) -> None:
        """A phone gets its own seats' feeds and no other. A tablet and the host also have the table's."""
        if visitor not in self._lobbies:
            return
        feeds = {"room": self._lobbies[visitor]}
        if link := self.link:
            seats = link.seats_of(visitor.phone)
            feeds |= {str(seat): link.feeds[seat].parts for seat in seats}
            if (chair := link.chair_of(visitor.phone)) or len(seats) != 1:
                feeds["public"] = (chair or link.public).parts
            if link.photos.parts:
                feeds["faces"] = link.photos.parts
            if link.share:
                feeds["share"] = link.share
        visitor.show(feeds)

    def _last_players(self) -> list[str]:
        with suppress(Refusal):
            return list(
                {fold(name): name for name in SavedTable.load(self._home).last_players if name}.values()
            )
        return []
