"""`companion demo`: a scripted match in a home that is thrown away afterwards."""

import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.demo.performer import Performer, Stopped
from companion.demo.stage import Stage
from companion.exports.text import pad_text
from companion.headless import event_json
from companion.home import Home
from companion.opening import new_sitting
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
    performer: Performer

    def hear(self, batch: list[events.Event]) -> None:
        for event in batch:
            self.performer.hear(event_json(self.runner.first_snapshot.game.players, event))


@contextmanager
def staged(game: type[Game[Any]], watched: bool, in_memory: bool = sys.platform == "win32") -> Iterator[Demo]:
    script, waits = game.demo(), 1.0 if watched else _HURRIED_WAITS
    with (
        tempfile.TemporaryDirectory(prefix="companion-demo-") as folder,
        Stage(Path(folder), game.name, script, in_memory=in_memory) as stage,
    ):
        home = Home.at(Path(folder))
        sitting = new_sitting(home, game, script.players, script.rules, str(stage.deck_file))
        seating = seating_from_flags(sitting.match.game.players, stage.button_flags, stage.reader_flags)
        runner = Runner(home, sitting, seating, Options(waits))
        performer = Performer(stage, lambda line: runner.enter(line, 0), waits, leisure=float(watched))
        try:
            yield Demo(home, script, runner, performer)
        finally:
            performer.stop()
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
    demo.runner.ended.add_done_callback(lambda _: demo.performer.stop())
    try:
        demo.performer.perform(demo.script.acts)
    except Stopped as stopped:
        if demo.runner.ended.done():
            demo.runner.ended.result()
        raise Refusal("demo", f"The demo {stopped}") from None
    say("\n" + pad_text(demo.runner.ask(lambda table: table.sitting.pad()).result()))
