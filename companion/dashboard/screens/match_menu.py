"""The less common things to do in a match. The menu and the command palette offer the same list."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TYPE_CHECKING

from companion.dashboard.screens.dialogs import LETTERS, ask, choose, confirm
from scoring.entry import Undo
from scoring.notation import Line

if TYPE_CHECKING:
    from companion.dashboard.screens.match import MatchScreen

MenuItem = tuple[str, Callable[[], Awaitable[object] | None]]


def menu_items(screen: "MatchScreen") -> list[MenuItem]:
    enter = screen.runner.enter
    return [
        ("Show every line of the pad (x)", screen.action_pad),
        ("Show the rules (?)", screen.action_rules),
        ("Correct an earlier move (e)", screen.action_correct),
        ("Take back one player's last entry", partial(_undo_for_seat, screen)),
        ("Arm the buzzer now", partial(enter, "arm")),
        ("Give a player a handicap", partial(_handicap, screen)),
        (f"Turn the sound {'on' if screen.shell.preferences.muted else 'off'} (s)", screen.action_sound),
        ("Switch between light and dark", screen.shell.toggle_light),
        ("Save a copy as a record file", partial(_save_copy, screen)),
        ("Finish the match as it stands", partial(_end, screen)),
        ("Leave for the home screen (the match is kept)", screen.shell.go_home),
        ("Quit (the match is kept)", screen.shell.exit),
    ]


async def _seat(screen: "MatchScreen", title: str) -> int | None:
    return await choose(
        screen, title, [(seat.name, index) for index, seat in enumerate(screen.snapshot.seats)]
    )


async def _undo_for_seat(screen: "MatchScreen") -> None:
    if (seat := await _seat(screen, "Whose last entry?")) is not None:
        screen.runner.do(lambda table: table.referee.command(Undo(seat)))


async def _handicap(screen: "MatchScreen") -> None:
    if (seat := await _seat(screen, "Who is too quick? Their presses will count later.")) is None:
        return
    name = screen.snapshot.seats[seat].name
    if delay := await ask(
        screen, f"Milliseconds to add to {name}'s presses (0 for none)", keypad="1234567890"
    ):
        screen.runner.enter(str(Line("handicap", name, (delay,))))


async def _save_copy(screen: "MatchScreen") -> None:
    if path := await ask(screen, "Save a copy as", f"~/{screen.snapshot.game.name}.match", f"{LETTERS}/."):
        screen.runner.enter(f"save: {path}")


async def _end(screen: "MatchScreen") -> None:
    if await confirm(screen, "Finish the match as it stands? Undo brings it back.", "Finish"):
        screen.runner.enter("end")
