"""The table's thread. Devices and views only put things on its queue."""

import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from time import perf_counter
from typing import TypeVar

from companion.home import Home
from companion.seating import Seating
from companion.store.stored_match import StoredMatch
from companion.table.events import Event
from companion.table.table import Options, Table
from hardware.device import Device
from hardware.pool import DevicePool
from hardware.signals import Signal

T = TypeVar("T")
Listener = Callable[[list[Event]], None]
_Job = tuple[Callable[[Table], object] | None, int | None]


class Runner:
    """The constructor may refuse; nothing runs before `start`. `ended` holds the thread's fault, if any."""

    def __init__(self, home: Home, stored: StoredMatch, seating: Seating, options: Options) -> None:
        self.ended: Future[None] = Future()
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._seating = seating
        self._pool = DevicePool(self._on_signal)
        self._table = Table(home, stored, seating, self._pool, options)
        self._thread: threading.Thread | None = None
        self.first_snapshot = self._table.snapshot()

    def start(self, listener: Listener) -> None:
        """`listener` is called on the table's thread, so it must be quick."""
        self._thread = threading.Thread(target=self._run, args=(listener,), name="table", daemon=True)
        self._thread.start()

    def do(self, action: Callable[[Table], object], line: int | None = None) -> None:
        """A Refusal comes back as an event."""
        self._jobs.put((action, line))

    def enter(self, text: str, line: int | None = None) -> None:
        self.do(lambda table: table.enter(text, line), line)

    def ask(self, question: Callable[[Table], T]) -> Future[T]:
        """A Refusal comes back in the future."""
        answer: Future[T] = Future()

        def reply(table: Table) -> None:
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(question(table))
                except Exception as fault:
                    answer.set_exception(fault)

        self.do(reply)
        return answer

    def stop(self) -> None:
        """Finish what is queued, release every device and close the match."""
        if self._thread is None:
            self.start(lambda _: None)
        assert self._thread is not None
        self._jobs.put(None)
        self._thread.join()

    def _on_signal(self, device: Device, signal: Signal) -> None:
        self.do(lambda table: table.signal(device, signal))

    def _run(self, listener: Listener) -> None:
        try:
            try:
                for device in self._seating.devices:
                    self._pool.add(device)
                job: _Job | None = (None, None)
                while job:
                    if events := self._table.handle(*job):
                        listener(events)
                    job = self._next_job()
            finally:
                self._pool.close()
                listener(self._table.close())
        except Exception as fault:
            self.ended.set_exception(fault)
        else:
            self.ended.set_result(None)

    def _next_job(self) -> _Job | None:
        deadline = self._table.deadline
        try:
            return self._jobs.get(timeout=None if deadline is None else max(0.0, deadline - perf_counter()))
        except queue.Empty:
            return (None, None)
