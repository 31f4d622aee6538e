"""`companion demo`: a scripted match in a home that is thrown away afterwards."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from companion.application import Application
from companion.decks.deck import Deck
from companion.demo.devices import EmulatedDevices
from companion.demo.player import ScriptPlayer, Stopped
from companion.exports.text import pad_text
from companion.headless import event_json
from companion.home import Home
from companion.opening import create_match
from companion.seating import seating_from_flags
from companion.table import events, phrases
from companion.table.live import LiveTable
from companion.table.options import Options
from companion.table.requests import Enter, Sender
from scoring.game import Game
from scoring.refusal import Refusal
from scoring.script import Script
from scoring.words import listed

_HURRIED_WAITS = 0.2
_LAST_WORDS_SECONDS = 5.0


@dataclass(frozen=True)
class Demo:
    application: Application
    table: LiveTable
    script: Script
    player: ScriptPlayer
    game: type[Game[Any]]


@contextmanager
def prepared_demo(game: type[Game[Any]], watched: bool, in_memory: bool = False) -> Iterator[Demo]:
    script, waits = game.demo(), 1.0 if watched else _HURRIED_WAITS
    with (
        tempfile.TemporaryDirectory(prefix="companion-demo-") as folder,
        EmulatedDevices(Path(folder), Deck.of(game), script, in_memory=in_memory) as emulated,
    ):
        home = Home.at(Path(folder))
        stored = create_match(home, game, script.players, script.rules, str(emulated.deck_file))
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
                order = phrases.followers(names, event.verdict)
                word = call.word if call else "FIRST"
                say(f"{word}! {phrases.margin(names, event.verdict)}{f'; {order}' if order else ''}")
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
