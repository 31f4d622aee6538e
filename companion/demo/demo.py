"""`companion demo`: a scripted match in a home that is thrown away afterwards."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.demo.devices import EmulatedDevices
from companion.demo.player import ScriptPlayer, Stopped
from companion.exports.text import pad_text
from companion.headless import event_json
from companion.home import Home
from companion.opening import create_match
from companion.seating import seating_from_flags
from companion.table import events, phrases
from companion.table.runner import Runner
from companion.table.table import Options
from scoring.game import Game
from scoring.refusal import Refusal
from scoring.script import Script

_HURRIED_WAITS = 0.2


@dataclass(frozen=True)
class Demo:
    home: Home
    script: Script
    runner: Runner
    player: ScriptPlayer

    def hear(self, batch: list[events.Event]) -> None:
        for event in batch:
            self.player.hear(event_json(self.runner.first_snapshot.game.players, event))


@contextmanager
def prepared_demo(
    game: type[Game[Any]], watched: bool, in_memory: bool = sys.platform == "win32"
) -> Iterator[Demo]:
    script, waits = game.demo(), 1.0 if watched else _HURRIED_WAITS
    with (
        tempfile.TemporaryDirectory(prefix="companion-demo-") as folder,
        EmulatedDevices(Path(folder), game.name, script, in_memory=in_memory) as emulated,
    ):
        home = Home.at(Path(folder))
        stored = create_match(home, game, script.players, script.rules, str(emulated.deck_file))
        seating = seating_from_flags(stored.match.game.players, emulated.button_flags, emulated.reader_flags)
        runner = Runner(home, stored, seating, Options(waits))
        player = ScriptPlayer(emulated, lambda line: runner.enter(line, 0), waits, leisure=float(watched))
        try:
            yield Demo(home, script, runner, player)
        finally:
            player.stop()
            runner.stop()


def narrate(demo: Demo, say: Callable[[str], None]) -> None:
    """Play the demo as plain text."""
    game = demo.runner.first_snapshot.game
    players = game.players

    def tell(batch: list[events.Event]) -> None:
        call = batch[-1].snapshot.scene.call if batch and isinstance(batch[-1], events.Shown) else None
        for event in batch:
            if isinstance(event, events.Ruled):
                order = phrases.followers(players, event.verdict)
                word = call.word if call else "FIRST"
                say(f"{word}! {phrases.margin(players, event.verdict)}{f'; {order}' if order else ''}")
            elif isinstance(event, events.Late):
                say(f"  then {players[event.placing.seat]} {event.placing.behind * 1000:+.1f} ms")
            elif isinstance(event, events.Moved) and event.said:
                say(f"  {event.said}")
            elif isinstance(event, events.Refused):
                say(f"  Refused: {event.refusal.message}")
        demo.hear(batch)

    say(f"{game.title} for {players.listed(players.seats)}, on emulated readers and buttons.")
    if demo.script.caveat:
        say(demo.script.caveat)
    demo.runner.start(tell)
    demo.runner.ended.add_done_callback(lambda _: demo.player.stop())
    try:
        demo.player.perform(demo.script.acts)
    except Stopped as stopped:
        if demo.runner.ended.done():
            demo.runner.ended.result()
        raise Refusal("demo", f"The demo {stopped}") from None
    say("\n" + pad_text(demo.runner.ask(lambda table: table.stored.pad()).result()))
