"""A phone with no browser: the page's side of the line, over a real WebSocket on loopback."""

import asyncio
import json
import secrets
import threading
from contextlib import contextmanager, suppress
from itertools import count
from time import perf_counter

import aiohttp


class ScriptedPhone:
    """`feeds` is what it has been shown, and `heard` every message but the pings, with its arrival."""

    def __init__(self, run, session, url, secret=None):
        self._run, self.secret = run, secret or secrets.token_hex(16)
        self.feeds, self.heard, self.ended = {}, [], False
        self.answers_pings, self.clock_offset, self.pings = True, 0.0, 0
        self._ids, self._changed = (f"{id(self)}-{n}" for n in count()), threading.Condition()
        self._socket = run(self._connect(session, url))
        self.send({"type": "hello", "secret": self.secret})
        self.until(lambda: "room" in self.feeds)

    async def _connect(self, session, url):
        socket = await session.ws_connect(f"{url}socket")
        self._reader = asyncio.create_task(self._read(socket))
        return socket

    async def _read(self, socket):
        async for frame in socket:
            for message in json.loads(frame.data) if frame.type is aiohttp.WSMsgType.TEXT else ():
                if message["type"] == "ping" and self.answers_pings:
                    pong = {"type": "pong", "number": message["number"], "stamp": self.stamp()}
                    with suppress(ConnectionError):
                        await socket.send_json([pong])
                self._note(message)
        with self._changed:
            self.ended = True
            self._changed.notify_all()

    def _note(self, message):
        with self._changed:
            if message["type"] == "ping":
                self.pings += 1
            else:
                self.heard.append((perf_counter(), message))
            for name, parts in message.get("feeds", {}).items():
                before = self.feeds.pop(name, {})
                if parts is not None:
                    self.feeds[name] = before | parts
            self._changed.notify_all()

    def stamp(self, at=None):
        return 1000 * ((at or perf_counter()) + self.clock_offset)

    def send(self, message):
        self.send_text(json.dumps([message]))

    def send_text(self, text):
        self._run(self._socket.send_str(text))

    def until(self, condition, timeout=15):
        with self._changed:
            found = self._changed.wait_for(condition, timeout)
        assert found, f"waited in vain; the last messages were {self.heard[-3:]}"
        return found

    def messages(self, kind):
        return [message for _, message in self.heard if message["type"] == kind]

    def ask(self, kind, id=None, **fields):
        id, before = id or next(self._ids), len(self.messages("reply"))
        self.send({"type": kind, "id": id, **fields})
        return self.until(lambda: next((m for m in self.messages("reply")[before:] if m["id"] == id), None))

    @property
    def room(self):
        return self.feeds["room"]

    @property
    def seat(self):
        return next((int(name) for name in self.feeds if name.isdigit()), None)

    @property
    def table(self):
        return self.feeds[str(self.seat)]

    def sit(self, name):
        assert "refusal" not in self.ask("sit", name=name)
        self.until(lambda: self.seat is not None and self.pings > 2)
        return self

    def take(self, offer, *answers, **fields):
        fields = {"table": self.room["table"], "seat": self.seat, **fields}
        return self.ask("take", offer=offer, answers=answers, **fields)

    def press(self, at=None, seat=None):
        seat = self.seat if seat is None else seat
        self.send({"type": "press", "table": self.room["table"], "seat": seat, "stamp": self.stamp(at)})

    def close(self):
        self._run(self._socket.close())


@contextmanager
def scripted_phones():
    """Yields a function that opens a link on a new phone."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def run(coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result(15)

    async def new_session():
        return aiohttp.ClientSession()

    def open_phone(url, secret=None):
        assert url.startswith("http://127.0.0.1:")
        return ScriptedPhone(run, session, url, secret)

    session = run(new_session())
    try:
        yield open_phone
    finally:
        run(session.close())
        run(asyncio.sleep(0.01))  # for the readers to see the end
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
