"""`companion demo`: a script's hands play a match on virtual devices, in a home that is thrown away."""

import tempfile
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import cycle, zip_longest
from pathlib import Path
from time import perf_counter
from typing import Any, Self

from companion.application import Application
from companion.decks.csv_file import write_deck
from companion.decks.deck import Deck
from companion.headless import Json, event_json
from companion.history.formats.text import pad_text
from companion.home import Home
from companion.home.seating import seating_from_flags
from companion.new_matches import create_match
from companion.table import events
from companion.table.live import LiveTable
from companion.table.requests import SECOND_PRESS, Enter, Options, Sender
from hardware.reader import POLLS_TO_LIFT
from hardware.virtual.board import ADAPTERS, VirtualBoard
from hardware.virtual.pn532 import VirtualPn532
from scoring.cards import Card
from scoring.demo_script import Act, Pause, Push, Rush, Script, Show, Type
from scoring.game import Game
from scoring.text import Refusal, listed

_DRIFTS = (0.0, 0.002, -0.0015, 0.0005)


class EmulatedDevices:
    def __init__(
        self,
        folder: Path,
        empty: Deck,
        script: Script,
        in_memory: bool = False,
    ) -> None:
        self.script = script
        self.deck_file = folder / "deck.csv"
        self.deck_file.write_text(write_deck(replace(empty, cards=script.deck)), encoding="utf-8")
        seats = range(len(script.players))
        self.boards = [
            VirtualBoard(folder / f"button{seat}", f"b0a4d{seat}", 1, adapter, drift, in_memory)
            for seat, adapter, drift in zip(seats, cycle(ADAPTERS), cycle(_DRIFTS))
        ]
        self.readers = {seat: VirtualPn532(folder / f"reader{seat}", in_memory) for seat in seats}

    @property
    def button_flags(self) -> list[str]:
        return [f"{name}={board.port}" for name, board in zip(self.script.players, self.boards, strict=True)]

    @property
    def reader_flags(self) -> list[str]:
        return [f"{name}={self.readers[seat].spec}" for seat, name in enumerate(self.script.players)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for device in (*self.boards, *self.readers.values()):
            device.unplug()


_PATIENCE = 40.0
_LONG_HOLD = 1.4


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
            case Rush(delays):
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
                chips[seat].wait_for_polls(POLLS_TO_LIFT)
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


_HURRIED_WAITS = 0.2
_LAST_WORDS_SECONDS = 5.0


@dataclass(frozen=True)
class Demo:
    application: Application
    table: LiveTable
    script: Script
    player: ScriptPlayer
    game: type[Game[Any]]

    def perform_for_onlookers(self) -> None:
        with suppress(Stopped):  # whoever watches may take over, or leave
            self.player.perform(self.script.acts)


@contextmanager
def prepared_demo(game: type[Game[Any]], watched: bool, in_memory: bool = False) -> Iterator[Demo]:
    script, waits = game.demo(), 1.0 if watched else _HURRIED_WAITS
    with (
        tempfile.TemporaryDirectory(prefix="companion-demo-") as folder,
        EmulatedDevices(Path(folder), Deck.of(game), script, in_memory=in_memory) as emulated,
    ):
        home = Home.at(Path(folder))
        stored = create_match(home, game, script.players, (), str(emulated.deck_file))
        seating = seating_from_flags(stored.match.game.players, emulated.button_flags, emulated.reader_flags)
        application = Application(home, Options(waits), seating)
        table = application.open(stored)
        hands = table.subscribe(Sender("the demo"))
        player = ScriptPlayer(
            emulated, lambda line: hands.submit(Enter(line, 0)), waits, leisure=float(watched)
        )

        def hear(batch: list[events.Event]) -> None:
            for event in batch:
                player.hear(event_json(script.players, event))

        hands.listen(hear)
        table.ended.add_done_callback(lambda _: player.stop())
        try:
            yield Demo(application, table, script, player, game)
        finally:
            application.close()


def narrate(demo: Demo, say: Callable[[str], None]) -> None:
    """Play the demo as plain text."""
    audience, names = demo.table.subscribe(Sender("the narrator", "spectator")), demo.script.players

    def tell(batch: list[events.Event]) -> None:
        call = audience.snapshot.scene.call
        for event in batch:
            if isinstance(event, events.Ruled):
                order = events.followers(names, event.verdict)
                word = call.word if call else "FIRST"
                say(f"{word}! {events.margin(names, event.verdict)}{f'; {order}' if order else ''}")
            elif isinstance(event, events.Late):
                say(f"  then {names[event.placing.seat]} {event.placing.behind * 1000:+.1f} ms")
            elif isinstance(event, events.Moved) and event.said:
                say(f"  {event.said}")
            elif isinstance(event, events.Refused):
                say(f"  Refused: {event.refusal.message}")

    say(f"{audience.snapshot.game.title} for {listed(names)}, on emulated readers and buttons.")
    if demo.script.caveat:
        say(demo.script.caveat)
    audience.listen(tell)
    demo.table.start()
    try:
        demo.player.perform(demo.script.acts)
    except Stopped as stopped:
        raise Refusal("demo", f"The demo {stopped}") from None
    finally:
        demo.table.stop()
        audience.drained(_LAST_WORDS_SECONDS)
        demo.table.ended.result()
    say("\n" + pad_text(audience.snapshot.pad, demo.game))
