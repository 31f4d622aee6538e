"""One front end's line to the table. It has a thread of its own, so a slow one harms only itself."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from itertools import count

from companion.table.events import Event, Shown, Snapshot
from companion.table.requests import Reply, Request, Sender, What
from scoring.refusal import Refusal

Listener = Callable[[list[Event]], None]
_BACKLOG = 10_000  # batches; past that, the oldest is dropped
_Delivery = tuple[list[Event], int | None, Reply]
_request_ids = count(1)


class Subscription:
    """`snapshot` is the latest that the listener has been given. `warn` is told of its first fault."""

    def __init__(
        self, sender: Sender, snapshot: Snapshot, send: Callable[[Request], None], warn: Callable[[str], None]
    ) -> None:
        self.sender, self.snapshot = sender, snapshot
        self._send, self._warn = send, warn
        self._has_failed = False
        self._waiting: deque[_Delivery] = deque()
        self._replies: dict[int, Future[Reply]] = {}
        self._changed = threading.Condition()
        self._closed = False
        self._finished = threading.Event()

    @property
    def closed(self) -> bool:
        return self._closed

    def listen(self, listener: Listener) -> None:
        """It gets every batch of events since the subscription began."""
        threading.Thread(target=self._run, args=(listener,), name=self.sender.name, daemon=True).start()

    def submit(self, what: What) -> Future[Reply]:
        """The reply comes once the listener has had the events that the request caused."""
        request = Request(next(_request_ids), self.sender, what)
        reply: Future[Reply] = Future()
        reply.set_running_or_notify_cancel()
        with self._changed:
            if self._closed:
                reply.set_result(_closed())
            else:
                self._replies[request.id] = reply
                self._send(request)
        return reply

    def awaits(self, request: Request) -> bool:
        return request.id in self._replies

    def deliver(self, batch: list[Event], request_id: int | None, reply: Reply) -> None:
        with self._changed:
            if len(self._waiting) >= _BACKLOG and self._waiting[0][1] is None:
                self._waiting.popleft()
            self._waiting.append((batch, request_id, reply))
            self._changed.notify()

    def close(self) -> None:
        """What is waiting is still delivered."""
        with self._changed:
            self._closed = True
            self._changed.notify()

    def drained(self, timeout: float) -> bool:
        return self._finished.wait(timeout)

    def _run(self, listener: Listener) -> None:
        while delivery := self._next():
            batch, request_id, reply = delivery
            if batch and isinstance(batch[-1], Shown):
                self.snapshot = batch[-1].snapshot
            try:
                if batch:
                    listener(batch)
            except Exception as fault:
                if not self._has_failed:
                    self._warn(f"A fault kept news from {self.sender.name}: {fault!r}")
                self._has_failed = True
            if request_id is not None:
                self._replies.pop(request_id).set_result(reply)
        while self._replies:
            self._replies.popitem()[1].set_result(_closed())
        self._finished.set()

    def _next(self) -> _Delivery | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            return self._waiting.popleft() if self._waiting else None


def _closed() -> Refusal:
    return Refusal("closed", "The match is closed")
