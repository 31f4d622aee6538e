"""Taking a keyboard reader's bursts out of the keys, before any screen sees them."""

import asyncio
from collections.abc import Callable

from textual.events import InputEvent, Key
from textual.message import Message

from hardware.bursts import ENTER, Burst, BurstDetector

_ENDINGS = ("enter", "ctrl+j", "tab")
# The kitty protocol reports these as keys, and a reader that types capitals presses them.
_MODIFIERS = ("left_shift", "right_shift", "caps_lock", "num_lock")
_ON_TIME = 0.005


class ReaderTyped(InputEvent):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class ReaderKeys:
    """All input goes in through `put`, and comes out in order through `deliver`."""

    def __init__(self, deliver: Callable[[InputEvent], None]) -> None:
        self._deliver = deliver
        self._detector: BurstDetector[InputEvent] = BurstDetector()
        self._timer: asyncio.TimerHandle | None = None
        self.idle = asyncio.Event()  # set while no key is held back
        self.idle.set()

    def put(self, event: InputEvent, is_urgent: bool, expects_reader: bool) -> None:
        if not isinstance(event, Key):
            self._pass([*self._detector.release(), event])
        elif event.key in _MODIFIERS:
            self._deliver(event)
        else:
            character = ENTER if event.key in _ENDINGS else event.character
            self._pass(self._detector.feed(event, character, event.time, is_urgent, expects_reader))

    def _pass(self, ready: list[InputEvent | Burst]) -> None:
        for each in ready:
            self._deliver(ReaderTyped(each.text) if isinstance(each, Burst) else each)
        if self._timer:
            self._timer.cancel()
        if (deadline := self._detector.deadline) is None:
            self.idle.set()
        else:
            self.idle.clear()
            self._release_in(max(deadline - Message().time, _ON_TIME))

    def _release_in(self, seconds: float, patience: int = 5) -> None:
        """A timer that is late shows a busy loop, where the burst's next keys may still be waiting."""
        loop = asyncio.get_running_loop()
        due = loop.time() + seconds

        def release() -> None:
            if patience and loop.time() - due > _ON_TIME:
                self._release_in(_ON_TIME, patience - 1)
            else:
                self._pass([*self._detector.release()])

        self._timer = loop.call_at(due, release)
