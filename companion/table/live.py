"""The live table: the one thread that changes a match, and each front end's line to it."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from itertools import count
from time import perf_counter
from typing import TypeGuard

from companion.history.matches import StoredMatch
from companion.home import Home
from companion.home.seating import Seating
from companion.table.camera import TableCamera
from companion.table.events import Event, Noted, Shown, Snapshot
from companion.table.requests import Options, Reply, Request, Sender, What
from companion.table.table import DeviceSignal, Outcome, Table
from hardware.device import Device, Signal, TagArrived
from hardware.pool import DevicePool
from scoring.text import Refusal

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
        self.is_answering = False  # whether the listener's batch came of this sender's own request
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
            self.is_answering = request_id is not None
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


_TAPS_TOGETHER = 8
_GATHER_TAPS = 0.02  # seconds, in which every busy reader is polled once


class _Stop:
    pass


_Job = Request | DeviceSignal | _Stop


class LiveTable:
    """The constructor may refuse; nothing runs before `start`. `ended` holds the thread's fault, if any."""

    def __init__(self, home: Home, stored: StoredMatch, seating: Seating, options: Options) -> None:
        self.match_id, self.waits = stored.id, options.waits
        self.ended: Future[None] = Future()
        self._jobs: queue.SimpleQueue[_Job] = queue.SimpleQueue()
        self._tapped_at = float("-inf")
        self._put_back: _Job | None = None  # taken from the queue, and still the next
        pool = DevicePool(self.hear)
        self._table = Table(home, stored, seating, pool, options)
        self.camera = TableCamera(home, stored, self._jobs.put)
        self._subscriptions: list[Subscription] = []
        self.warnings: list[str] = []  # the last of them may come when no front end is left
        self._turn = threading.Lock()  # over the table and the subscriptions
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)

    def subscribe(self, sender: Sender) -> Subscription:
        with self._turn:
            # An undo may have taken a newcomer's seat away since the caller saw it.
            seated = self._table.has_seat(sender.seat)
            snapshot = self._table.snapshot(sender if seated else Sender(sender.name, "spectator"))
            subscription = Subscription(sender, snapshot, self.camera.route, self.warnings.append)
            self._subscriptions.append(subscription)
            if self.ended.done() or not seated:
                subscription.close()
        return subscription

    def hear(self, device: Device, signal: Signal) -> None:
        self._jobs.put(DeviceSignal(device, signal))

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def stop(self) -> None:
        """Finish what is queued, release every device and close the match. No subscriber is waited for."""
        self.start()
        self._jobs.put(_Stop())
        self._thread.join()

    def _run(self) -> None:
        try:
            try:
                self._serve()
            finally:
                self.camera.close()
                with self._turn:
                    self._publish(self._table.close())
        except Exception as fault:
            self.ended.set_exception(fault)
        else:
            self.ended.set_result(None)
        with self._turn:
            for subscription in self._subscriptions:
                subscription.close()

    def _serve(self) -> None:
        self._table.open_devices()
        job: _Job | None = None
        while not isinstance(job, _Stop):
            with self._turn:
                if _is_tap(job):
                    outcome = self._table.handle_together(self._waiting_taps(job))
                else:
                    outcome = self._table.handle(job)
                self._publish(outcome, job if isinstance(job, Request) else None)
                deadline = self._table.deadline
            job = self._next_job(deadline)

    def _waiting_taps(self, first: DeviceSignal) -> Iterator[DeviceSignal]:
        """A lone tap waits for nothing. One that is hard on its heels waits for the other readers' turns."""
        until, self._tapped_at = self._tapped_at + _GATHER_TAPS, perf_counter()
        yield first
        for _ in range(_TAPS_TOGETHER - 1):
            job = self._next_job(min(until, self._table.deadline or until))
            if not _is_tap(job):
                self._put_back = job
                return
            yield job

    def _next_job(self, deadline: float | None) -> _Job | None:
        timeout = None if deadline is None else max(0.0, deadline - perf_counter())
        job, self._put_back = self._put_back, None
        try:
            return job or self._jobs.get(timeout=timeout)
        except queue.Empty:
            return None

    def _publish(self, outcome: Outcome, request: Request | None = None) -> None:
        self.warnings += [
            event.text for event in outcome.events if isinstance(event, Noted) and event.warning
        ]
        for subscription in self._subscriptions:
            if not self._table.has_seat(subscription.sender.seat):
                subscription.close()
        self._subscriptions = [each for each in self._subscriptions if not each.closed]
        for subscription in self._subscriptions:
            own = request if request and subscription.awaits(request) else None
            batch = self._table.batch_for(subscription.sender, outcome, own)
            if batch or own:
                subscription.deliver(batch, own.id if own else None, outcome.reply)


def _is_tap(job: _Job | None) -> TypeGuard[DeviceSignal]:
    return isinstance(job, DeviceSignal) and isinstance(job.signal, TagArrived)
