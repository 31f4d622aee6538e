"""Keys and clicks, one at a time. Each has had its whole effect before the next is routed.

Textual routes a burst of input at once, to a screen that the first of it may be about to change.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from textual.app import App
from textual.events import InputEvent
from textual.message_pump import MessagePump

T = TypeVar("T")
_PATIENCE = 0.5  # a widget that is being removed never answers


class InputQueue:
    def __init__(self, app: App[None], route: Callable[[InputEvent], Awaitable[None]]) -> None:
        self._app, self._route = app, route
        self._events: asyncio.Queue[InputEvent] = asyncio.Queue()
        self._pending: set[asyncio.Future[Any]] = set()

    def put(self, event: InputEvent) -> None:
        self._events.put_nowait(event)

    async def run(self) -> None:
        while True:
            await self._route(await self._events.get())
            await self._settle()
            self._events.task_done()

    async def emptied(self) -> None:
        await self._events.join()
        await self._settle()

    async def hold_for(self, work: Awaitable[T]) -> T:
        """The next input waits for this too."""
        future = asyncio.ensure_future(work)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return await future

    async def _settle(self) -> None:
        """Two quiet rounds, since a worker that a dialog has just answered sends no message at first."""
        quiet_rounds = 0
        while quiet_rounds < 2:
            screen = self._app.screen
            nodes: list[MessagePump] = [self._app, *screen.walk_children(with_self=True)]
            await asyncio.wait([*map(_caught_up, nodes), *self._pending], timeout=_PATIENCE)
            busy = self._pending or self._app.screen is not screen or any(n.message_queue_size for n in nodes)
            quiet_rounds = 0 if busy else quiet_rounds + 1


def _caught_up(node: MessagePump) -> asyncio.Future[None]:
    future: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if not node.call_later(future.set_result, None):
        future.set_result(None)
    return future
