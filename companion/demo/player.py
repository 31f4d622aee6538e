"""The hands of a script. They work the virtual devices, and know the table only by its headless events."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import zip_longest
from time import perf_counter

from companion.demo.devices import EmulatedDevices
from companion.headless import Json
from companion.table.options import SECOND_PRESS
from hardware.reader import LIFT_SECONDS, POLL_SECONDS
from scoring.cards import Card
from scoring.script import Act, Pause, Push, Race, Show, Type

_PATIENCE = 40.0
_LONG_HOLD = 1.4
_POLLS_TO_LIFT = round(LIFT_SECONDS / POLL_SECONDS) + 4


class Stopped(Exception):
    """The performance was cut short, or the table never did what the script waits for."""


class ScriptPlayer:
    """With a `leisure` of 1 the script can be watched; with 0 it goes as fast as the table answers."""

    def __init__(
        self,
        emulated: EmulatedDevices,
        type_line: Callable[[str], object],
        waits: float,
        leisure: float = 0.0,
    ) -> None:
        self._emulated, self._type_line, self._leisure = emulated, type_line, leisure
        self._waits = waits
        self._pusher, self._pushed_at = -1, 0.0
        self._changed = threading.Condition()
        self._stopping = threading.Event()
        self._heard: Counter[str] = Counter()
        self._seen: Counter[str] = Counter()  # as of the last prompt, which ends each batch of events
        self._prompt: Json = {}
        self._lifted_at: dict[tuple[int, str], float] = {}

    def hear(self, event: Json) -> None:
        with self._changed:
            self._heard[event["kind"] if event["event"] == "touch" else event["event"]] += 1
            self._heard["answer"] += event.get("line") is not None
            if event["event"] == "prompt":
                self._prompt, self._seen = event, self._heard.copy()
                self._changed.notify_all()

    def stop(self) -> None:
        self._stopping.set()
        with self._changed:
            self._changed.notify_all()

    def perform(self, acts: Iterable[Act]) -> None:
        give_up = perf_counter() + _PATIENCE
        self._until(lambda: self._seen["ready"] > 0, "the table to be ready")
        # On a slow computer a reader may come up after that, and a card that lay on it by then is no tap.
        for reader in self._emulated.readers.values():
            while not reader.chip.wait_for_polls(2, timeout=0.5) and perf_counter() < give_up:
                self._pause(0)
        for act in acts:
            self._perform(act)

    def _perform(self, act: Act) -> None:
        before = self._seen.copy()
        match act:
            case Push(seat, long):
                self._until(lambda: not self._prompt["guarded"], "a press to count")
                self._emulated.boards[seat].push(at=perf_counter() + 0.02, hold=_LONG_HOLD if long else 0.03)
                self._until_more(before, act, release=1)
                self._pusher, self._pushed_at = seat, perf_counter()
                self._pause(0.5)
            case Race(delays):
                self._until(lambda: self._prompt["armed"], "the buzzer to be armed")
                # Whoever has just armed the buzzer with a press must wait a moment to race.
                barred_until = self._pushed_at + SECOND_PRESS * self._waits if self._pusher in delays else 0.0
                start = max(perf_counter(), barred_until) + 0.05
                for seat, delay in delays.items():
                    self._emulated.boards[seat].push(at=start + delay / 1000)
                self._until_more(before, act, release=len(delays), verdict=1)
            case Show(cards):
                for wave in zip_longest(*cards.values()):
                    self._tap({seat: card for seat, card in zip(cards, wave, strict=True) if card})
            case Type(line):
                self._type_line(line)
                self._until_more(before, act, answer=1)
            case Pause(seconds):
                self._pause(seconds)

    def _tap(self, cards: dict[int, Card]) -> None:
        before, sealed = self._seen.copy(), self._prompt["sealed"]
        chips = {seat: self._emulated.readers[seat].chip for seat in cards}
        for seat, card in cards.items():
            if perf_counter() - self._lifted_at.get((seat, card.uid), float("-inf")) < 1:
                chips[seat].wait_for_polls(_POLLS_TO_LIFT)
            chips[seat].place(card.uid)
        if sealed:  # no event tells of a secret tap, but the reader's next look does
            for chip in chips.values():
                chip.wait_for_polls(2)
        else:
            self._until_more(before, cards, tap=len(cards))
        self._pause(0.25)
        for seat, card in cards.items():
            chips[seat].place(None)
            self._lifted_at[seat, card.uid] = perf_counter()

    def _pause(self, seconds: float) -> None:
        if self._stopping.wait(seconds * self._leisure):
            raise Stopped

    def _until_more(self, before: Counter[str], cause: object, **more: int) -> None:
        self._until(
            lambda: all(self._seen[k] >= before[k] + n for k, n in more.items()), f"the answer to {cause}"
        )

    def _until(self, condition: Callable[[], bool], what: str) -> None:
        with self._changed:
            came = self._changed.wait_for(lambda: self._stopping.is_set() or condition(), _PATIENCE)
        if self._stopping.is_set() or not came:
            raise Stopped(f"waited in vain for {what}; the prompt is '{self._prompt.get('text')}'")
