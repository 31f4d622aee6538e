"""The commands that run a table."""

import os
from dataclasses import dataclass, replace
from typing import Annotated

from typer import Argument, Option

from companion import new_matches
from companion.application import Application
from companion.cli.options import (
    Buttons,
    GameName,
    Listen,
    Phones,
    Readers,
    Speak,
    Waits,
    has_terminal,
    need_terminal,
    warn,
)
from companion.history.matches import StoredMatch
from companion.history.store import Store
from companion.history.summary import GENERIC_GAME
from companion.home import Home
from companion.home.files import path_in_line
from companion.home.seating import SavedTable, seating_from_flags
from companion.home.shelf import Shelf, is_game_file
from companion.table.requests import Options
from scoring.notation import parse_items
from scoring.text import Refusal, fold

Headless = Annotated[bool, Option("--headless", help="No screen: notation on stdin, JSON events on stdout.")]
KeepRunning = Annotated[bool, Option("--keep-running", help="With --headless, outlive stdin.")]
AllEvents = Annotated[
    bool, Option("--all-events", help="With --headless, add prompt, touch and note events.")
]


@dataclass(frozen=True)
class _Flags:
    buttons: list[str] | None
    readers: list[str] | None
    headless: bool
    keep_running: bool
    all_events: bool
    speak: bool
    waits: float
    phones: bool
    listen: str | None


def demo(game: GameName = "wheedle", speak: Speak = False) -> int:
    """Watch a match played through virtual readers and buttons."""
    from companion.demo import narrate, prepared_demo

    with prepared_demo(Shelf(Home.find()).find(game), watched=has_terminal()) as show:
        if not has_terminal():
            narrate(show, lambda text: print(text, flush=True))
            return 0
        from companion.dashboard import app

        return app.run(app.demo_app(show, speak))


def play(
    game: GameName,
    players: Annotated[str | None, Option(metavar="A,B,C", help="Clockwise; - is an empty seat.")] = None,
    rule: Annotated[
        list[str] | None, Option(metavar="NAME", help="A house rule; see 'companion rules'.")
    ] = None,
    title: Annotated[
        str | None, Option(metavar="TEXT", help="For any-game: what it is called. It remembers its rules.")
    ] = None,
    play_to: Annotated[
        int | None,
        Option(metavar="SCORE", min=0, help="For any-game or a game file: the total that ends it."),
    ] = None,
    deck: Annotated[str | None, Option(metavar="FILE|NAME", help="A deck file, or a stored deck.")] = None,
    button: Buttons = None,
    reader: Readers = None,
    headless: Headless = False,
    keep_running: KeepRunning = False,
    all_events: AllEvents = False,
    speak: Speak = False,
    waits: Waits = 1.0,
    phones: Phones = False,
    listen: Listen = None,
) -> int:
    """Start a match. Without --players, last time's players sit down again."""
    home = Home.find()
    chosen = Shelf(home).find(game)
    if players is not None:
        seated = ["" if name == "-" else name for name in parse_items(players, comments=False)]
    elif not any(seated := list(SavedTable.load(home).last_players)):
        if headless or not has_terminal():
            raise Refusal("player-count", "Name the players with --players A,B,C")
        seated = [f"Player {number + 1}" for number in range(max(2, chosen.player_counts[0]))]
    rules = [name for given in rule or () for name in parse_items(given) if fold(name) != "none"]
    earlier = new_matches.earlier_title(home, chosen, title) if title else None
    if earlier:
        title, rules = earlier.text, rules if rule else list(earlier.rules)
        play_to = earlier.play_to if play_to is None else play_to
    elif title and chosen.name == GENERIC_GAME and not (rule or headless) and has_terminal():
        from companion.dashboard.new_title import NewTitleApp
        from companion.library import new_title

        if (answered := NewTitleApp(replace(new_title(title), play_to=play_to or 0)).run()) is None:
            return 0
        rules, play_to = list(answered.rules), answered.play_to
    stored = new_matches.create_match(home, chosen, seated, rules, deck, 0, title or "", play_to or 0)
    if is_game_file(game):
        stored.game_path = os.path.abspath(path_in_line(game))
    return _run(
        home, stored, _Flags(button, reader, headless, keep_running, all_events, speak, waits, phones, listen)
    )


def resume(
    match: Annotated[str | None, Argument(help="Its number or id; it may be finished.")] = None,
    button: Buttons = None,
    reader: Readers = None,
    headless: Headless = False,
    keep_running: KeepRunning = False,
    all_events: AllEvents = False,
    speak: Speak = False,
    waits: Waits = 1.0,
    phones: Phones = False,
    listen: Listen = None,
) -> int:
    """Go on with the latest unfinished match."""
    home = Home.find()
    with Store(home, warn) as store:
        stored = new_matches.reopen(home, store, match)
    return _run(
        home, stored, _Flags(button, reader, headless, keep_running, all_events, speak, waits, phones, listen)
    )


def serve(
    listen: Listen = None,
    as_json: Annotated[bool, Option("--json", help="Print the links as a line of JSON.")] = False,
    waits: Waits = 1.0,
) -> None:
    """Run everything on phones, with no dashboard."""
    from companion.serving import serve_until_stopped

    serve_until_stopped(Application(Home.find(), Options(waits, gathers=True), listen=listen), as_json, warn)


def rules(game: GameName) -> None:
    """A one-screen reminder of a game, with our rulings and the house rules."""
    chosen = Shelf(Home.find()).find(game)
    print(f"{chosen.heading()}\n{chosen.rule_sheet()}")


def _run(home: Home, stored: StoredMatch, flags: _Flags) -> int:
    given = None
    if flags.buttons or flags.readers:
        given = seating_from_flags(stored.match.game.players, flags.buttons or (), flags.readers or ())
    if not flags.headless:
        need_terminal("scripts use --headless")
    application = Application(
        home, Options(flags.waits, gathers=not flags.headless, keys=not flags.headless), given, flags.listen
    )
    try:
        table = application.open(stored)  # first, so that what waits on the phones finds it open
        if flags.phones:
            application.start_phones()
        if flags.headless:
            from companion.headless import run_headless

            run_headless(table, application.phones, flags.keep_running, flags.all_events, flags.speak)
            return 0
        from companion.dashboard import app

        return app.run_dashboard(application, flags.speak)
    finally:
        application.stop_phones()
        application.close()
