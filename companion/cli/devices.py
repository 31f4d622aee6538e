"""The commands for whoever plugs things in: setup, doctor and flash."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from companion.cli.options import (
    Buttons,
    Readers,
    Rehearse,
    check_rehearsal,
    has_terminal,
    need_terminal,
    warn,
)
from companion.decks.deck import Deck
from companion.decks.store import DeckStore
from companion.devices.bug_report import bug_report
from companion.devices.doctor import data_report, examine, parts_of, phone_report, uses_phones
from companion.devices.flash import board_on, port_by_plugging_in, try_board, write_firmware
from companion.devices.rehearsal import emulated_kit
from companion.home import Home
from companion.home.files import about, replacing
from companion.home.seating import SavedTable, devices_from_flags, names_in_flags
from firmware_bridge.boards import BOARDS
from hardware.checkup import udev_rules
from hardware.discovery import serial_ports
from scoring.text import Refusal, Vocabulary, listed, printable

_BOARDS = "|".join(BOARDS)
_SHORT_WAIT, _WAIT_FOR_PLAYERS = 3, 30


def setup(
    port: Annotated[list[str] | None, Option(metavar="PORT", help="Find out what is on this port.")] = None,
    button: Buttons = None,
    reader: Readers = None,
    rehearse: Rehearse = False,
) -> int:
    """Let each seat claim its button and reader, and save the table."""
    home, named = Home.find(), devices_from_flags(button or (), reader or ())
    check_rehearsal(rehearse, port, button, reader)
    need_terminal("'companion play' takes --button and --reader instead")
    from companion.dashboard.app import run_home
    from companion.dashboard.rehearsal import rehearse_set_up
    from companion.dashboard.screens.devices import SetupScreen

    if rehearse:
        return rehearse_set_up()
    return run_home(home, first=SetupScreen(SavedTable.load(home), port or (), named))


def doctor(
    button: Buttons = None,
    reader: Readers = None,
    seconds: Annotated[
        float | None, Option(min=0, max=3600, help="How long to listen for presses and taps.")
    ] = None,
    udev: Annotated[bool, Option("--udev", help="Print the udev rules, and nothing else.")] = False,
    report: Annotated[
        bool, Option("--report", help="Print all that a bug report needs, with no names.")
    ] = False,
    rehearse: Rehearse = False,
) -> None:
    """Try the table's devices, name the cure for each fault, and check the data. Changes nothing."""
    check_rehearsal(rehearse, button, reader)
    if udev:
        print(udev_rules())
        return
    if rehearse:
        _rehearse_doctor(_SHORT_WAIT if seconds is None else seconds)
        return
    home, named = Home.find(), devices_from_flags(button or (), reader or ())
    saved, decks = SavedTable(), list[Deck]()
    try:
        saved = SavedTable.load(home)
        decks = [] if report else DeckStore(home).decks()
    except Refusal as refusal:
        warn(refusal.message)
    devices, parts = (named, []) if named else (saved.devices, parts_of(saved))
    if seconds is None:
        seconds = _WAIT_FOR_PLAYERS if parts and has_terminal() and not report else _SHORT_WAIT
    if report:
        if sys.stderr.isatty():
            warn(f"Listening for {seconds:g} s: press buttons and tap cards")
        names = [*saved.last_players, *names_in_flags([*(button or ()), *(reader or ())])]
        _say(bug_report(devices, seconds, names))
        return
    phones = [*phone_report(home), ""] if uses_phones(home) or not devices else []
    _say("\n".join([*data_report(home), "", *phones]))
    examine(devices, parts, decks, seconds, _say)


def _rehearse_doctor(seconds: float) -> None:
    _say("A rehearsal on the emulated kit. Its players press and tap, but seat 4's wire is loose.\n")
    with emulated_kit(is_set_up=True) as kit:
        kit.act_for_the_doctor()
        examine(kit.table().devices, parts_of(kit.table()), (), seconds, _say)


def _say(text: str) -> None:
    print(*map(printable, text.split("\n")), sep="\n", flush=True)


def flash(
    board: Annotated[
        str, Option(metavar=_BOARDS, help="The kind of board, if it is not recognised by itself.")
    ] = "",
    where: Annotated[str | None, Argument(metavar="[PORT]")] = None,
    port: Annotated[
        str | None, Option(metavar="PORT", help="The board's port. Without it, you plug the board in.")
    ] = None,
    save: Annotated[
        Path | None, Option(metavar="FILE", help="Write the image here instead.", readable=False)
    ] = None,
) -> None:
    """Put the button firmware on a board, and try its buttons."""
    kind = BOARDS[Vocabulary("board", {name: name for name in BOARDS})[board]] if board else None
    if save:
        if kind is None:
            raise Refusal("flash", f"Say which board the image is for: --board {_BOARDS}")
        with about(save), replacing(save) as draft:
            draft.write_bytes(kind.image.read_bytes())
        print(f"Wrote {save}")
        return
    if not (port or where or has_terminal()):
        attached = listed(found.path for found in serial_ports()) or "none"
        raise Refusal(
            "flash", f"Name the board's port with --port (attached: {attached}), or use --save FILE"
        )
    port = port or where or port_by_plugging_in(_say)
    kind = kind or board_on(port)
    _say(f"Flashing the {kind.title} on {port}")
    try_board(kind, write_firmware(kind, port), _say, with_buttons=has_terminal())
    _say("Next, 'companion setup' gives each button its seat.")
